#include "ecs/sim/report/delta_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/machine.hpp"

namespace reflectdiff::sim::delta {
namespace {

struct Field {
    Column column;
    std::function<Cell(const Run&)> cell;
};

std::vector<Field> run_fields(const std::vector<std::string>& recommended) {
    const auto time = [](const char* key, const char* title, Samples Run::* member, Best best = Best::lowest) {
        return Field{{key, title, Unit::nanoseconds, best},
                     [member](const Run& run) { return (run.*member).median(); }};
    };
    return {
        {{"storage"}, &Run::storage},
        {{"strategy"}, &Run::strategy},
        {{"checksum"}, [](const Run& run) { return to_hex(run.checksum); }},
        {{"verified"}, [](const Run& run) { return !run.mismatch; }},
        time("ns_per_tick", "mean", &Run::tick),
        time("tick_p50_ns", "p50", &Run::tick_p50),
        time("tick_p99_ns", "p99", &Run::tick_p99),
        time("write_ns", "write", &Run::write),
        time("read_ns", "read", &Run::read),
        time("iterate_ns", "iterate", &Run::iterate),
        time("snapshot_ns", "snapshot", &Run::snapshot),
        time("restore_ns", "restore", &Run::restore),
        time("commit_ns", "commit", &Run::commit),
        time("waiting_ns", "waiting", &Run::waiting, Best::none),
        {{"redirected_writes", "redirected"}, &Run::redirected_writes},
        {{"peak_bytes", "peak memory", Unit::bytes, Best::lowest}, &Run::peak_bytes},
        {{"tick_low_ns", "low", Unit::nanoseconds}, [](const Run& run) { return run.tick.estimate().low; }},
        {{"tick_high_ns", "high", Unit::nanoseconds}, [](const Run& run) { return run.tick.estimate().high; }},
        {{"rounds"}, [](const Run& run) { return std::uint64_t{run.tick.count()}; }},
        {{"recommended"}, [recommended](const Run& run) { return std::ranges::count(recommended, run.storage) > 0; }}};
}

/// `recommended` has the names for each workload.
Table tabulate_runs(const Study& study, const std::vector<std::vector<std::string>>& recommended) {
    const bool swept = !study.plan.swept_key.empty();
    Table table;
    if (swept) table.columns.push_back({study.plan.swept_key});
    for (const Field& field : run_fields({})) table.columns.push_back(field.column);
    for (std::size_t index = 0; index < study.runs.size(); ++index) {
        const std::vector<Field> fields = run_fields(recommended[index]);
        for (const Run& run : study.runs[index]) {
            std::vector<Cell>& row = table.rows.emplace_back();
            if (swept) row.push_back(study.plan.swept_values[index]);
            for (const Field& field : fields) row.push_back(field.cell(run));
        }
    }
    return table;
}

/// A row for each storage and a column for each value of the sweep.
Table tabulate_sweep(const Study& study) {
    Table table{.title = fmt::format("Mean tick by {}, under each storage's best strategy", study.plan.swept_key),
                .columns = {{"storage"}}};
    for (const Cell& value : study.plan.swept_values) {
        table.columns.push_back({format_cell(value), {}, Unit::nanoseconds, Best::lowest});
    }
    for (const Run& run : study.runs.front()) {
        if (!table.rows.empty() && table.rows.back().front() == Cell(run.storage)) continue;
        std::vector<Cell>& row = table.rows.emplace_back(1, run.storage);
        for (const auto& runs : study.runs) {
            const std::vector<Run> best = ranking(runs);
            row.emplace_back(std::ranges::find(best, run.storage, &Run::storage)->tick.median());
        }
    }
    return table;
}

std::vector<Table> tables_for_people(const Study& study, const Table& runs) {
    std::vector<Table> tables;
    const std::size_t count = study.runs.front().size();
    for (std::size_t index = 0; index < study.runs.size(); ++index) {
        const std::string at = study.plan.swept_key.empty() ? "" : " at " + swept_label(study, index);
        tables.push_back(runs.excerpt("Ticks" + at,
                                      {"storage", "strategy", "ns_per_tick", "tick_low_ns", "tick_high_ns", "rounds",
                                       "tick_p99_ns", "peak_bytes", "checksum"},
                                      index * count, count));
        std::vector<std::string> keys{"storage",    "strategy",    "write_ns",  "read_ns",
                                      "iterate_ns", "snapshot_ns", "restore_ns"};
        if (study.plan.workloads[index].scenario == Scenario::lookahead) keys.emplace_back("commit_ns");
        keys.insert(keys.end(), {"waiting_ns", "redirected_writes"});
        tables.push_back(runs.excerpt("Operations" + at, keys, index * count, count));
    }
    if (study.runs.size() > 1) tables.push_back(tabulate_sweep(study));
    return tables;
}

void add_mismatches(std::vector<std::string>& failures, const Study& study) {
    for (std::size_t index = 0; index < study.runs.size(); ++index) {
        for (const Run& run : study.runs[index]) {
            if (!run.mismatch) continue;
            const bool at_the_end = *run.mismatch == study.plan.workloads[index].ticks;
            failures.push_back(
                fmt::format("{} under {}{} differs from full copies {}", run.storage, run.strategy,
                            study.plan.swept_key.empty() ? "" : " at " + swept_label(study, index),
                            at_the_end ? "after the last tick" : fmt::format("in tick {}", *run.mismatch + 1)));
        }
    }
}

std::string describe_recording(const Recording& recording) {
    std::array<double, 3> counts{};
    const std::size_t forward = recording.steps.size() / 2;
    for (const Writes& step : std::span(recording.steps).first(forward)) {
        for (const Write& write : step) counts.at(static_cast<std::size_t>(write.change)) += 1;
    }
    const auto mean = [&](storage::Change change) {
        return format_figure(counts.at(static_cast<std::size_t>(change)) / static_cast<double>(forward), Unit::plain);
    };
    std::string where = recording.paths.front() == "." ? "the root" : abbreviate(recording.paths.front(), 100);
    if (recording.paths.size() > 1) where += " and " + count_of(recording.paths.size() - 1, "other place");
    return fmt::format(
        "Replayed {} snapshots, forwards and backwards in turn. The first has {} at {}; a step modifies {}, spawns {} "
        "and despawns {} on average.",
        with_commas(recording.snapshots), count_of(recording.initial.size(), "entity", "entities"), where,
        mean(storage::Change::modification), mean(storage::Change::insertion), mean(storage::Change::removal));
}

}  // namespace

std::string swept_label(const Study& study, std::size_t index) {
    if (study.plan.swept_key.empty()) return {};
    return fmt::format("{} {}", study.plan.swept_key, format_cell(study.plan.swept_values[index]));
}

Results describe(const Study& study, const Recording* recording, const std::optional<Study>& survey) {
    const std::vector<Workload>& workloads = study.plan.workloads;
    Results results{.title = "rsim delta", .machine = describe_machine(), .workload = study.plan.settings};
    if (study.plan.swept_key != "scenario") results.title += ": " + name_of(workloads.front().scenario);
    add_mismatches(results.failures, study);
    if (survey) add_mismatches(results.failures, *survey);
    std::vector<std::vector<std::string>> recommended(workloads.size());
    for (std::size_t index = 0; index < workloads.size() && results.failures.empty(); ++index) {
        for (const Run& run : front_runners(study.runs[index])) recommended[index].push_back(run.storage);
    }
    results.recommended = common_names(recommended);
    results.runs = tabulate_runs(study, recommended);
    results.tables = tables_for_people(study, results.runs);

    if (survey && survey->runs.size() > 1) {
        results.charts = chart(*survey);
        results.charts.resize(2);
        results.charts.front().caption +=
            fmt::format(" From brief runs of {} under {}; --sweep measures in full.",
                        count_of(survey->plan.workloads.front().ticks, "tick"), survey->runs.front().front().strategy);
    }
    for (Chart& own : chart(study)) results.charts.push_back(std::move(own));

    if (recording) {
        results.notes.push_back(describe_recording(*recording));
        if (std::ranges::all_of(recording->steps, &Writes::empty)) {
            results.notes.emplace_back(
                "No entity changes in these snapshots, so the figures are those of an idle world.");
        }
    }
    results.notes.push_back(describe_rounds(study.conditions));
    results.notes.emplace_back(
        "Write, read and iterate are for one entity, waiting for one tick, and redirected writes for the whole run.");
    if (const auto threads = std::ranges::max(workloads, {}, &Workload::threads).threads; threads > usable_cores()) {
        results.notes.push_back(
            fmt::format("{} threads outnumber the {} here, so the times include waiting for a core.", threads,
                        count_of(usable_cores(), "core")));
    }
    if (results.failures.empty()) {
        results.notes.emplace_back("In every tick of every run, the readers saw exactly what full copies give.");
        results.recommendation = recommend(study);
        for (std::size_t index = 0; index < workloads.size(); ++index) {
            warn_if_busy(results, study.conditions[index], ranking(study.runs[index]).front().tick.estimate());
        }
    }
    return results;
}

}  // namespace reflectdiff::sim::delta
