#pragma once

#include "diff/comparison.hpp"
#include "patch/script.hpp"

namespace reflectdiff {

/// Turns a diff into a patch. The diff says `units[id=7].hp` went from 10 to 7, and points into both files. The patch
/// has to do without them and without the schema, so it gets copies of the values, the comments of new entries, and the
/// safeguards by which it will know unit 7 in another file. Entities that were renumbered give a stage of their own.
[[nodiscard]] PatchScript make_script(const Comparison& comparison);

/// The Revision that makes the change to `change.before`. Its new values have no text of their own.
[[nodiscard]] Revision revision_of(const Change& change);

}  // namespace reflectdiff
