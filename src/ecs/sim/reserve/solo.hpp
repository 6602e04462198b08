#pragma once

#include <span>
#include <vector>

#include "ecs/sim/reserve/driver.hpp"
#include "ecs/sim/timing.hpp"

namespace reflectdiff::sim::reserve {

inline constexpr std::size_t solo_ids = 10'000;

/// Nanoseconds per id with one thread and nothing else going on. A design that cannot do a thing has no samples of it.
struct SoloCosts {
    Samples local_fresh{};
    Samples local_recycled{};
    Samples bulk_recycled{};
    Samples remote_fresh{};
    Samples remote_recycled{};
};

/// Times `solo_ids` reservations of each kind. The designs take turns, so that a slow moment spares none of them.
[[nodiscard]] std::vector<SoloCosts> measure_solo(std::span<const Design> designs, int rounds);

}  // namespace reflectdiff::sim::reserve
