#pragma once

#include "diff/change.hpp"
#include "reflect/value.hpp"

namespace reflectdiff {

/// Whether a diff by id shows signs that matching by content could explain the files better. It looks only at the
/// entities that changed, so it costs next to nothing when few did.
[[nodiscard]] bool may_be_renumbered(const Change& change, const Value& before, const Value& after);

}  // namespace reflectdiff
