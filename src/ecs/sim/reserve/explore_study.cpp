#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/reserve/explore/explorer.hpp"
#include "ecs/sim/reserve/study.hpp"

namespace reflectdiff::sim::reserve {
namespace {

std::string tell_failure(const Design& design, const Scenario& scenario, const Exploration& found) {
    std::string text = fmt::format("{}, scenario {}: {}\n", design.name, scenario.name, found.fault);
    for (std::size_t step = 0; step < found.steps.size(); ++step) {
        text += fmt::format("{:>4}  {}\n", step + 1, found.steps[step]);
    }
    return text;
}

}  // namespace

Results explore_designs(std::span<const Design> designs, std::optional<Hazard> planted, const Announce& announce) {
    Results results{.title = "rsim reserve --explore"};
    if (planted) results.workload.push_back({"plant", hazard_names()[static_cast<std::size_t>(*planted)]});
    results.runs.columns = {{"allocator"}, {"scenario"}, {"schedules"}, {"outcomes"}, {"passed"}, {"fault"}};

    const std::vector<Scenario> all = scenarios();
    Table counts{.title = "Schedules run", .columns = {{"scenario"}}};
    Table legend{.title = "Scenarios", .columns = {{"scenario"}, {"what happens"}}};
    for (const Scenario& scenario : all) {
        counts.rows.push_back({scenario.name});
        legend.rows.push_back({scenario.name, scenario.summary});
    }

    std::uint64_t total = 0;
    for (const Design& design : designs) {
        counts.columns.push_back({design.name});
        bool told = false;
        for (std::size_t row = 0; row < all.size(); ++row) {
            announce(fmt::format("exploring {}: {}", design.name, all[row].name));
            const Exploration found = explore(design, all[row]);
            const bool passed = found.fault.empty();
            total += found.schedules;
            results.runs.rows.push_back({design.name, all[row].name, found.schedules,
                                         std::uint64_t{found.outcomes.size()}, passed,
                                         passed ? Cell() : Cell(found.fault)});
            counts.rows[row].push_back(passed ? Cell(found.schedules) : Cell(std::string("FAILED")));
            if (passed || told) continue;
            results.failures.push_back(tell_failure(design, all[row], found));
            told = true;
        }
    }

    results.tables = {std::move(legend), std::move(counts)};
    results.notes = {
        results.failures.empty()
            ? fmt::format("All {} passed: no id came twice, none was lost, and no thread waited for ever.",
                          count_of(total, "schedule"))
            : "Each allocator's first failing schedule is shown, without the steps on what only one thread touches.",
        "Schedules that differ only in the order of steps that cannot affect each other count as one.",
        "This covers interleavings, not weak memory orders: every atomic operation acts as sequentially consistent."};
    return results;
}

}  // namespace reflectdiff::sim::reserve
