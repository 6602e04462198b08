#pragma once

#include "patch/script.hpp"

namespace reflectdiff {

/// One patch that acts as `first` and then `second`. Edits that cancel vanish. Throws a Misfit if `second` expects
/// something other than `first` leaves.
[[nodiscard]] PatchScript compose(PatchScript first, PatchScript second);

}  // namespace reflectdiff
