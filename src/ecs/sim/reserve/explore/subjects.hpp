#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ecs/sim/reserve/driver.hpp"

namespace reflectdiff::sim::reserve {

/// The classic ways to get a free stack wrong. Planting one shows that the explorer finds it, and how it goes wrong.
enum class Hazard {
    claim_before_read,  ///< A remote pop lowers the length first; a push can then overwrite its slot.
    no_version,         ///< A pop and a push restore the word, with another id on top.
    no_busy_bit,        ///< A push's last store undoes a remote pop.
};

/// In the order of the enumerators.
[[nodiscard]] std::vector<std::string> hazard_names();

/// The allocators on ControlledSync. With a hazard: those that have a free stack, with the hazard planted in it.
[[nodiscard]] std::vector<Design> controlled_designs(std::optional<Hazard> hazard = {});

}  // namespace reflectdiff::sim::reserve
