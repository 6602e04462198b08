#include <set>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "ecs/sim/report/delta_report.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(sim_delta)

using namespace sim::delta;

constexpr std::array scenarios{Scenario::rollback, Scenario::discrete_event, Scenario::lookahead};

Workload busy(Scenario scenario) {
    return {.scenario = scenario,
            .entities = 300,
            .ticks = 30,
            .churn = 0.1,
            .versions = 5,
            .skew = 0.3,
            .spawns = 4,
            .despawns = 3,
            .iterate_every = 7,
            .rollback_every = 4,
            .threads = 3};
}

Experiment hash_alone() {
    return {.contenders = {all_contenders()[1]}, .strategies = {all_strategies().back()}};
}

Hash checksum_of(const Workload& workload) {
    const Run run = measure(workload, hash_alone()).runs.front();
    BOOST_TEST(!run.mismatch);
    return run.checksum;
}

BOOST_AUTO_TEST_CASE(all_storages_and_strategies_give_one_checksum_and_another_seed_gives_another) {
    std::set<Hash> checksums;
    for (const Scenario scenario : scenarios) {
        Workload workload = busy(scenario);
        const std::vector<Run> runs = measure(workload, {}).runs;
        BOOST_TEST(runs.size() == 12U);
        for (const Run& run : runs) {
            BOOST_TEST(!run.mismatch, run.storage << " under " << run.strategy);
            BOOST_TEST(run.checksum == runs.front().checksum);
        }
        workload.seed = 2;
        checksums.insert({runs.front().checksum, checksum_of(workload)});
    }
    BOOST_TEST(checksums.size() == 6U);
}

