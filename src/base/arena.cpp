#include "base/arena.hpp"

#include <algorithm>

namespace reflectdiff {

void Arena::make_room(std::size_t bytes) {
    constexpr std::size_t first_block = 512;
    constexpr std::size_t most_doublings = 11;
    top_ = {.block = blocks_.empty() ? 0 : top_.block + 1};
    if (top_.block < blocks_.size() && blocks_[top_.block].size >= bytes) return;
    const std::size_t size = std::max(bytes, first_block << std::min(top_.block, most_doublings));
    blocks_.resize(top_.block);
    blocks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size});
}

}  // namespace reflectdiff
