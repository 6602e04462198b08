#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "ecs/sim/reserve/driver.hpp"
#include "ecs/sim/reserve/explore/scenarios.hpp"
#include "ecs/sim/reserve/explore/scheduler.hpp"

namespace reflectdiff::sim::reserve {

struct Exploration {
    std::uint64_t schedules = 0;
    /// Each different result: the ids that each thread got.
    std::set<std::vector<std::vector<Entity>>> outcomes{};

    // Empty unless a schedule failed, which ends the search.
    std::string fault{};
    std::vector<std::string> steps{};  ///< Each starts with its thread's name.
};

/// Runs `scenario` in every schedule, on a design from `controlled_designs`. After each run it checks that no id came
/// twice, that none was refused without cause, that the owner accepts them all, and that the rest of the id space can
/// still be reserved, each index once.
[[nodiscard]] Exploration explore(const Design& design, const Scenario& scenario,
                                  Scheduler::Search search = Scheduler::Search::reduced);

}  // namespace reflectdiff::sim::reserve
