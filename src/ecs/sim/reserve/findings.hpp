#pragma once

#include <span>
#include <string>
#include <vector>

#include "ecs/sim/reserve/frame_loop.hpp"
#include "ecs/sim/reserve/solo.hpp"
#include "ecs/sim/reserve/workload.hpp"
#include "ecs/sim/results.hpp"
#include "ecs/sim/rounds.hpp"

// The steps that turn measurements into Results.
namespace reflectdiff::sim::reserve {

/// A Side's figures, with one sample for each round.
struct SideRounds {
    Samples per_second{}, p50{}, p90{}, p99{};
};

/// One design's rounds of one workload.
struct Candidate {
    std::string name;
    /// The first round, unless a later one failed its checks or ran out of ids.
    Run run{};
    SideRounds local{}, remote{};
    /// Each round's median frame.
    Samples spawn{}, lookup{}, free{}, flush{}, frame{};
    /// Each round's share of contended frames.
    Samples contended{};

    void add_round(Run round);
};

/// Every design's rounds of one workload.
struct Comparison {
    Workload workload;
    std::string label;  ///< `lifetime 10` in a sweep, else empty.
    std::vector<Candidate> candidates{};
    Conditions conditions{};

    [[nodiscard]] std::string titled(const std::string& title) const {
        return label.empty() ? title : title + ", with " + label;
    }
};

[[nodiscard]] std::vector<Chart> draw_charts(const Plan<Workload>& plan, std::span<const Comparison> comparisons);

/// Why a design does not suit the workload; empty if it does.
[[nodiscard]] std::string objection_to(const Run& run, const Workload& workload);

/// The cheapest design that suits the workload, and those that cannot be told from it.
[[nodiscard]] std::vector<const Candidate*> front_runners(const Comparison& comparison);

/// A paragraph on which design to use, and which not to.
[[nodiscard]] std::string recommend(const Comparison& comparison);

}  // namespace reflectdiff::sim::reserve
