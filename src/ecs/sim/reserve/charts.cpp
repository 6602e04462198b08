#include <functional>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/reserve/findings.hpp"

namespace reflectdiff::sim::reserve {
namespace {

Chart id_space_chart(const Comparison& comparison) {
    const Workload& workload = comparison.workload;
    Chart chart{.title = comparison.titled("Id space over time"),
                .x = {.title = "frame"},
                .y = {.title = "indices used"},
                .caption = fmt::format("The space holds {} indices, and the workload needs {} at once. A design that "
                                       "recycles levels off.",
                                       with_commas(workload.space().capacity()), with_commas(workload.peak_live()))};
    for (const Candidate& candidate : comparison.candidates) {
        const std::vector<Point>& indices = candidate.run.indices_by_frame;
        chart.series.push_back({candidate.name, indices});
        if (candidate.run.exhausted) chart.marks.push_back({indices.back(), candidate.name + " runs out"});
    }
    return chart;
}

/// Leaves out callers that wait for a flush, whose latency would flatten all the others.
Chart latency_chart(const std::string& title, const Comparison& comparison, SideRounds Candidate::* side) {
    Chart chart{.title = comparison.titled(title),
                .kind = Chart::Kind::bars,
                .y = {.title = "per id, log scale", .unit = Unit::nanoseconds, .logarithmic = true},
                .categories = {"p50", "p90", "p99"}};
    for (const Candidate& candidate : comparison.candidates) {
        const SideRounds& rounds = candidate.*side;
        if (rounds.p50.count() == 0) continue;
        if (side == &Candidate::remote && candidate.run.remote_waits) {
            chart.caption = fmt::format("Not shown: {}, whose callers wait for the owner ({} at p50).", candidate.name,
                                        format_figure(rounds.p50.median(), Unit::nanoseconds));
            continue;
        }
        chart.series.push_back(
            {candidate.name, {median_point(0, rounds.p50), median_point(1, rounds.p90), median_point(2, rounds.p99)}});
    }
    return chart;
}

Chart owner_chart(const Comparison& comparison) {
    Chart chart{.title = comparison.titled("The owner's other calls"),
                .kind = Chart::Kind::bars,
                .y = {.title = "per id, median", .unit = Unit::nanoseconds},
                .categories = {"spawn", "lookup", "free"}};
    for (const Candidate& candidate : comparison.candidates) {
        chart.series.push_back(
            {candidate.name,
             {median_point(0, candidate.spawn), median_point(1, candidate.lookup), median_point(2, candidate.free)}});
    }
    return chart;
}

/// The figure that the recommendation goes by, so only for designs that it could name.
Chart frame_chart(const Comparison& comparison) {
    Chart chart{.title = comparison.titled("All calls of a frame"),
                .kind = Chart::Kind::bars,
                .y = {.title = "median", .unit = Unit::nanoseconds},
                .categories = {"all threads together"},
                .caption = "The designs that suit the workload. Lower is faster."};
    for (const Candidate& candidate : comparison.candidates) {
        if (!objection_to(candidate.run, comparison.workload).empty()) continue;
        chart.series.push_back({candidate.name, {median_point(0, candidate.frame)}});
    }
    return chart;
}

}  // namespace

std::vector<Chart> draw_charts(const Plan<Workload>& plan, std::span<const Comparison> comparisons) {
    std::vector<Chart> charts;
    const auto add_sweep = [&](const std::string& title, const Axis& y,
                               const std::function<Samples(const Candidate&)>& rounds_of) {
        Chart& chart = charts.emplace_back(sweep_chart(title, plan.swept_key, plan.swept_values, y));
        for (const Candidate& candidate : comparisons.front().candidates) chart.series.push_back({candidate.name});
        for (std::size_t step = 0; step < comparisons.size(); ++step) {
            for (std::size_t design = 0; design < chart.series.size(); ++design) {
                const double x = sweep_position(plan.swept_values, step);
                chart.series[design].points.push_back(median_point(x, rounds_of(comparisons[step].candidates[design])));
            }
        }
    };
    if (!plan.swept_key.empty()) {
        const Axis latency{.title = "p50", .unit = Unit::nanoseconds, .logarithmic = true};
        add_sweep("Local reservation", latency, [](const Candidate& candidate) { return candidate.local.p50; });
        add_sweep("Remote reservation", latency, [](const Candidate& candidate) { return candidate.remote.p50; });
        add_sweep("All calls of a frame", latency, &Candidate::frame);
        add_sweep("Id space at the end", {.title = "indices used", .logarithmic = true},
                  [](const Candidate& candidate) { return Samples{static_cast<double>(candidate.run.usage.indices)}; });
    }
    const Comparison& last = comparisons.back();
    charts.push_back(frame_chart(last));
    charts.push_back(id_space_chart(last));
    charts.push_back(latency_chart("Local latency", last, &Candidate::local));
    charts.push_back(latency_chart("Remote latency", last, &Candidate::remote));
    charts.push_back(owner_chart(last));
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    return charts;
}

}  // namespace reflectdiff::sim::reserve
