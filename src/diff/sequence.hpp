#pragma once

#include "diff/alignment.hpp"

namespace reflectdiff {

[[nodiscard]] Alignment align_positions(std::size_t old_size, std::size_t new_size);

/// Whether all elements are numbers, and no references.
[[nodiscard]] bool is_list_of_numbers(const Value& list);

/// Pairs the cells that have the same x and y. Nothing unless both are grids, of different widths.
[[nodiscard]] std::optional<Alignment> align_resized_grids(const Value& before, const Value& after);

/// Aligns two lists that have no key: a longest common subsequence, then moves, then edits of what is alike.
[[nodiscard]] Alignment align_sequences(const Value& before, const Value& after, Hasher& hasher,
                                        const ValuesEqual& equal);

}  // namespace reflectdiff
