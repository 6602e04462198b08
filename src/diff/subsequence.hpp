#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/hash_index.hpp"

namespace reflectdiff {

struct Subsequence {
    /// For each element of the second sequence, its partner in the first, or `no_index`. Partners rise.
    std::vector<Index> partners;
    /// False if the search for the longest one took too much effort, and a shorter one was accepted.
    bool longest = true;
};

/// Says whether two elements with equal hashes are really equal.
using Confirm = std::function<bool(Index, Index)>;

/// A longest common subsequence, in linear space, and in near-linear time whatever the input. `patience` is how many
/// steps beyond that it takes before it settles for a shorter one.
[[nodiscard]] Subsequence common_subsequence(std::span<const Hash> a, std::span<const Hash> b,
                                             const Confirm& confirm = {}, std::size_t patience = 16'000'000);

/// Marks a longest rising subsequence among the values that are not `no_index`. O(n log n).
[[nodiscard]] std::vector<bool> longest_rising(std::span<const Index> values);

}  // namespace reflectdiff
