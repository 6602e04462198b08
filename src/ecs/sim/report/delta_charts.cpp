#include <algorithm>

#include <fmt/format.h>

#include "ecs/sim/report/delta_report.hpp"

namespace reflectdiff::sim::delta {
namespace {

struct Measure {
    std::string title;
    std::function<Samples(const Run&)> of;
    Unit unit = Unit::nanoseconds;
};

Measure mean_tick() {
    return {"Mean tick", &Run::tick};
}

Measure slow_tick() {
    return {"Slow tick (p99)", &Run::tick_p99};
}

Measure peak_memory() {
    return {"Peak memory", [](const Run& run) { return Samples{static_cast<double>(run.peak_bytes)}; }, Unit::bytes};
}

std::vector<Measure> entity_costs() {
    return {{"Write", &Run::write}, {"Read", &Run::read}, {"Iterate", &Run::iterate}};
}

std::vector<Measure> version_costs() {
    return {{"Snapshot", &Run::snapshot}, {"Restore", &Run::restore}};
}

/// A series for each storage, in the order of the runs, with no points yet.
std::vector<Series> series_of(const std::vector<Run>& runs) {
    std::vector<Series> series;
    for (const Run& run : runs) {
        if (series.empty() || series.back().name != run.storage) series.push_back({run.storage});
    }
    return series;
}

void add_point(Chart& chart, const Run& run, Point point) {
    std::ranges::find(chart.series, run.storage, &Series::name)->points.push_back(point);
}

Chart bars_by_strategy(const std::vector<Run>& runs, const Measure& measure) {
    Chart chart{measure.title, Chart::Kind::bars, {"strategy"}, {{}, measure.unit}, {}, series_of(runs)};
    for (const Run& run : runs) {
        const auto place = std::ranges::find(chart.categories, run.strategy) - chart.categories.begin();
        if (place == std::ssize(chart.categories)) chart.categories.push_back(run.strategy);
        add_point(chart, run, median_point(static_cast<double>(place), measure.of(run)));
    }
    return chart;
}

Chart bars_by_operation(const std::vector<Run>& runs, std::string title, const std::vector<Measure>& measures) {
    Chart chart{std::move(title), Chart::Kind::bars, {}, {"log scale", Unit::nanoseconds, true}, {}, series_of(runs)};
    for (const Measure& measure : measures) {
        for (const Run& run : ranking(runs))
            add_point(chart, run, median_point(static_cast<double>(chart.categories.size()), measure.of(run)));
        chart.categories.push_back(measure.title);
    }
    return chart;
}

Chart lines_along_sweep(const Study& study, const Measure& measure) {
    const Plan<Workload>& plan = study.plan;
    Chart chart = sweep_chart(fmt::format("{} by {}", measure.title, plan.swept_key), plan.swept_key, plan.swept_values,
                              {"log scale", measure.unit, true});
    if (!chart.categories.empty()) chart.kind = Chart::Kind::bars;
    chart.series = series_of(study.runs.front());
    for (std::size_t index = 0; index < study.runs.size(); ++index) {
        for (const Run& run : ranking(study.runs[index])) {
            add_point(chart, run, median_point(sweep_position(plan.swept_values, index), measure.of(run)));
        }
    }
    return chart;
}

}  // namespace

std::vector<Crossing> charted_crossings(const Study& study) {
    return find_crossings(study, sweep_chart({}, {}, study.plan.swept_values, {}).x.logarithmic);
}

std::vector<Chart> chart(const Study& study) {
    if (study.runs.size() == 1) {
        const std::vector<Run>& runs = study.runs.front();
        return {bars_by_strategy(runs, mean_tick()), bars_by_strategy(runs, peak_memory()),
                bars_by_operation(runs, "Cost for one entity", entity_costs()),
                bars_by_operation(runs, "Cost for one version", version_costs())};
    }
    std::vector<Chart> charts;
    for (const auto& measures : {{mean_tick(), peak_memory(), slow_tick()}, entity_costs(), version_costs()}) {
        for (const Measure& measure : measures) charts.push_back(lines_along_sweep(study, measure));
    }
    Chart& first = charts.front();
    for (const Crossing& crossing : charted_crossings(study)) {
        first.marks.push_back({crossing.at, fmt::format("{} → {} near {}", crossing.below, crossing.above,
                                                        format_estimate(crossing.at.x))});
    }
    first.caption = first.marks.empty() ? "Lower is faster." : "Lower is faster. A ring marks where the lead changes.";
    return charts;
}

}  // namespace reflectdiff::sim::delta
