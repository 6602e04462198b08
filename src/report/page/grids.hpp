#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diff/comparison.hpp"
#include "report/reports.hpp"

/// The tile grids that changed, whether the file has them as a list of all cells, as base64, or as a list of the cells
/// that are not empty.
namespace reflectdiff {

/// An index into `GridPair::tile_names`.
using Tile = std::uint32_t;
inline constexpr Tile no_tile = 0;

struct CellPlace {
    std::int32_t y = 0;  ///< First, so that places sort by rows.
    std::int32_t x = 0;

    friend auto operator<=>(const CellPlace&, const CellPlace&) = default;
};

struct GridCell {
    CellPlace place;
    Tile tile = no_tile;
};

struct TileGrid {
    std::vector<GridCell> cells{};  ///< Those that are not empty, sorted by place.
    std::int32_t width = 0;         ///< Both are 0 for a grid that has no declared size.
    std::int32_t height = 0;

    [[nodiscard]] Tile at(CellPlace place) const;
};

struct GridPair {
    std::string name;  ///< The names on the way to it, such as its level's and its layer's.
    std::string path;
    std::optional<TileGrid> before{};  ///< Absent for a grid that was added.
    std::optional<TileGrid> after{};
    std::vector<CellPlace> changed{};  ///< Sorted. Empty unless there are both sides.
    std::vector<std::string> tile_names{"empty"};
    bool y_is_up = false;
    std::int32_t pitch = 1;  ///< The file's units to a cell.
};

using GridVisitor = std::function<void(const GridPair&)>;

/// Visits each grid that was changed, added or deleted, unless it is derived.
void visit_changed_grids(const Comparison& comparison, const GridVisitor& visit);
/// The same for a file that came or went as a whole.
void visit_all_grids(const Value& root, Fate fate, const GridVisitor& visit);

}  // namespace reflectdiff
