#pragma once

// One timing says little: the next may differ by more than two candidates do. So the candidates take turns, round after
// round, and a slow spell of the machine falls on them all.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ecs/sim/results.hpp"
#include "ecs/sim/timing.hpp"

namespace reflectdiff::sim {

/// Fewer rounds give no interval of the confidence that `Samples::estimate` aims at.
inline constexpr unsigned enough_rounds = 5;

/// How many rounds to run.
struct Pace {
    /// Exactly this many. Otherwise `enough_rounds`, and more while the budget lasts; once it is spent, a candidate
    /// that is far behind after three rounds has no more turns.
    std::optional<unsigned> rounds{};
    double budget_ns = 3e9;
};

/// What the rounds ran under.
struct Conditions {
    unsigned rounds = 0;
    /// The share of the time that the machine gave to other work. Not measured in a quick run of one or two rounds.
    double lost_share = 0;
};

/// Runs one candidate once, in a round counted from 0, and returns the cost by which candidates are compared.
using Turn = std::function<double(std::size_t candidate, unsigned round)>;

/// Each round starts with another candidate. `threads` is how many a turn keeps busy.
[[nodiscard]] Conditions take_turns(std::size_t candidates, const Pace& pace, std::size_t threads, const Turn& turn);

/// Whether the measurements leave it open that `rival` is as fast as `best`: their intervals overlap, or their medians
/// are closer than two starts of one program often are.
[[nodiscard]] bool cannot_be_told_from(const Estimate& best, const Estimate& rival);

/// If the machine was too busy to judge, marks the results and says so, once, at the head of their recommendation.
/// `best` is the cost of the winner.
void warn_if_busy(Results& results, const Conditions& conditions, const Estimate& best);

/// The note that says how a report's times came about.
[[nodiscard]] std::string describe_rounds(std::span<const Conditions> conditions);

/// Those names of the first list that are in all.
[[nodiscard]] std::vector<std::string> common_names(std::span<const std::vector<std::string>> lists);

}  // namespace reflectdiff::sim
