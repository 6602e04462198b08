#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ecs/sim/delta/world.hpp"
#include "ecs/sim/rounds.hpp"

namespace reflectdiff::sim::delta {

/// A storage to measure.
struct Contender {
    std::string name;
    std::function<std::unique_ptr<World>(std::size_t component_bytes, std::pmr::memory_resource* memory)> make;
};

struct NamedStrategy {
    std::string name;
    storage::Strategy strategy;
};

/// The name of the contender that the others are compared with.
inline constexpr std::string_view baseline = "copy";

[[nodiscard]] std::vector<Contender> all_contenders();
[[nodiscard]] std::vector<NamedStrategy> all_strategies();

/// One storage under one strategy. Times are nanoseconds: one for each round, or none where there was nothing to time.
/// The rest is from the first round, but a mismatch from any.
struct Run {
    std::string storage{};
    std::string strategy{};
    Hash checksum = 0;
    /// The first tick, from 0, whose readers saw other than full copies give. `ticks` stands for the last look at all.
    std::optional<std::uint64_t> mismatch{};
    Samples tick{};  ///< The mean.
    Samples tick_p50{};
    Samples tick_p99{};
    Samples write{};    ///< For one entity, with its share of committing the side buffer.
    Samples read{};     ///< For one entity, with its share of catching up.
    Samples iterate{};  ///< For one entity.
    Samples snapshot{};
    Samples restore{};
    Samples commit{};
    Samples waiting{};  ///< For one tick.
    std::uint64_t redirected_writes = 0;
    std::uint64_t peak_bytes = 0;
};

/// Every run of one workload.
struct Comparison {
    std::vector<Run> runs{};
    Conditions conditions{};
};

/// What to measure each workload on.
struct Experiment {
    std::vector<Contender> contenders = all_contenders();
    std::vector<NamedStrategy> strategies = all_strategies();
    const Recording* recording = nullptr;
    Pace pace{.rounds = 1};
    /// Told of each run before it starts.
    std::function<void(const std::string&)> on_stage = [](const std::string& /*stage*/) {};
};

/// Plays the workload on full copies, and then in rounds on every contender under every strategy.
[[nodiscard]] Comparison measure(const Workload& workload, const Experiment& experiment);

/// Roughly the most memory that `measure` could need. It errs on the high side.
[[nodiscard]] double bytes_needed(const Workload& workload, const Experiment& experiment);

/// Throws an Error if that is more than there is, or if the spawns would run out of ids.
void require_room(const Workload& workload, const Experiment& experiment);

}  // namespace reflectdiff::sim::delta
