#pragma once

#include "report/page/grids.hpp"

namespace reflectdiff {

/// A `<figure>` with the grid before and after, in which the changed cells are outlined and the others are pale. Its
/// size is bounded, however large the grid is.
[[nodiscard]] std::string grid_figure(const GridPair& grids);

}  // namespace reflectdiff
