#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/hash.hpp"

namespace reflectdiff {

/// A position among the entries of a container. Files are under 4 GiB, so 32 bits are enough.
using Index = std::uint32_t;
inline constexpr Index no_index = std::numeric_limits<Index>::max();

/// Finds the positions at which a hash occurs in a sequence, in rising order. One flat table: no allocation per entry.
class HashIndex {
public:
    explicit HashIndex(std::vector<Hash> hashes);

    [[nodiscard]] std::span<const Hash> hashes() const { return hashes_; }
    [[nodiscard]] bool has_repeats() const { return !next_.empty(); }

    /// Both give `no_index` when there is none.
    [[nodiscard]] Index first(Hash hash) const { return slots_[slot_of(hash)]; }
    [[nodiscard]] Index next(Index position) const { return has_repeats() ? next_[position] : no_index; }

    [[nodiscard]] bool is_unique(Index position) const { return nth(position) == 0 && next(position) == no_index; }
    /// How often the hash at `position` occurs before it.
    [[nodiscard]] Index nth(Index position) const { return has_repeats() ? nth_[position] : 0; }

    /// For each of `others`, the position of its partner here, or `no_index`: first with first, second with second.
    [[nodiscard]] std::vector<Index> pair_in_order(std::span<const Hash> others) const;

private:
    [[nodiscard]] std::size_t slot_of(Hash hash) const {
        std::size_t slot = hash & (slots_.size() - 1);
        while (slots_[slot] != no_index && hashes_[slots_[slot]] != hash) slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }

    std::vector<Hash> hashes_;
    std::vector<Index> slots_;
    std::vector<Index> next_;  ///< Empty, like `nth_`, until a hash repeats.
    std::vector<Index> nth_;
};

}  // namespace reflectdiff
