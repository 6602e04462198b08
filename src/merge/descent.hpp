#pragma once

#include <vector>

#include "diff/alignment.hpp"

/// A diff may guess which element became which, since a bad guess only makes it longer. A merge carries the other
/// side's edit across that pairing, into a file where nothing would show the mistake. So here each pairing says how it
/// is known.
namespace reflectdiff {

enum class Evidence : std::uint8_t {
    key,       ///< A map's key, a declared key, or an id that is trusted.
    content,   ///< It is unchanged, and no twin could be taken for it.
    position,  ///< Every shortest way from the one list to the other treats it so.
    likeness,  ///< Nothing that identifies it differs, and no other candidate is near.
    guess,     ///< It reads best this way, but no edit may rely on it.
};

/// How one side's container stands to the base's.
struct Descent {
    /// All pairs, and all deletions, start with the `usual` evidence.
    Descent(Alignment pairs, std::size_t base_size, Evidence usual);

    Alignment alignment;
    std::vector<Index> heirs;        ///< For each entry of the base, its index on this side, or `no_index`.
    std::vector<Evidence> evidence;  ///< For each entry of the base: how its heir, or its deletion, is known.

    [[nodiscard]] Index source(std::size_t index) const { return alignment.sources[index]; }
    [[nodiscard]] bool is_guess(Index base) const { return evidence[base] == Evidence::guess; }
    [[nodiscard]] bool moved(std::size_t index) const {
        return source(index) != no_index && !alignment.stays.empty() && !alignment.stays[index];
    }
    [[nodiscard]] bool has_moves() const;
};

/// Both values are maps, or both lists.
[[nodiscard]] Descent descent_of(const Value& base, const Value& side);

/// Whether this lists an entity's children or parts, or the roots. Each element is then known by the id that it holds.
[[nodiscard]] bool is_membership_list(const Value& list);

}  // namespace reflectdiff
