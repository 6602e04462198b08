#pragma once

#include "diff/alignment.hpp"
#include "merge/merge.hpp"

namespace reflectdiff {

/// One value in the three files.
struct Triple {
    Value base;
    Value ours;
    Value theirs;

    /// Whether any file has several documents, so that all count as lists of them.
    [[nodiscard]] static bool are_streams(const MergeInputs& inputs);
    /// The three roots.
    [[nodiscard]] static Triple of(const MergeInputs& inputs, const Reflector& reflector);
    /// Whether all three are containers of one type, whose entries can be merged one by one.
    [[nodiscard]] bool has_common_entries() const;
};

/// How one side's container stands to the base's.
struct Descent {
    Descent(const Value& base, const Value& side);

    Alignment alignment;
    std::vector<Index> heirs;  ///< For each entry of the base, its index on this side, or `no_index`.

    [[nodiscard]] Index source(std::size_t index) const { return alignment.sources[index]; }
    [[nodiscard]] bool moved(std::size_t index) const {
        return source(index) != no_index && !alignment.stays.empty() && !alignment.stays[index];
    }
    [[nodiscard]] bool has_moves() const;
};

[[nodiscard]] bool are_equal(const Value& a, const Value& b);

}  // namespace reflectdiff
