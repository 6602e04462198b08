#pragma once

#include "diff/comparison.hpp"
#include "reflectdiff/diff.hpp"

namespace reflectdiff {

/// A copy of the comparison's changes that points into nothing.
[[nodiscard]] DiffTree diff_tree_of(const Comparison& comparison);

[[nodiscard]] DiffTree::Op public_op(Change::Op op);

}  // namespace reflectdiff
