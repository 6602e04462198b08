#pragma once

#include "report/outline/outline.hpp"

namespace reflectdiff {

/// A `<figure>` for each frame of the outline's plan, which shows where objects appeared, vanished and moved.
[[nodiscard]] std::vector<std::string> plan_figures(const ReportOutline& outline);

}  // namespace reflectdiff
