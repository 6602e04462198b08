#pragma once

#include "merge/descent.hpp"
#include "merge/referee.hpp"

namespace reflectdiff {

/// Every entry that either side of a container has, in the order that they are to have. Which of them stay is for the
/// ValueMerger to decide.
struct Candidates {
    /// Set if the entries cannot be paired at all. That is a conflict, and this file's container is to be taken whole.
    std::optional<Side> whole_from{};
    std::vector<Origin> entries{};
    /// For each side and each entry of the base, whether its pairing is only a guess. Empty if none is.
    Three<std::vector<bool>> guessed{};
    bool has_repeated_keys = false;

    [[nodiscard]] bool is_guess(Side side, Index base) const { return !guessed[side].empty() && guessed[side][base]; }
};

/// Conflicts about order and about rival replacements go to the referee.
[[nodiscard]] Candidates find_candidates(const Triple& containers, const MergeLocation& location, Referee& referee);

}  // namespace reflectdiff
