#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>

namespace reflectdiff {

/// An allocator for RapidJSON, which would write through the null pointer that its own returns when memory runs out.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses the names.
struct JsonAllocator {
    static constexpr bool kNeedFree = true;

    static void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
    static void* Realloc(void* block, std::size_t /*old_size*/, std::size_t size) {
        void* const moved = std::realloc(block, size > 0 ? size : 1);
        if (!moved) throw std::bad_alloc();
        return moved;
    }
    static void Free(void* block) { std::free(block); }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace reflectdiff
