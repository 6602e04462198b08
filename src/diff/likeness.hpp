#pragma once

#include <span>
#include <vector>

#include "base/hash_index.hpp"
#include "syntax/node.hpp"

namespace reflectdiff {

/// In a list with no key, `{name: Orc, hp: 5}` may be gone and `{name: Orc, hp: 3}` new. That reads better as one
/// changed number than as a delete and an insert, so containers that are alike are paired. To compare them in full
/// would take too long; a Sketch keeps only a container's keys and its first scalars, each with its path.
class Sketch {
public:
    explicit Sketch(const Node& node);

    /// From 0 to 1. Having the same keys gives 0.3, and the scalars give the rest. Values of two kinds give 0.
    [[nodiscard]] double likeness(const Sketch& other) const;

private:
    void add(const Node& node, Hash path);

    const Node* node_;
    std::vector<Hash> keys_;
    std::vector<Hash> scalars_;
};

/// Pairs containers that were removed with those that took their place and are alike, keeping their order. Returns
/// for each of `added` its partner in `removed`, or `no_index`.
[[nodiscard]] std::vector<Index> pair_alike(std::span<const Node* const> removed, std::span<const Node* const> added);

/// The same in any order, for a few containers that are very much alike: they moved and changed.
[[nodiscard]] std::vector<Index> pair_strays(std::span<const Node* const> removed, std::span<const Node* const> added,
                                             double least_likeness = 0.7);

}  // namespace reflectdiff
