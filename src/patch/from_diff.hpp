#pragma once

#include "diff/comparison.hpp"
#include "patch/script.hpp"

namespace reflectdiff {

[[nodiscard]] Script make_script(const Comparison& comparison);

/// The Revision that makes the change to `change.before`. Its new values have no text of their own.
[[nodiscard]] Revision revision_of(const Change& change);

}  // namespace reflectdiff
