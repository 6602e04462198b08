#pragma once

#include "diff/alignment.hpp"

namespace reflectdiff {

[[nodiscard]] Alignment align_positions(std::size_t old_size, std::size_t new_size);

/// Aligns two lists that have no key: a longest common subsequence, then moves, then edits of what is alike.
[[nodiscard]] Alignment align_sequences(const Value& before, const Value& after, Hasher& hasher,
                                        const ValuesEqual& equal);

}  // namespace reflectdiff
