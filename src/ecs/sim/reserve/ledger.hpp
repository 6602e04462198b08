#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reflectdiff/allocators/types.hpp"

namespace reflectdiff::sim::reserve {

/// An account of every index, kept apart from the allocator and between the timed parts of a run.
class Ledger {
public:
    explicit Ledger(allocators::IdSpace space) : top_(space.top_index()) {}

    /// Returns how many of the indices had been used before.
    std::uint64_t admit(std::span<const Entity> ids);
    void release(std::span<const Entity> ids);

    /// Closes the account, given the allocator's free ids and how many indices it has used. Returns how many of
    /// those are neither live nor free.
    [[nodiscard]] std::uint64_t count_leaks(std::span<const Entity> free_ids, std::uint64_t indices);

    /// Ids that came while their index was live, or with a generation that it has had.
    [[nodiscard]] std::uint64_t duplicates() const { return duplicates_; }

private:
    struct Entry {
        std::uint32_t generation = 0;  ///< The last one seen.
        bool live = false;
    };

    Entry& entry(std::uint32_t index);

    std::uint32_t top_;
    std::vector<Entry> low_;
    std::vector<Entry> high_;  ///< The upper half of the space, from the top down.
    std::uint64_t live_ = 0;
    std::uint64_t duplicates_ = 0;
};

}  // namespace reflectdiff::sim::reserve
