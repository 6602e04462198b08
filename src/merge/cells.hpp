#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "merge/triple.hpp"

/// Lists in which an element is its place: tuples, vectors and grids. Nothing moves in them. If ours makes `[1, 0, 0]`
/// into `[0, 0, 1]` and theirs into `[1, 5, 0]`, the result is `[0, 5, 1]`.
namespace reflectdiff {

/// True if the type or a rule says so. With neither, true if nobody changed the list's length, and it holds only
/// numbers, or numbers beside other scalars as in `["goblin", 3, 4]`.
[[nodiscard]] bool goes_by_position(const Triple& lists);

/// If the list has several rows, which are lists or strings, and all are equally long: that length.
[[nodiscard]] std::optional<std::size_t> common_row_length(const Node& list);

/// The cells of the merged list, paired by x and y if it is a grid; or the reason why they cannot be paired.
[[nodiscard]] std::variant<std::vector<Origin>, std::string> pair_cells(const Triple& lists);

}  // namespace reflectdiff
