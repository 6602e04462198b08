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
    for (const auto& [name, run] : comparison.runs) {
        chart.series.push_back({name, run.indices_by_frame});
        if (run.exhausted) chart.marks.push_back({run.indices_by_frame.back(), name + " runs out"});
    }
    return chart;
}

/// Leaves out callers that wait for a flush, whose latency would flatten all the others.
Chart latency_chart(const std::string& title, const Comparison& comparison, Side Run::* side) {
    Chart chart{.title = comparison.titled(title),
                .kind = Chart::Kind::bars,
                .y = {.title = "per id", .unit = Unit::nanoseconds},
                .categories = {"p50", "p90", "p99"}};
    for (const auto& [name, run] : comparison.runs) {
        const Samples& latency = (run.*side).latency;
        if (latency.count() == 0) continue;
        if (side == &Run::remote && run.remote_waits) {
            chart.caption = fmt::format("Not shown: {}, whose callers wait for the owner ({} at p50).", name,
                                        format_figure(latency.percentile(50), Unit::nanoseconds));
            continue;
        }
        chart.series.push_back(
            {name, {{0, latency.percentile(50)}, {1, latency.percentile(90)}, {2, latency.percentile(99)}}});
    }
    return chart;
}

Chart owner_chart(const Comparison& comparison) {
    Chart chart{.title = comparison.titled("The owner's other calls"),
                .kind = Chart::Kind::bars,
                .y = {.title = "per id, median", .unit = Unit::nanoseconds},
                .categories = {"spawn", "lookup", "free"}};
    for (const auto& [name, run] : comparison.runs) {
        chart.series.push_back(
            {name, {{0, run.spawn.percentile(50)}, {1, run.lookup.percentile(50)}, {2, run.free.percentile(50)}}});
    }
    return chart;
}

}  // namespace

std::vector<Chart> draw_charts(const Plan<Workload>& plan, std::span<const Comparison> comparisons) {
    std::vector<Chart> charts;
    const auto add_sweep = [&](const std::string& title, const Axis& y,
                               const std::function<double(const Run&)>& value) {
        Chart& chart = charts.emplace_back(sweep_chart(title, plan.swept_key, plan.swept_values, y));
        for (const NamedRun& named : comparisons.front().runs) chart.series.push_back({named.name});
        for (std::size_t step = 0; step < comparisons.size(); ++step) {
            for (std::size_t design = 0; design < chart.series.size(); ++design) {
                const double x = sweep_position(plan.swept_values, step);
                chart.series[design].points.push_back({x, value(comparisons[step].runs[design].run)});
            }
        }
    };
    if (!plan.swept_key.empty()) {
        const Axis latency{.title = "p50", .unit = Unit::nanoseconds, .logarithmic = true};
        add_sweep("Local reservation", latency, [](const Run& run) { return run.local.latency.percentile(50); });
        add_sweep("Remote reservation", latency, [](const Run& run) { return run.remote.latency.percentile(50); });
        add_sweep("All calls of a frame", latency, [](const Run& run) { return run.frame.percentile(50); });
        add_sweep("Id space at the end", {.title = "indices used", .logarithmic = true},
                  [](const Run& run) { return static_cast<double>(run.usage.indices); });
    }
    const Comparison& last = comparisons.back();
    charts.push_back(id_space_chart(last));
    charts.push_back(latency_chart("Local latency", last, &Run::local));
    charts.push_back(latency_chart("Remote latency", last, &Run::remote));
    charts.push_back(owner_chart(last));
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    return charts;
}

}  // namespace reflectdiff::sim::reserve
