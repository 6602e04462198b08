#pragma once

#include <span>
#include <vector>

#include "reflect/value.hpp"

/// A grid that is written as base64, in one of the layouts of its `encoded` attribute.
namespace reflectdiff {

using Cells = std::vector<std::uint64_t>;

/// Whether the value is a string that a layout applies to.
[[nodiscard]] bool is_encoded_grid(const Value& value);

/// How many cells the grid is declared to have. Nothing if a size is missing, or past `limits::encoded_cells`.
[[nodiscard]] std::optional<std::size_t> declared_cell_count(const Value& grid);

/// Nothing unless the value is an encoded grid that holds just that many cells.
[[nodiscard]] std::optional<Cells> decode_cells(const Value& grid);

[[nodiscard]] std::string encode_cells(std::span<const std::uint64_t> cells, const CellLayout& layout);

}  // namespace reflectdiff
