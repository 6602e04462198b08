#pragma once

#include "ecs/access/check.hpp"

namespace reflectdiff::access {

/// Removes the findings that a comment in the source or an `allow` in a manifest accepts, and counts them. Each
/// acceptance takes one finding of its system. One that takes none is warned of.
void apply_acceptances(Analysis& analysis);

}  // namespace reflectdiff::access
