#pragma once

#include "diff/comparison.hpp"
#include "report/lines.hpp"

namespace reflectdiff {

/// The changes as people want to read them: under their entities and components, with names beside ids, and with
/// reorderings, grids and repetitions summed up. With `everything`, nothing is summed up, cut or left out.
[[nodiscard]] std::vector<ReportLine> outline_changes(const Comparison& comparison, bool everything);

}  // namespace reflectdiff
