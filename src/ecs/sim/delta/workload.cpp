#include "ecs/sim/delta/workload.hpp"

#include <algorithm>
#include <cmath>

namespace reflectdiff::sim::delta {
namespace {

const std::vector<std::string>& scenario_names() {
    static const std::vector<std::string> names{"rollback", "discrete-event", "lookahead"};
    return names;
}

/// Rounds up as it reads, so that the report shows the size that was measured.
Key component_size_key(std::uint64_t& member) {
    Key key = whole_key("component_bytes", member, 1, component_sizes.back());
    key.read = [&member, read = key.read](const Config& given) {
        read(given);
        member = *std::ranges::lower_bound(component_sizes, member);
    };
    return key;
}

}  // namespace

std::vector<Key> Workload::keys() {
    constexpr std::uint64_t most_entities = 4'000'000'000;
    constexpr std::uint64_t most_ticks = 100'000'000;
    return {choice_key("scenario", scenario, scenario_names()),
            whole_key("entities", entities, 1, most_entities),
            whole_key("ticks", ticks, 1, most_ticks),
            real_key("churn", churn, 0, 1),
            whole_key("versions", versions, 1, 1024),
            component_size_key(component_bytes),
            real_key("skew", skew, 0, 0.99),
            whole_key("spawns", spawns, 0, most_entities),
            whole_key("despawns", despawns, 0, most_entities),
            whole_key("reads", reads, 0, most_entities),
            whole_key("iterate_every", iterate_every, 0, most_ticks),
            whole_key("rollback_every", rollback_every, 0, most_ticks),
            choice_key("order", order, {"shuffled", "ascending", "descending"}),
            whole_key("threads", threads, 1, 256),
            whole_key("seed", seed, 0, UINT64_MAX)};
}

std::uint64_t Workload::modifications() const {
    if (churn == 0) return 0;
    return std::max<std::uint64_t>(1, std::llround(churn * static_cast<double>(entities)));
}

bool comes_from_replay(std::string_view key) {
    return key == "entities" || key == "churn" || key == "skew" || key == "spawns" || key == "despawns";
}

const std::string& name_of(Scenario scenario) {
    return scenario_names()[static_cast<std::size_t>(scenario)];
}

}  // namespace reflectdiff::sim::delta
