#pragma once

#include "base/json_writer.hpp"
#include "patch/script.hpp"
#include "syntax/fields.hpp"

/// The members that version 2 of the patch format adds. A path alone can lead to the wrong thing: if unit 1 was deleted
/// and its id given to another, a change to `{"where":{"id":1}}` would hit that one. A safeguard records what the
/// patch meant, so that applying it can find the right entry or refuse:
///
///     {"where":{"id":1},"who":{"by":"marks","marks":{"name":"Orc"}}}
///
/// Each writer adds its members, if there are any, to an object that the caller has opened. Each reader stands next
/// to its writer, and throws an Error with the place of any fault.
namespace reflectdiff {

/// A short hash is written as a string of eight hexadecimal digits.
void write_short_hash(JsonWriter& json, ShortHash short_hash);
[[nodiscard]] ShortHash read_short_hash(const Fields& fields, const Node& node);

/// A path or pattern that a patch holds as a string.
[[nodiscard]] Path path_in(const Fields& fields, const Node& node);

/// `who`, in a step.
void write_proof(JsonWriter& json, const Boxed<Proof>& proof);
[[nodiscard]] Boxed<Proof> read_proof(const Fields& fields, const Node& step);

/// `twins`, `grid` and `numbered`, in the first step into a list.
[[nodiscard]] bool has_list_safeguards(const ValueEdit& edit);
void write_list_safeguards(JsonWriter& json, const ValueEdit& edit);
void read_list_safeguards(const Fields& fields, const Node& step, ValueEdit& edit);

/// `tag`, `tags_checksum`, and the old and new `referents`, `reassigned` and `mentions`.
void write_stage_safeguards(JsonWriter& json, const Stage& stage);
void read_stage_safeguards(const Fields& fields, const Node& node, Stage& stage);

}  // namespace reflectdiff
