#pragma once

#include <functional>

#include "ecs/access/manifest/schedule_draft.hpp"
#include "schema/config.hpp"

/// Bevy's own description of its schedules: `app_data.ron`, or one or more replies to `schedule.graph`.
namespace reflectdiff::access {

/// Whether a file is such an export rather than a manifest.
[[nodiscard]] bool is_export(const Config& root);

/// Adds each exported schedule to the draft that `draft_named` gives.
void read_export(const Config& root, const LineIndex& file, Manifest& manifest,
                 const std::function<ScheduleDraft&(const std::string&)>& draft_named);

}  // namespace reflectdiff::access
