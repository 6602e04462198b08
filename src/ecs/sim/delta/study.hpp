#pragma once

#include <vector>

#include "ecs/sim/delta/run.hpp"

namespace reflectdiff::sim::delta {

/// A plan and its runs.
struct Study {
    Plan<Workload> plan;
    std::vector<std::vector<Run>> runs{};  ///< For each of the plan's workloads.
    std::vector<Conditions> conditions{};  ///< Likewise.
};

/// Refuses the whole plan, before anything runs, if any of it is beyond memory or sweeps what a recording fixes.
[[nodiscard]] Study carry_out(Plan<Workload> plan, const Experiment& experiment);

/// A brief sweep of `churn` about a workload, under one strategy: enough to show where the winners cross.
[[nodiscard]] Study survey_churn(const Workload& workload, Experiment experiment);

/// The fastest run of each storage, fastest first.
[[nodiscard]] std::vector<Run> ranking(const std::vector<Run>& runs);

/// The first of that ranking, and those that cannot be told from it.
[[nodiscard]] std::vector<Run> front_runners(const std::vector<Run>& runs);

/// Where a sweep's fastest storage changes.
struct Crossing {
    std::string below;
    std::string above;
    Point at;  ///< The swept value and the tick time, interpolated as a chart with these axes draws them.
};

/// In ascending order. A sweep of words has none.
[[nodiscard]] std::vector<Crossing> find_crossings(const Study& study, bool logarithmic_x);

}  // namespace reflectdiff::sim::delta
