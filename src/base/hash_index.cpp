#include "base/hash_index.hpp"

#include <bit>

namespace reflectdiff {

HashIndex::HashIndex(std::vector<Hash> hashes)
    : hashes_(std::move(hashes)), slots_(std::bit_ceil(2 * hashes_.size() + 1), no_index) {
    for (auto position = static_cast<Index>(hashes_.size()); position-- > 0;) {
        Index& slot = slots_[slot_of(hashes_[position])];
        if (slot != no_index) {
            next_.resize(hashes_.size(), no_index);
            next_[position] = slot;
        }
        slot = position;
    }
    nth_.resize(next_.size());
    for (std::size_t position = 0; position < next_.size(); ++position) {
        if (next_[position] != no_index) nth_[next_[position]] = nth_[position] + 1;
    }
}

std::vector<Index> HashIndex::pair_in_order(std::span<const Hash> others) const {
    // For the first position of each hash, the next one that is still free.
    std::vector<Index> free(hashes_.size());
    for (Index position = 0; position < free.size(); ++position) free[position] = position;
    std::vector<Index> partners(others.size(), no_index);
    Index expected = 0;
    for (std::size_t i = 0; i < others.size(); ++i) {
        // Sequences mostly run in step, and a good guess saves a cache miss in the table.
        const bool in_step = expected < hashes_.size() && hashes_[expected] == others[i] && nth(expected) == 0;
        const Index head = in_step ? expected : first(others[i]);
        if (head == no_index || free[head] == no_index) continue;
        partners[i] = free[head];
        free[head] = next(free[head]);
        expected = partners[i] + 1;
    }
    return partners;
}

}  // namespace reflectdiff
