#include "ecs/sim/reserve/study.hpp"

#include <algorithm>
#include <limits>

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

Figure time_figure(std::string key, std::string title, const Samples& rounds) {
    return {{std::move(key), std::move(title), Unit::nanoseconds, Best::lowest}, rounds.median()};
}

void add_side(std::vector<Figure>& figures, const std::string& name, const Side& side, const SideRounds& rounds) {
    figures.insert(figures.end(),
                   {{{name + "_ids"}, side.ids},
                    {{name + "_per_second", name, Unit::per_second, Best::highest}, rounds.per_second.median()},
                    time_figure(name + "_p50_ns", "p50", rounds.p50),
                    time_figure(name + "_p99_ns", "p99", rounds.p99),
                    {{name + "_recycled", name + " recycled", Unit::share}, fraction_of(side.recycled, side.ids)}});
}

std::vector<Figure> figures_of(const Candidate& candidate, bool is_recommended) {
    const Run& run = candidate.run;
    Cell frame;
    Cell how;
    if (run.exhausted || run.projected_exhaustion) {
        frame = run.projected_exhaustion.value_or(run.frames);
        how = std::string(run.exhausted ? "reached" : "projected");
    }
    std::vector<Figure> figures{{{"duplicates"}, run.duplicates},
                                {{"leaks"}, run.leaks},
                                {{"exhausted"}, run.exhausted},
                                {{"exhaustion_frame", "runs out in frame"}, frame},
                                {{"exhaustion", "basis"}, how},
                                {{"indices_used", "indices used"}, run.usage.indices},
                                {{"bytes", "memory", Unit::bytes, Best::lowest}, run.usage.bytes},
                                {{"frames_run"}, run.frames},
                                {{"contended", "contended", Unit::share}, candidate.contended.median()}};
    add_side(figures, "local", run.local, candidate.local);
    add_side(figures, "remote", run.remote, candidate.remote);
    const Estimate cost = candidate.frame.estimate();
    figures.insert(figures.end(), {time_figure("spawn_ns", "spawn", candidate.spawn),
                                   time_figure("lookup_ns", "lookup", candidate.lookup),
                                   time_figure("free_ns", "free", candidate.free),
                                   time_figure("flush_ns", "flush", candidate.flush),
                                   time_figure("frame_ns", "all calls of a frame", candidate.frame),
                                   {{"frame_low_ns", "low", Unit::nanoseconds}, cost.low},
                                   {{"frame_high_ns", "high", Unit::nanoseconds}, cost.high},
                                   {{"rounds"}, std::uint64_t{candidate.frame.count()}},
                                   {{"recommended"}, is_recommended}});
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
        results.tables.push_back(results.runs.excerpt(comparison.titled(title), keys,
                                                      results.runs.rows.size() - comparison.candidates.size()));
    };
    add("Frames",
        {"allocator", "frame_ns", "frame_low_ns", "frame_high_ns", "rounds", "contended", "duplicates", "leaks"});
    add("Reserving", {"allocator", "local_per_second", "local_p50_ns", "local_p99_ns", "remote_per_second",
                      "remote_p50_ns", "remote_p99_ns"});
    add("Other costs", {"allocator", "spawn_ns", "lookup_ns", "free_ns", "flush_ns"});
    add("Id space",
        {"allocator", "local_recycled", "remote_recycled", "indices_used", "bytes", "exhaustion_frame", "exhaustion"});
}

