#pragma once

#include "report/outline/branches.hpp"

namespace reflectdiff {

/// Gives the outline a mark for each of these objects that has a position, and came, went or stands elsewhere. One that
/// only moved with its parent gets none.
void draw_plan(ReportOutline& outline, Branches& branches, Scene& old_scene, Scene& new_scene);

/// Gives the outline the place of every object of the file at `root`.
void add_landmarks(ReportOutline& outline, const Value& root, Scene& scene);

}  // namespace reflectdiff
