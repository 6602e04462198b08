#pragma once

#include <span>
#include <string>
#include <vector>

#include "ecs/sim/reserve/explore/scenarios.hpp"
#include "ecs/sim/reserve/explore/scheduler.hpp"
#include "reflectdiff/entity.hpp"

namespace reflectdiff::sim::reserve {

/// `42v1`
[[nodiscard]] std::string show(Entity id);

/// A line for each event, with packed words taken apart: `loader  loads stack: length 2, version 1`.
[[nodiscard]] std::vector<std::string> narrate(std::span<const Event> events, const Scenario& scenario);

}  // namespace reflectdiff::sim::reserve
