#include "ecs/sim/reserve/study.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/machine.hpp"
#include "ecs/sim/reserve/findings.hpp"

namespace reflectdiff::sim::reserve {
namespace {

constexpr int solo_rounds = 15;

struct Figure {
    Column column;
    Cell value;
};

double fraction_of(std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

Figure time_figure(std::string key, std::string title, const Samples& samples, double percent = 50) {
    return {{std::move(key), std::move(title), Unit::nanoseconds, Best::lowest}, samples.percentile(percent)};
}

void add_side(std::vector<Figure>& figures, const std::string& name, const Side& side) {
    figures.insert(figures.end(),
                   {{{name + "_ids"}, side.ids},
                    {{name + "_per_second", name, Unit::per_second, Best::highest},
                     static_cast<double>(side.ids) / side.busy_ns * 1e9},
                    time_figure(name + "_p50_ns", "p50", side.latency),
                    time_figure(name + "_p99_ns", "p99", side.latency, 99),
                    {{name + "_recycled", name + " recycled", Unit::share}, fraction_of(side.recycled, side.ids)}});
}

std::vector<Figure> figures_of(const Run& run) {
    Cell frame;
    Cell how;
    if (run.exhausted || run.projected_exhaustion) {
        frame = run.projected_exhaustion.value_or(run.frames);
        how = std::string(run.exhausted ? "reached" : "projected");
    }
    std::vector<Figure> figures{
        {{"duplicates"}, run.duplicates},
        {{"leaks"}, run.leaks},
        {{"exhausted"}, run.exhausted},
        {{"exhaustion_frame", "runs out in frame"}, frame},
        {{"exhaustion", "basis"}, how},
        {{"indices_used", "indices used"}, run.usage.indices},
        {{"bytes", "memory", Unit::bytes, Best::lowest}, run.usage.bytes},
        {{"frames_run"}, run.frames},
        {{"contended", "contended", Unit::share}, fraction_of(run.contended_frames, run.frames)}};
    add_side(figures, "local", run.local);
    add_side(figures, "remote", run.remote);
    figures.insert(figures.end(),
                   {time_figure("spawn_ns", "spawn", run.spawn), time_figure("lookup_ns", "lookup", run.lookup),
                    time_figure("free_ns", "free", run.free), time_figure("flush_ns", "flush", run.flush),
                    time_figure("frame_ns", "all calls of a frame", run.frame)});
    return figures;
}

void add_row(Table& table, std::vector<Figure> figures) {
    table.columns.clear();
    table.rows.emplace_back();
    for (Figure& figure : figures) {
        table.columns.push_back(std::move(figure.column));
        table.rows.back().push_back(std::move(figure.value));
    }
}

Table solo_table(std::span<const Design> designs) {
    Table table{.title = fmt::format("One thread alone, per id over {}", with_commas(solo_ids)), .json_key = "solo"};
    const std::vector<SoloCosts> costs = measure_solo(designs, solo_rounds);
    for (std::size_t i = 0; i < designs.size(); ++i) {
        add_row(table, {{{"allocator"}, designs[i].name},
                        time_figure("local_fresh_ns", "local fresh", costs[i].local_fresh),
                        time_figure("local_recycled_ns", "local recycled", costs[i].local_recycled),
                        time_figure("bulk_recycled_ns", "in bulk", costs[i].bulk_recycled),
                        time_figure("remote_fresh_ns", "remote fresh", costs[i].remote_fresh),
                        time_figure("remote_recycled_ns", "remote recycled", costs[i].remote_recycled)});
    }
    return table;
}

/// The tables for people, of the comparison whose rows were added last.
void add_tables(Results& results, const Comparison& comparison) {
    const auto add = [&](const std::string& title, const std::vector<std::string>& keys) {
        results.tables.push_back(
            results.runs.excerpt(comparison.titled(title), keys, results.runs.rows.size() - comparison.runs.size()));
    };
    add("Reserving", {"allocator", "local_per_second", "local_p50_ns", "local_p99_ns", "remote_per_second",
                      "remote_p50_ns", "remote_p99_ns", "contended"});
    add("Other costs",
        {"allocator", "spawn_ns", "lookup_ns", "free_ns", "flush_ns", "frame_ns", "duplicates", "leaks"});
    add("Id space",
        {"allocator", "local_recycled", "remote_recycled", "indices_used", "bytes", "exhaustion_frame", "exhaustion"});
}

void add_failures(Results& results, const Comparison& comparison) {
    for (const auto& [name, run] : comparison.runs) {
        if (run.sound()) continue;
        results.failures.push_back(fmt::format("{}{}: {} handed out twice, {} lost, {} not recognised", name,
                                               comparison.label.empty() ? "" : " with " + comparison.label,
                                               count_of(run.duplicates, "id"), with_commas(run.leaks),
                                               with_commas(run.misjudged)));
    }
}

std::vector<std::string> notes_on(std::span<const Comparison> comparisons) {
    std::vector<std::string> notes{fmt::format(
        "Rates are for one thread while it reserves. Percentiles are per id, over groups of about {} reservations. "
        "A frame is contended if two threads were reserving at the same moment.",
        ids_per_sample)};
    std::uint64_t threads = 0;
    bool too_short = false;
    for (const Comparison& comparison : comparisons) {
        threads = std::max(threads, comparison.workload.remote_threads + 1);
        too_short = too_short || !is_long_enough_to_project(comparison.workload);
    }
    for (const auto& [name, run] : comparisons.front().runs) {
        if (!run.remote_waits || threads == 1) continue;
        notes.push_back(
            fmt::format("A remote caller of {} asks for its frame's ids at once, and its percentiles are "
                        "the whole wait. These frames do no other work; in a game the wait is up to a frame.",
                        name));
    }
    if (const unsigned cores = usable_cores(); threads > cores) {
        notes.push_back(
            fmt::format("Threads outnumber cores ({} on {}), so they take turns: there is less contention "
                        "than with a core each, and rates include time spent descheduled.",
                        threads, cores));
    }
    if (too_short) notes.emplace_back("Exhaustion is projected only from runs of at least 2 * lifetime + 20 frames.");
    return notes;
}

}  // namespace

Results compare_designs(const Plan<Workload>& plan, std::span<const Design> designs, const Announce& announce) {
    const bool all_recycle = std::ranges::all_of(designs, &Design::remote_recycles);
    double samples = 0;
    for (const Workload& workload : plan.workloads) {
        samples += static_cast<double>(designs.size()) * bytes_of_samples(workload);
        require_memory(samples + bytes_of_ids(workload, all_recycle),
                       "lower frames, lifetime, local_per_frame or remote_per_frame");
    }

    Results results{.title = "rsim reserve", .machine = describe_machine(), .workload = plan.settings};
    std::vector<Comparison> comparisons;
    for (std::size_t step = 0; step < plan.workloads.size(); ++step) {
        const bool swept = !plan.swept_key.empty();
        Comparison comparison{plan.workloads[step],
                              swept ? plan.swept_key + ' ' + format_cell(plan.swept_values[step]) : ""};
        for (const Design& design : designs) {
            announce(std::string(trim(design.name + ' ' + comparison.label)));
            comparison.runs.push_back({design.name, run_frames(design, comparison.workload)});
            std::vector<Figure> figures = figures_of(comparison.runs.back().run);
            if (swept) figures.insert(figures.begin(), {{plan.swept_key}, plan.swept_values[step]});
            figures.insert(figures.begin(), {{"allocator"}, design.name});
            add_row(results.runs, std::move(figures));
        }
        add_tables(results, comparison);
        add_failures(results, comparison);
        results.recommendation.push_back(recommend(comparison));
        comparisons.push_back(std::move(comparison));
    }
    announce("one thread alone");
    results.tables.push_back(solo_table(designs));
    results.charts = draw_charts(plan, comparisons);
    results.notes = notes_on(comparisons);
    return results;
}

}  // namespace reflectdiff::sim::reserve
