#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ecs/sim/workload.hpp"

namespace reflectdiff::sim::delta {

enum class Scenario { rollback, discrete_event, lookahead };

/// The order in which a tick visits the entities that it modifies.
enum class Order { shuffled, ascending, descending };

/// The storages are templates, so they are measured at these sizes only.
inline constexpr std::array<std::uint64_t, 6> component_sizes{16, 32, 64, 128, 256, 1024};

/// rsim(1) describes the keys.
struct Workload {
    Scenario scenario = Scenario::rollback;
    std::uint64_t entities = 100'000;
    std::uint64_t ticks = 600;
    double churn = 0.01;
    std::uint64_t versions = 8;
    std::uint64_t component_bytes = 64;
    double skew = 0;
    std::uint64_t spawns = 0;
    std::uint64_t despawns = 0;
    std::optional<std::uint64_t> reads{};
    std::uint64_t iterate_every = 0;
    std::uint64_t rollback_every = 10;
    Order order = Order::shuffled;
    std::uint64_t threads = 2;
    std::uint64_t seed = 1;

    std::vector<Key> keys();

    /// How many modifications a tick makes.
    [[nodiscard]] std::uint64_t modifications() const;
};

/// Whether `--replay` takes this key's place.
[[nodiscard]] bool comes_from_replay(std::string_view key);

[[nodiscard]] const std::string& name_of(Scenario scenario);

}  // namespace reflectdiff::sim::delta
