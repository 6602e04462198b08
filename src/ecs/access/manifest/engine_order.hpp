#pragma once

#include "ecs/access/manifest/schedule_draft.hpp"

namespace reflectdiff::access {

/// Declares those of Bevy's own sets that `draft` mentions, and links them as `release` does. The sets between them
/// are left out, so that a graph or a plan shows only what the game names.
void add_engine_order(ScheduleDraft& draft, Rules release);

}  // namespace reflectdiff::access
