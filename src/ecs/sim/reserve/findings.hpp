#pragma once

#include <span>
#include <string>
#include <vector>

#include "ecs/sim/reserve/frame_loop.hpp"
#include "ecs/sim/reserve/solo.hpp"
#include "ecs/sim/reserve/workload.hpp"
#include "ecs/sim/results.hpp"

// The steps that turn measurements into Results.
namespace reflectdiff::sim::reserve {

struct NamedRun {
    std::string name;
    Run run;
};

/// Every design's run of one workload.
struct Comparison {
    Workload workload;
    std::string label;  ///< `lifetime 10` in a sweep, else empty.
    std::vector<NamedRun> runs{};

    [[nodiscard]] std::string titled(const std::string& title) const {
        return label.empty() ? title : title + ", with " + label;
    }
};

[[nodiscard]] std::vector<Chart> draw_charts(const Plan<Workload>& plan, std::span<const Comparison> comparisons);

/// A paragraph on which design to use, and which not to.
[[nodiscard]] std::string recommend(const Comparison& comparison);

}  // namespace reflectdiff::sim::reserve
