// A large diff spends much of its time having fresh memory faulted in, 4 kB at a time. This asks for huge pages for
// each large block, where the system leaves that choice to programs.
#include <cstdlib>
#include <new>

#include "base/platform/machine.hpp"

void* operator new(std::size_t size) {
    namespace platform = reflectdiff::platform;
    void* const block = std::malloc(size > 0 ? size : 1);
    if (!block) throw std::bad_alloc();
    if (size >= 2 * platform::huge_page_bytes) platform::ask_for_huge_pages(block, size);
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
