#include "ecs/sim/delta/run.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/delta/scenarios.hpp"
#include "ecs/sim/machine.hpp"
#include "ecs/sim/meter.hpp"

namespace reflectdiff::sim::delta {
namespace {

using storage::Layout;
using storage::Strategy;

/// Reads every version whole, before and after a restore, so that no wrong value can go unseen.
void take_last_look(Probe& probe, const Workload& workload) {
    for (Version version = live; version <= workload.versions; ++version) probe.scan(version);
    probe.restore(1 + workload.ticks % workload.versions);
    probe.scan(live);
}

storage::Dispatcher start_dispatcher(Strategy strategy, const Workload& workload) try {
    return {strategy, static_cast<unsigned>(workload.threads)};
} catch (const std::system_error& error) {
    throw Error(fmt::format("cannot start {} threads: {}", workload.threads, error.what()), "lower threads");
}

/// Adds a round to `run`, and returns what was seen in each tick and in the last look.
std::vector<Hash> play_through(Run& run, World& world, Meter& meter, const Workload& workload,
                               const Recording* recording, storage::Dispatcher dispatcher) {
    Script script(workload, recording);
    world.write(live, script.populate(), workload.seed);
    world.add_versions(workload.versions);
    meter.reset_peak();
    Probe probe(world);
    const std::unique_ptr<Game> game = make_game({workload, script, probe, dispatcher});

    std::vector<Hash> seen;
    Samples ticks;
    double waiting = 0;
    std::uint64_t redirected_writes = 0;
    for (std::uint64_t tick = 0; tick < workload.ticks; ++tick) {
        game->prepare(tick);
        const Stopwatch watch;
        const storage::RunCosts costs = game->play();
        ticks.add(watch.elapsed());
        seen.push_back(probe.take_seen());
        probe.costs.write.add(static_cast<double>(costs.flushing.count()), 0);
        waiting += static_cast<double>(costs.waiting.count());
        redirected_writes += costs.redirected_writes;
    }
    const std::size_t peak_bytes = meter.peak();
    take_last_look(probe, workload);
    seen.push_back(probe.take_seen());

    if (run.tick.count() == 0) {
        for (const Hash hash : seen) run.checksum = combine(run.checksum, hash);
        run.redirected_writes = redirected_writes;
        run.peak_bytes = peak_bytes;
    }
    run.tick.add(ticks.mean());
    run.tick_p50.add(ticks.percentile(50));
    run.tick_p99.add(ticks.percentile(99));
    run.write.add(probe.costs.write.each());
    run.read.add(probe.costs.read.each());
    run.iterate.add(probe.costs.iterate.each());
    run.snapshot.add(probe.costs.snapshot.each());
    run.restore.add(probe.costs.restore.each());
    run.commit.add(probe.costs.commit.each());
    run.waiting.add(waiting / static_cast<double>(workload.ticks));
    return seen;
}

double indices_needed(const Workload& workload, const Recording* recording) {
    if (recording) return static_cast<double>(recording->indices);
    const auto spawns = static_cast<double>(workload.spawns);
    const double growth = std::max(0.0, spawns - static_cast<double>(workload.despawns));
    return std::max(static_cast<double>(workload.entities), spawns) + growth * static_cast<double>(workload.ticks);
}

double most_writes_in_a_tick(const Workload& workload, const Recording* recording) {
    if (recording) return static_cast<double>(std::ranges::max(recording->steps, {}, &Writes::size).size());
    const double despawns = std::min(static_cast<double>(workload.despawns), indices_needed(workload, recording));
    return static_cast<double>(workload.modifications() + workload.spawns) + despawns;
}

}  // namespace

std::vector<Contender> all_contenders() {
    return {{std::string(baseline), make_world<Layout::copy>},
            {"hash", make_world<Layout::hash>},
            {"tree", make_world<Layout::tree>},
            {"paged", make_world<Layout::paged>}};
}

std::vector<NamedStrategy> all_strategies() {
    return {{"serialize", Strategy::serialize}, {"redirect", Strategy::redirect}, {"auto", Strategy::automatic}};
}

Comparison measure(const Workload& workload, const Experiment& experiment) {
    experiment.on_stage("full copies, to check against");
    Meter meter;
    Run reference;
    const std::vector<Hash> expected = play_through(reference, *make_reference_world(), meter, workload,
                                                    experiment.recording, {Strategy::serialize, 1});
    std::vector<Run> runs;
    for (const Contender& contender : experiment.contenders) {
        for (const NamedStrategy& strategy : experiment.strategies) runs.push_back({contender.name, strategy.name});
    }
    const auto play = [&](std::size_t number, unsigned round) {
        Run& run = runs[number];
        experiment.on_stage(fmt::format("round {}: {}, {}", round + 1, run.storage, run.strategy));
        const Contender& contender = experiment.contenders[number / experiment.strategies.size()];
        const Strategy strategy = experiment.strategies[number % experiment.strategies.size()].strategy;
        const std::vector<Hash> seen =
            play_through(run, *contender.make(workload.component_bytes, &meter), meter, workload, experiment.recording,
                         start_dispatcher(strategy, workload));
        if (seen != expected && !run.mismatch) run.mismatch = std::ranges::mismatch(seen, expected).in1 - seen.begin();
        return run.tick.last();
    };
    const Conditions conditions = take_turns(runs.size(), experiment.pace, workload.threads, play);
    return {std::move(runs), conditions};
}

double bytes_needed(const Workload& workload, const Experiment& experiment) {
    constexpr double slot_overhead = 8;
    constexpr double reference_slot = 16;
    constexpr double most_copied_by_a_write = 8192;
    constexpr double slack = 1.25;
    const double indices = indices_needed(workload, experiment.recording);
    const double writes = most_writes_in_a_tick(workload, experiment.recording);
    const auto versions = static_cast<double>(workload.versions);
    const double slot = static_cast<double>(workload.component_bytes) + slot_overhead;
    const auto takes_part = [&](std::string_view name) {
        return std::ranges::count(experiment.contenders, name, &Contender::name) > 0;
    };

    // A version costs at most a full copy. Sharing makes it less when few entities are written, and a hash table of
    // changes, which grows by doubling, makes it more when many are.
    const double whole = indices * slot;
    double version =
        takes_part(baseline) ? whole : std::min(whole, 2 * writes * std::max(most_copied_by_a_write, 16 * slot));
    if (takes_part("hash")) version = std::max(version, 2 * std::min(indices, versions * writes) * (slot + 20));
    const double logs_and_buffers = (4 * versions + 2) * writes * (slot + 20);
    const double storages = std::max(whole + versions * version, (versions + 1) * indices * reference_slot);

    const double reads = workload.reads ? static_cast<double>(*workload.reads) : writes;
    const double readers = workload.scenario == Scenario::lookahead ? versions + 1 : 2;
    const double script = indices * (sizeof(Write) + 2 * sizeof(Entity)) + (versions + 2) * writes * sizeof(Write) +
                          readers * reads * sizeof(Entity) + static_cast<double>(workload.ticks) * 6 * sizeof(Hash);
    return slack * (storages + logs_and_buffers + script);
}

void require_room(const Workload& workload, const Experiment& experiment) {
    require_memory(bytes_needed(workload, experiment),
                   "lower entities, versions, component_bytes, churn, spawns or reads");
    if (indices_needed(workload, experiment.recording) >= UINT32_MAX) {
        throw Error(fmt::format("this workload spawns more than the {} entities that can live at once",
                                with_commas(UINT32_MAX)),
                    "lower spawns or ticks, or raise despawns");
    }
}

}  // namespace reflectdiff::sim::delta
