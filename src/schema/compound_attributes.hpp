#pragma once

#include "reflect/attributes.hpp"
#include "schema/config.hpp"

/// Reads the attributes whose values have a structure of their own.
namespace reflectdiff {

[[nodiscard]] const std::string& read_name(const Config& scalar);
/// One path, or a list of at least one.
[[nodiscard]] KeyFields read_fields(const Config& one_or_many);

[[nodiscard]] std::vector<CellLayout> read_cell_layouts(const Config& one_or_many);
[[nodiscard]] SparseCells read_sparse_cells(const Config& map);
[[nodiscard]] Formula read_formula(const Config& formula);
[[nodiscard]] std::vector<IdRun> read_id_runs(const Config& one_or_many);
[[nodiscard]] TableRules read_table_rules(const Config& map);

/// For `refers: {PREFIX: SPACE, ...}`. Each form takes `none` and `until` from `shared`.
[[nodiscard]] std::vector<Attributes> read_reference_forms(const Config& map, const Attributes& shared);

}  // namespace reflectdiff
