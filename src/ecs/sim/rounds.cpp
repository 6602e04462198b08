#include "ecs/sim/rounds.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/machine.hpp"

namespace reflectdiff::sim {
namespace {

constexpr unsigned most_rounds = 21;
constexpr unsigned rounds_for_a_median = 3;
/// Far behind is a candidate whose quickest round took this many times another's slowest.
constexpr double hopeless_ratio = 2;
constexpr double least_clear_lead = 1.1;
constexpr double most_lost_share = 0.15;
constexpr double widest_interval_ratio = 1.5;

/// Looks now and then at how much of the machine other work takes, at a tenth of the time at most.
class Lookout {
public:
    explicit Lookout(std::size_t threads) : threads_(threads) {}

    void look_if_due() {
        if (shares_.count() == 0 || since_last_.elapsed() > 10 * span_ns) look();
    }

    /// The median, so that one brief disturbance raises no alarm.
    [[nodiscard]] double finish() {
        while (shares_.count() < 3) look();
        return shares_.median();
    }

private:
    /// Several of a scheduler's time slices.
    static constexpr double span_ns = 30e6;

    void look() {
        shares_.add(measure_lost_share(threads_, span_ns));
        since_last_.lap();
    }

    std::size_t threads_;
    Samples shares_;
    Stopwatch since_last_;
};

bool is_far_behind(const Samples& candidate, std::span<const Samples> all) {
    return std::ranges::any_of(
        all, [&](const Samples& other) { return candidate.percentile(0) > hopeless_ratio * other.percentile(100); });
}

}  // namespace

Conditions take_turns(std::size_t candidates, const Pace& pace, std::size_t threads, const Turn& turn) {
    const unsigned limit = pace.rounds.value_or(most_rounds);
    std::optional<Lookout> lookout;
    if (limit >= rounds_for_a_median) lookout.emplace(threads);
    std::vector<Samples> costs(candidates);
    const Stopwatch watch;
    unsigned round = 0;
    for (; round < limit; ++round) {
        const bool is_in_haste = !pace.rounds && watch.elapsed() >= pace.budget_ns;
        if (is_in_haste && round >= enough_rounds) break;
        for (std::size_t place = 0; place < candidates; ++place) {
            const std::size_t candidate = (round + place) % candidates;
            if (is_in_haste && round >= rounds_for_a_median && is_far_behind(costs[candidate], costs)) continue;
            if (lookout) lookout->look_if_due();
            costs[candidate].add(turn(candidate, round));
        }
    }
    return {round, lookout ? lookout->finish() : 0};
}

bool cannot_be_told_from(const Estimate& best, const Estimate& rival) {
    return rival.low <= best.high || rival.median < least_clear_lead * best.median;
}

void warn_if_busy(Results& results, const Conditions& conditions, const Estimate& best) {
    std::string sign;
    if (conditions.lost_share > most_lost_share) {
        sign = fmt::format("other work took {:.0f}% of the time", 100 * conditions.lost_share);
    } else if (conditions.rounds >= enough_rounds && best.high > widest_interval_ratio * best.low) {
        sign = fmt::format("the same work took from {} to {}", format_figure(best.low, Unit::nanoseconds),
                           format_figure(best.high, Unit::nanoseconds));
    }
    if (sign.empty() || std::exchange(results.busy, true)) return;
    results.recommendation.insert(
        results.recommendation.begin(),
        fmt::format("The machine was too busy to judge: {}. Run this again when it is idle.", sign));
}

std::string describe_rounds(std::span<const Conditions> conditions) {
    const auto [fewest, most] = std::ranges::minmax(conditions, {}, &Conditions::rounds);
    if (most.rounds < enough_rounds) {
        return fmt::format("Times are from only {}, too few to say how far they can be trusted. That takes {}.",
                           count_of(most.rounds, "round"), enough_rounds);
    }
    return fmt::format(
        "The candidates took turns for {}{} rounds, and each time is the median of its rounds. From low to high is its "
        "90% confidence interval, or just the range where it has fewer than five.",
        fewest.rounds < most.rounds ? fmt::format("{} to ", fewest.rounds) : "", most.rounds);
}

std::vector<std::string> common_names(std::span<const std::vector<std::string>> lists) {
    std::vector<std::string> names = lists.front();
    for (const std::vector<std::string>& list : lists) {
        std::erase_if(names, [&](const std::string& name) { return std::ranges::count(list, name) == 0; });
    }
    return names;
}

}  // namespace reflectdiff::sim
