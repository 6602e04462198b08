#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "ecs/sim/delta/script.hpp"
#include "schema/settings.hpp"

namespace reflectdiff::sim::delta {

struct ReplayRequest {
    std::size_t snapshots = 0;
    /// Called once for each, in order. Only two are held at a time.
    std::function<Source(std::size_t)> open{};
    Settings settings{};
    /// The path of the list or map whose entries are the entities. If empty: wherever the schema defines ids, or
    /// failing that, the container with the most containers in it.
    std::string entities{};
};

/// Diffs each snapshot with the next. An entity with any difference inside it is one modification; one that was only
/// moved or renumbered is none.
[[nodiscard]] Recording record(const ReplayRequest& request);

}  // namespace reflectdiff::sim::delta