void add_failures(Results& results, const Comparison& comparison) {
    for (const Candidate& candidate : comparison.candidates) {
        const Run& run = candidate.run;
        if (run.sound()) continue;
        results.failures.push_back(fmt::format("{}{}: {} handed out twice, {} lost, {} not recognised", candidate.name,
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
    std::vector<Conditions> conditions;
    std::uint64_t threads = 0;
    bool too_short = false;
    for (const Comparison& comparison : comparisons) {
        conditions.push_back(comparison.conditions);
        threads = std::max(threads, comparison.workload.remote_threads + 1);
        too_short = too_short || !is_long_enough_to_project(comparison.workload);
    }
    notes.insert(notes.begin(), describe_rounds(conditions));
    for (const Candidate& candidate : comparisons.front().candidates) {
        if (!candidate.run.remote_waits || threads == 1) continue;
        notes.push_back(
            fmt::format("A remote caller of {} asks for its frame's ids at once, and its percentiles are "
                        "the whole wait. These frames do no other work; in a game the wait is up to a frame.",
                        candidate.name));
    }
    if (const unsigned cores = usable_cores(); threads > cores) {
        notes.push_back(
            fmt::format("Threads outnumber cores ({} on {}), so remote callers share the cores that the owner leaves, "
                        "one after another. There is less contention than with a core each.",
                        threads, cores));
    }
    if (too_short) notes.emplace_back("Exhaustion is projected only from runs of at least 2 * lifetime + 20 frames.");
    return notes;
}

void play_rounds(Comparison& comparison, std::span<const Design> designs, const Pace& pace, const Announce& announce) {
    for (const Design& design : designs) comparison.candidates.push_back({design.name});
    const auto play = [&](std::size_t number, unsigned round) {
        Candidate& candidate = comparison.candidates[number];
        announce(comparison.titled(fmt::format("round {}: {}", round + 1, candidate.name)));
        candidate.add_round(run_frames(designs[number], comparison.workload));
        const bool suits = objection_to(candidate.run, comparison.workload).empty();
        return suits ? candidate.frame.last() : std::numeric_limits<double>::infinity();
    };
    comparison.conditions = take_turns(designs.size(), pace, comparison.workload.remote_threads + 1, play);
}

}  // namespace

Results compare_designs(const Plan<Workload>& plan, std::span<const Design> designs, const Pace& pace,
                        const Announce& announce) {
    const bool all_recycle = std::ranges::all_of(designs, &Design::remote_recycles);
    double samples = 0;
    for (const Workload& workload : plan.workloads) {
        samples += static_cast<double>(designs.size()) * bytes_of_samples(workload);
        require_memory(samples + bytes_of_samples(workload) + bytes_of_ids(workload, all_recycle),
                       "lower frames, lifetime, local_per_frame or remote_per_frame");
    }

    Results results{.title = "rsim reserve", .machine = describe_machine(), .workload = plan.settings};
    std::vector<Comparison> comparisons;
    std::vector<std::vector<std::string>> recommended;
    for (std::size_t step = 0; step < plan.workloads.size(); ++step) {
        const bool swept = !plan.swept_key.empty();
        Comparison comparison{plan.workloads[step],
                              swept ? plan.swept_key + ' ' + format_cell(plan.swept_values[step]) : ""};
        play_rounds(comparison, designs, pace, announce);
        const std::vector<const Candidate*> best = front_runners(comparison);
        recommended.emplace_back();
        for (const Candidate* candidate : best) recommended.back().push_back(candidate->name);
        for (const Candidate& candidate : comparison.candidates) {
            std::vector<Figure> figures = figures_of(candidate, std::ranges::count(best, &candidate) > 0);
            if (swept) figures.insert(figures.begin(), {{plan.swept_key}, plan.swept_values[step]});
            figures.insert(figures.begin(), {{"allocator"}, candidate.name});
            add_row(results.runs, std::move(figures));
        }
        add_tables(results, comparison);
        add_failures(results, comparison);
        results.recommendation.push_back(recommend(comparison));
        if (!best.empty()) warn_if_busy(results, comparison.conditions, best.front()->frame.estimate());
        comparisons.push_back(std::move(comparison));
    }
    results.recommended = common_names(recommended);
    announce("one thread alone");
    results.tables.push_back(solo_table(designs));
    results.charts = draw_charts(plan, comparisons);
    results.notes = notes_on(comparisons);
    return results;
}

}  // namespace reflectdiff::sim::reserve
