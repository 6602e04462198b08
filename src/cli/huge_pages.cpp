// A large diff spends much of its time having fresh memory faulted in, 4 kB at a time. This asks for huge pages for
// each large block, where the system leaves that choice to programs.
#include <cstdint>
#include <cstdlib>
#include <new>
#include <sys/mman.h>

void* operator new(std::size_t size) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    void* const block = std::malloc(size > 0 ? size : 1);
    if (!block) throw std::bad_alloc();
    if (size >= 2 * huge_page) {
        const std::size_t skipped = huge_page - reinterpret_cast<std::uintptr_t>(block) % huge_page;
        ::madvise(static_cast<char*>(block) + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
