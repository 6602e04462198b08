#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "ecs/sim/reserve/driver.hpp"
#include "ecs/sim/reserve/explore/subjects.hpp"
#include "ecs/sim/reserve/workload.hpp"
#include "ecs/sim/results.hpp"
#include "ecs/sim/rounds.hpp"

namespace reflectdiff::sim::reserve {

/// Told what is about to run.
using Announce = std::function<void(const std::string&)>;

/// Runs each workload in rounds on each design. Throws an Error, before anything runs, if one would not fit in memory.
[[nodiscard]] Results compare_designs(const Plan<Workload>& plan, std::span<const Design> designs, const Pace& pace,
                                      const Announce& announce);

/// Explores every scenario on each design, which must come from `controlled_designs(planted)`.
[[nodiscard]] Results explore_designs(std::span<const Design> designs, std::optional<Hazard> planted,
                                      const Announce& announce);

}  // namespace reflectdiff::sim::reserve