BOOST_AUTO_TEST_CASE(order_threads_and_component_size_change_no_result) {
    for (const Scenario scenario : scenarios) {
        Workload workload = busy(scenario);
        const Hash expected = checksum_of(workload);
        for (const std::uint64_t bytes : component_sizes) {
            workload.component_bytes = bytes;
            workload.order = workload.order == Order::ascending ? Order::descending : Order::ascending;
            workload.threads = workload.threads % 4 + 1;
            BOOST_TEST(checksum_of(workload) == expected);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_world_that_empties_or_has_one_version_still_agrees) {
    for (const Scenario scenario : scenarios) {
        const Workload workload{.scenario = scenario,
                                .entities = 5,
                                .ticks = 9,
                                .churn = 1,
                                .versions = 1,
                                .despawns = 1,
                                .rollback_every = 1};
        for (const Run& run : measure(workload, {}).runs) BOOST_TEST(!run.mismatch);
    }
}

/// Full copies, but with a fault: one of them is not taken.
class ForgetfulWorld final : public World {
public:
    void add_versions(std::size_t count) override { sound_->add_versions(count); }
    Hash write(Version to, std::span<const Write> writes, Hash salt) override {
        return sound_->write(to, writes, salt);
    }
    Hash evolve(Version past, std::span<const Write> all, Hash salt) override {
        return sound_->evolve(past, all, salt);
    }
    Hash read(Version source, std::span<const Entity> entities) const override {
        return sound_->read(source, entities);
    }
    Scan scan(Version source) const override { return sound_->scan(source); }
    void restore(Version source) override { sound_->restore(source); }
    Hash commit(Version source, Version target) override { return sound_->commit(source, target); }
    storage::Claim claim(Version version, bool for_writing) override { return sound_->claim(version, for_writing); }
    void fork(Version parent, Version child) override {
        if (++forks_ != 3) sound_->fork(parent, child);
    }

private:
    std::unique_ptr<World> sound_ = make_reference_world();
    int forks_ = 0;
};

BOOST_AUTO_TEST_CASE(a_faulty_storage_is_named_with_its_first_wrong_tick_and_nothing_is_recommended) {
    Experiment experiment = hash_alone();
    experiment.contenders.push_back({"forgetful", [](auto, auto) { return std::make_unique<ForgetfulWorld>(); }});
    const Workload workload{.entities = 100, .ticks = 10, .churn = 0.5, .versions = 2};
    const sim::Results results = describe(carry_out({.workloads = {workload}}, experiment), nullptr);
    BOOST_TEST(join(results.failures, "\n") == "forgetful under auto differs from full copies in tick 4");
    BOOST_TEST(results.recommendation.empty());
    BOOST_TEST(results.recommended.empty());
}

BOOST_AUTO_TEST_CASE(the_memory_estimate_covers_what_the_storages_take) {
    for (const Scenario scenario : scenarios) {
        for (const double churn : {0.001, 1.0}) {
            const Workload workload{.scenario = scenario, .entities = 1000, .ticks = 10, .churn = churn, .versions = 4};
            const Experiment experiment{.strategies = {all_strategies()[1]}};
            for (const Run& run : measure(workload, experiment).runs) {
                BOOST_TEST(static_cast<double>(run.peak_bytes) < bytes_needed(workload, experiment));
            }
        }
    }
}

Run timed_run(const std::string& storage, double tick, std::uint64_t peak_bytes = 1024) {
    return {.storage = storage, .strategy = "auto", .tick = {tick}, .tick_p99 = {tick}, .peak_bytes = peak_bytes};
}

BOOST_AUTO_TEST_CASE(the_recommendation_follows_the_figures) {
    const Study study{
        .runs = {{timed_run("copy", 800, 8192), timed_run("hash", 105, 1024), timed_run("tree", 100, 2048)}}};
    BOOST_TEST(join(recommend(study), "\n") ==
               "Use tree with the auto strategy: a tick takes 100 ns in 2.00 KiB, which is 8.00x the speed of copy in "
               "25.0% of "
               "its memory. Too close to call: hash at 105 ns. If memory is short, hash needs 1.00 KiB.");
}

BOOST_AUTO_TEST_CASE(the_set_has_every_storage_whose_interval_meets_the_best_one) {
    const auto in_rounds = [](const char* storage, const char* strategy, const sim::Samples& ticks) {
        return Run{.storage = storage, .strategy = strategy, .tick = ticks};
    };
    const Study study{
        {.workloads = {{}}},
        {{in_rounds("copy", "auto", {121, 122, 123, 124, 125}), in_rounds("hash", "auto", {119, 140, 150, 160, 170}),
          in_rounds("tree", "auto", {300, 300, 300, 300, 300}),
          in_rounds("tree", "redirect", {90, 95, 100, 110, 120})}},
        {{.rounds = 5}}};
    const sim::Results results = describe(study, nullptr);
    BOOST_TEST(join(results.recommended, " ") == "tree hash");
    BOOST_TEST(
        results.recommendation.at(0) ==
        "Use tree with the redirect strategy: a tick takes 100 ns (90.0 ns to 120 ns) in 0 B. Too close to call: "
        "hash at 150 ns (119 ns to 170 ns).");
}

BOOST_AUTO_TEST_CASE(a_sweep_recommends_what_is_among_the_best_at_every_value) {
    Study study{{.workloads = {{}, {}}, .swept_key = "churn", .swept_values = {0.1, 0.2}},
                {{timed_run("copy", 100), timed_run("hash", 105)}, {timed_run("copy", 200), timed_run("hash", 100)}},
                {{.rounds = 1}, {.rounds = 1}}};
    BOOST_TEST(join(describe(study, nullptr).recommended, " ") == "hash");
    study.runs[0][1] = timed_run("hash", 200);
    BOOST_TEST(describe(study, nullptr).recommended.empty());
}

BOOST_AUTO_TEST_CASE(a_storage_that_goes_wrong_in_one_round_only_is_named) {
    int made = 0;
    const auto make = [&](auto, auto) {
        return ++made == 2 ? std::make_unique<ForgetfulWorld>() : make_reference_world();
    };
    const Experiment experiment{
        .contenders = {{"flaky", make}}, .strategies = {all_strategies().back()}, .pace = {.rounds = 3}};
    const Run run = measure({.entities = 100, .ticks = 10, .churn = 0.5, .versions = 2}, experiment).runs.at(0);
    BOOST_TEST(run.tick.count() == 3U);
    BOOST_TEST(run.mismatch.value_or(0) == 3U);
}

BOOST_AUTO_TEST_CASE(a_storage_that_leads_only_between_two_swept_values_is_found) {
    const Study study{{.swept_key = "churn", .swept_values = {1.0, 0.0001}},
                      {{timed_run("copy", 1e3), timed_run("hash", 1e5), timed_run("tree", 1e4 / 3)},
                       {timed_run("copy", 1e3), timed_run("hash", 1e1), timed_run("tree", 1e2 / 3)}}};
    BOOST_TEST(recommend(study).back() ==
               "As churn rises, the lead passes from hash to tree near 0.0011, then from tree to copy near 0.09 "
               "(interpolated).");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
