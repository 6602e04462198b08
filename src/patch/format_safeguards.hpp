#pragma once

#include "patch/script.hpp"
#include "syntax/fields.hpp"

/// The fields that version 2 of the patch format adds. Each writer gives its fields as JSON, each after a comma, or
/// nothing if there are none. The readers throw an Error with the place of any fault.
namespace reflectdiff {

[[nodiscard]] std::string hex_witness(Witness witness);
/// A path or pattern that a patch holds as a string.
[[nodiscard]] Path path_in(const Fields& fields, const Node& node);

/// `who`, in a step.
[[nodiscard]] std::string write_proof(const Boxed<Proof>& proof);
[[nodiscard]] Boxed<Proof> read_proof(const Fields& fields, const Node& step);

/// `twins`, `grid` and `numbered`, in the first step into a list.
[[nodiscard]] std::string write_list_safeguards(const Edit& edit);
void read_list_safeguards(const Fields& fields, const Node& step, Edit& edit);

/// `tag`, `tags_checksum`, and the old and new `referents`, `reassigned` and `mentions`.
[[nodiscard]] std::string write_stage_safeguards(const Stage& stage);
void read_stage_safeguards(const Fields& fields, const Node& node, Stage& stage);

}  // namespace reflectdiff
