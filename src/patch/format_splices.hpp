#pragma once

#include "base/json_writer.hpp"
#include "patch/exact.hpp"
#include "syntax/fields.hpp"

/// The parts of a patch file that hold stretches of text: an `edit` change, and the field `exact`.
namespace reflectdiff {

/// The members of the change besides its `op` and `path`.
void write_splice(JsonWriter& json, const Splice& splice);
[[nodiscard]] Splice read_splice(const Fields& fields, const Node& change, bool is_one_way);

void write_exact_edits(JsonWriter& json, const ExactEdits& edits);
[[nodiscard]] ExactEdits read_exact_edits(const Fields& fields, const Node& node);

}  // namespace reflectdiff
