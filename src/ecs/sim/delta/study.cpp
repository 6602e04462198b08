#include "ecs/sim/delta/study.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "ecs/sim/machine.hpp"

namespace reflectdiff::sim::delta {
namespace {

/// Between two neighbouring values of a sweep, each storage's time is taken to be a straight line on the chart. This
/// follows the lowest line from one end to the other; a storage that wins at neither end may still win in between.
void add_crossings(std::vector<Crossing>& crossings, const std::vector<Run>& left, const std::vector<Run>& right,
                   const std::function<double(double)>& value_at) {
    const auto start = [](const Run& run) { return std::log(run.tick.median()); };
    const auto slope = [&](const Run& run) {
        return start(*std::ranges::find(right, run.storage, &Run::storage)) - start(run);
    };
    for (const Run* leader = &left.front(); leader;) {
        const Run* next = nullptr;
        double soonest = 1;
        for (const Run& rival : left) {
            if (slope(rival) >= slope(*leader)) continue;
            const double share = (start(rival) - start(*leader)) / (slope(*leader) - slope(rival));
            if (share >= soonest) continue;
            soonest = share;
            next = &rival;
        }
        if (next) {
            const Point at{value_at(soonest), std::exp(start(*next) + soonest * slope(*next))};
            crossings.push_back({leader->storage, next->storage, at});
        }
        leader = next;
    }
}

}  // namespace

Study carry_out(Plan<Workload> plan, const Experiment& experiment) {
    if (experiment.recording) {
        if (comes_from_replay(plan.swept_key)) {
            throw Error(fmt::format("--sweep: with --replay, the snapshots decide '{}'", plan.swept_key),
                        "sweep another key, such as versions or component_bytes");
        }
        std::erase_if(plan.settings, [](const Setting& setting) { return comes_from_replay(setting.key); });
    }
    for (const Workload& workload : plan.workloads) require_room(workload, experiment);
    Study study{std::move(plan)};
    for (const Workload& workload : study.plan.workloads) {
        Experiment step = experiment;
        if (!study.plan.swept_key.empty()) {
            step.on_stage = [&](const std::string& stage) {
                const Cell& value = study.plan.swept_values[study.runs.size()];
                experiment.on_stage(fmt::format("{} {}: {}", study.plan.swept_key, format_cell(value), stage));
            };
        }
        auto [runs, conditions] = measure(workload, step);
        study.runs.push_back(std::move(runs));
        study.conditions.push_back(conditions);
    }
    return study;
}

Study survey_churn(const Workload& workload, Experiment experiment) {
    experiment.strategies = {experiment.strategies.back()};
    experiment.pace = {.rounds = std::min(enough_rounds, experiment.pace.rounds.value_or(enough_rounds))};
    Plan<Workload> plan{.swept_key = "churn"};
    Workload brief = workload;
    brief.ticks = std::min(workload.ticks, std::max<std::uint64_t>(40, 2 * workload.versions));
    for (const double churn : {0.0001, 0.001, 0.003, 0.01, 0.03, 0.1}) {
        brief.churn = churn;
        const bool is_under_one_write = churn * static_cast<double>(brief.entities) < 1;
        if (is_under_one_write || 2 * bytes_needed(brief, experiment) > static_cast<double>(usable_memory())) continue;
        plan.workloads.push_back(brief);
        plan.swept_values.emplace_back(churn);
    }
    return carry_out(std::move(plan), experiment);
}

std::vector<Run> ranking(const std::vector<Run>& runs) {
    std::vector<Run> sorted = runs;
    std::ranges::stable_sort(sorted, {}, [](const Run& run) { return run.tick.median(); });
    std::vector<Run> best;
    for (Run& run : sorted) {
        if (std::ranges::count(best, run.storage, &Run::storage) == 0) best.push_back(std::move(run));
    }
    return best;
}

std::vector<Run> front_runners(const std::vector<Run>& runs) {
    std::vector<Run> ranked = ranking(runs);
    const Estimate best = ranked.front().tick.estimate();
    std::erase_if(ranked, [&](const Run& run) { return !cannot_be_told_from(best, run.tick.estimate()); });
    return ranked;
}

std::vector<Crossing> find_crossings(const Study& study, bool logarithmic_x) {
    const std::vector<Cell>& values = study.plan.swept_values;
    if (values.empty() || !number_in(values.front())) return {};
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return sweep_position(values, index); });
    std::vector<Crossing> crossings;
    for (std::size_t place = 1; place < order.size(); ++place) {
        const double low = sweep_position(values, order[place - 1]);
        const double high = sweep_position(values, order[place]);
        add_crossings(crossings, ranking(study.runs[order[place - 1]]), ranking(study.runs[order[place]]),
                      [&](double share) {
                          return logarithmic_x ? low * std::pow(high / low, share) : std::lerp(low, high, share);
                      });
    }
    return crossings;
}

}  // namespace reflectdiff::sim::delta
