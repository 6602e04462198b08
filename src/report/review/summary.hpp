#pragma once

#include "report/outline/outline.hpp"

/// One line on what happened in a file. It holds none of the user's text. Both functions need an outline that was made
/// without `sums_up`, in which each object stands once.
namespace reflectdiff {

/// `2 objects added, 5 changed; 1 other change`, or for a file with no objects, the last line of its text report.
[[nodiscard]] std::string sum_up_file(const Comparison& comparison, const ReportOutline& outline);

/// `12 objects`; empty if it has none.
[[nodiscard]] std::string sum_up_whole_file(const ReportOutline& outline);

}  // namespace reflectdiff
