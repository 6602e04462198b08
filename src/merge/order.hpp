#pragma once

#include "merge/descent.hpp"
#include "merge/triple.hpp"

namespace reflectdiff {

/// Decides the order of a merged container's entries.
///
/// The entries that both sides left in place are the frame. Whatever a side inserted or moved goes into the gap of the
/// frame in which that side has it: ours first, then theirs. That does not depend on which side is which, but for the
/// order within one gap.
///
/// With the base `[a, b]`, ours `[x, a, b]` and theirs `[a, y, b]`, the frame is `a b`, and the result `[x, a, y, b]`.
class OrderMerger {
public:
    /// `shared_inserts` gives, for each of theirs' entries, the one that ours inserted too, or `no_index`.
    OrderMerger(const Descent& ours, const Descent& theirs, std::span<const Index> shared_inserts);

    /// Every entry that either side has, by its indices there. The side that does not `move` has its moves undone.
    [[nodiscard]] std::vector<Origin> merge(bool ours_move, bool theirs_move, Side first = Side::ours) const;

    /// Whether `order` has each pair of entries as the sides want it: as one side changed it, else as the base had it.
    [[nodiscard]] bool honours_both(const std::vector<Origin>& order) const;

    /// For each of a side's entries, the gap of the frame that it is in: the base index after the last frame entry.
    [[nodiscard]] std::vector<Index> gaps(Side side) const { return gaps(side, true, true); }
    [[nodiscard]] Index gap_of_base(Index index) const;

private:
    [[nodiscard]] bool is_frame(Index base, bool ours_move, bool theirs_move) const;
    [[nodiscard]] std::vector<Index> gaps(Side side, bool ours_move, bool theirs_move) const;
    [[nodiscard]] std::vector<Origin> unordered() const;

    const Descent& ours_;
    const Descent& theirs_;
    std::span<const Index> shared_inserts_;
};

}  // namespace reflectdiff
