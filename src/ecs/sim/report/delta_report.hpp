#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ecs/sim/delta/study.hpp"
#include "ecs/sim/results.hpp"

namespace reflectdiff::sim::delta {

/// The whole report of `rsim delta`. `survey` adds charts to a study that has no sweep of its own.
[[nodiscard]] Results describe(const Study& study, const Recording* recording, const std::optional<Study>& survey = {});

/// Which storage and strategy to use, by the study's figures alone.
[[nodiscard]] std::vector<std::string> recommend(const Study& study);

/// Bars for a single workload; lines for a sweep, with the crossings marked.
[[nodiscard]] std::vector<Chart> chart(const Study& study);

/// The crossings that the first of those charts marks.
[[nodiscard]] std::vector<Crossing> charted_crossings(const Study& study);

/// An interpolated value deserves two digits.
[[nodiscard]] std::string format_estimate(double value);

/// `churn 0.01`, for the sweep's `index`th workload; empty with no sweep.
[[nodiscard]] std::string swept_label(const Study& study, std::size_t index);

}  // namespace reflectdiff::sim::delta
