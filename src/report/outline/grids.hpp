#pragma once

#include "reflect/value.hpp"
#include "report/outline/phrases.hpp"

/// How an outline shows the changes of a grid.
namespace reflectdiff {

struct GridChange {
    std::size_t old_size = 0;
    std::size_t new_size = 0;
    std::size_t width = 0;
    std::vector<std::size_t> changed_cells{};  ///< Rising, and not empty unless the size changed.
};

/// `12 of 400 cells changed, in x 3..8, y 0..1`.
[[nodiscard]] OutlineEntry sum_up_grid(const GridChange& change);

/// A line for each changed cell of two encoded grids, or one for all if there are `most_lines` or more. Nothing if
/// either does not decode.
[[nodiscard]] std::optional<Entries> lines_for_encoded_grids(const Value& before, const Value& after,
                                                             std::size_t most_lines);

}  // namespace reflectdiff
