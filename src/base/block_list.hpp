#pragma once

#include <cstddef>
#include <iterator>
#include <vector>

namespace reflectdiff {

/// A list that is quick to insert into and erase from at any index. It is kept in short blocks, and remembers the block
/// that was last used, so a series of nearby indices costs the same in a list of any length.
template <typename T>
class BlockList {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] T& operator[](std::size_t index) { return *place_of(index); }

    void insert(std::size_t index, T item) {
        if (blocks_.empty()) blocks_.emplace_back();
        const auto place = place_of(index);
        std::vector<T>& block = blocks_[block_];
        block.insert(place, std::move(item));
        ++size_;
        if (block.size() < 2 * block_size) return;
        std::vector<T> rest(std::move_iterator(block.begin() + block_size), std::move_iterator(block.end()));
        block.erase(block.begin() + block_size, block.end());
        blocks_.insert(blocks_.begin() + static_cast<std::ptrdiff_t>(block_) + 1, std::move(rest));
    }

    T take(std::size_t index) {
        const auto place = place_of(index);
        T item = std::move(*place);
        blocks_[block_].erase(place);
        --size_;
        return item;
    }

    [[nodiscard]] const std::vector<std::vector<T>>& blocks() const { return blocks_; }

private:
    static constexpr std::size_t block_size = 128;

    /// The index may be the size, which is a place in the last block.
    std::vector<T>::iterator place_of(std::size_t index) {
        while (index < block_start_) block_start_ -= blocks_[--block_].size();
        while (block_ + 1 < blocks_.size() && index >= block_start_ + blocks_[block_].size())
            block_start_ += blocks_[block_++].size();
        return blocks_[block_].begin() + static_cast<std::ptrdiff_t>(index - block_start_);
    }

    std::vector<std::vector<T>> blocks_;
    std::size_t size_ = 0;
    std::size_t block_ = 0;
    std::size_t block_start_ = 0;
};

}  // namespace reflectdiff
