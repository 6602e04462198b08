#include <boost/test/unit_test.hpp>

#include "ecs/sim/reserve/findings.hpp"
#include "ecs/sim/reserve/ledger.hpp"
#include "ecs/sim/reserve/study.hpp"
#include "reflectdiff/allocators.hpp"

namespace reflectdiff::sim::reserve {

BOOST_AUTO_TEST_SUITE(reserve_frames)

using namespace allocators;

/// Runs `workload` on every design, and has `check` judge each run.
void check_each(const Workload& workload, const std::function<void(const Design&, const Run&)>& check) {
    for (const Design& design : native_designs()) {
        BOOST_TEST_CONTEXT(design.name) {
            const Run run = run_frames(design, workload);
            BOOST_TEST(run.sound());
            check(design, run);
        }
    }
}

BOOST_AUTO_TEST_CASE(steady_loading_in_14_bits_exhausts_two_sided_alone) {
    check_each({.id_bits = 14, .frames = 120, .lookups_per_frame = 50}, [](const Design& design, const Run& run) {
        BOOST_TEST(!run.projected_exhaustion);
        BOOST_TEST(run.exhausted == (design.name == "two-sided"));
        // The owner takes 1,100 indices before its first recycled one; 200 a frame then need 77 frames for the rest.
        BOOST_TEST(run.frames == (run.exhausted ? 77U : 120U));
        BOOST_TEST((run.exhausted ? run.usage.indices == 16'384 : run.usage.indices < 5000));
        BOOST_TEST((run.exhausted ? run.remote.recycled == 0 : run.remote.recycled > run.remote.ids * 8 / 10));
    });
}

BOOST_AUTO_TEST_CASE(the_projected_frame_is_the_one_that_a_longer_run_reaches) {
    check_each({.id_bits = 14, .frames = 40, .lookups_per_frame = 0}, [](const Design& design, const Run& run) {
        BOOST_TEST(!run.exhausted);
        BOOST_TEST(run.projected_exhaustion.value_or(0) == (design.name == "two-sided" ? 77U : 0U));
    });
}

BOOST_AUTO_TEST_CASE(a_population_that_is_still_growing_is_not_projected) {
    check_each({.frames = 12, .lifetime = 50},
               [](const Design&, const Run& run) { BOOST_TEST(!run.projected_exhaustion); });
}

BOOST_AUTO_TEST_CASE(a_space_too_small_for_one_frame_ends_every_run_cleanly) {
    check_each({.id_bits = 4}, [](const Design&, const Run& run) {
        BOOST_TEST(run.exhausted);
        BOOST_TEST(run.frames == 1U);
        BOOST_TEST(run.local.ids + run.remote.ids == 16U);
    });
}

BOOST_AUTO_TEST_CASE(every_reservation_is_made_whatever_the_call_size) {
    for (const std::uint64_t per_call : {1U, 7U, 1000U}) {
        const Workload workload{.frames = 8,
                                .local_per_frame = 75,
                                .remote_threads = 3,
                                .remote_per_frame = 33,
                                .lifetime = 1,
                                .lookups_per_frame = 20,
                                .ids_per_call = per_call};
        check_each(workload, [](const Design&, const Run& run) {
            BOOST_TEST(run.local.ids == 8U * 75);
            BOOST_TEST(run.remote.ids == 8U * 3 * 33);
        });
    }
}

BOOST_AUTO_TEST_CASE(a_long_run_keeps_a_short_history_that_spans_it) {
    const Run run = run_frames(native_designs().front(),
                               {.frames = 2001, .local_per_frame = 1, .remote_threads = 0, .lookups_per_frame = 0});
    BOOST_TEST(run.indices_by_frame.size() == 251U);
    BOOST_TEST(run.indices_by_frame.front().x == 1);
    BOOST_TEST(run.indices_by_frame.back().x == 2001);
    BOOST_TEST(run.indices_by_frame.back().y == 11);
}

BOOST_AUTO_TEST_CASE(the_ledger_counts_duplicates_and_leaks) {
    Ledger ledger{IdSpace()};
    BOOST_TEST(ledger.admit(std::vector<Entity>{{0, 1}, {1, 1}, {2, 1}, {UINT32_MAX, 2}}) == 0U);
    ledger.release(std::vector<Entity>{{0, 1}, {1, 1}, {2, 1}});
    BOOST_TEST(ledger.admit(std::vector<Entity>{{0, 2}}) == 1U);
    BOOST_TEST(ledger.duplicates() == 0U);
    ledger.admit(std::vector<Entity>{{1, 1}, {UINT32_MAX, 3}});
    BOOST_TEST(ledger.duplicates() == 2U);
    BOOST_TEST(ledger.count_leaks({}, 4) == 1U);
}

/// Loses the last id of each call, and gives the first one again in its place.
struct Stutterer : DriverOf<AtomicAllocator> {
    using DriverOf::DriverOf;

    Bulk reserve(std::span<Entity> out, std::size_t per_call) override {
        const Bulk filled = DriverOf::reserve(out, per_call);
        out.back() = out.front();
        return filled;
    }
};

BOOST_AUTO_TEST_CASE(a_faulty_allocator_is_reported_as_a_failure) {
    const Design faulty{"faulty", true,
                        [](IdSpace space) -> std::unique_ptr<Driver> { return std::make_unique<Stutterer>(space); }};
    const Plan<Workload> plan{.workloads = {{.frames = 3, .local_per_frame = 10, .remote_threads = 0}}};
    const Results results = compare_designs(plan, {&faulty, 1}, {.rounds = 2}, [](const std::string&) {});
    BOOST_TEST(results.failures.at(0) == "faulty: 3 ids handed out twice, 3 lost, 3 not recognised");
    BOOST_TEST(results.recommendation.at(0) == "Not suitable: faulty failed its checks.");
    BOOST_TEST(results.recommended.empty());
}

BOOST_AUTO_TEST_CASE(two_sided_is_not_recommended_after_a_run_too_short_to_project) {
    const Workload workload{.frames = 2};
    const Comparison comparison{workload, "", {{"two-sided", run_frames(native_designs().at(1), workload)}}};
    BOOST_TEST(recommend(comparison) == "Not suitable: two-sided never recycles for remote callers.");
}

Candidate costing(std::string name, double frame_ns, Run run = {}) {
    return {.name = std::move(name), .run = std::move(run), .frame = {frame_ns}, .contended = {1}};
}

BOOST_AUTO_TEST_CASE(a_round_that_fails_is_the_one_that_is_kept) {
    Candidate candidate;
    for (const std::uint64_t leaks : {0U, 4U, 0U}) candidate.add_round({.frames = 1, .frame = {10}, .leaks = leaks});
    BOOST_TEST(candidate.run.leaks == 4U);
    BOOST_TEST(candidate.frame.count() == 3U);
}

BOOST_AUTO_TEST_CASE(the_advice_says_when_the_threads_did_not_contend) {
    Comparison comparison{.candidates = {costing("a", 100)}};
    BOOST_TEST(recommend(comparison) == "This design suits the workload.");
    comparison.candidates[0].contended = {0.9, 0.2, 0.1};
    BOOST_TEST(recommend(comparison) ==
               "This design suits the workload. The threads could not contend: two were reserving at once in only 20% "
               "of the frames. That takes two idle cores, and enough reservations in a frame.");
    comparison.workload.remote_threads = 0;
    BOOST_TEST(recommend(comparison) == "This design suits the workload.");
}

BOOST_AUTO_TEST_CASE(the_recommendation_follows_the_figures) {
    Comparison comparison{.candidates = {costing("a", 100, {.remote_waits = true}),
                                         costing("b", 200, {.projected_exhaustion = 432'000}), costing("c", 2000),
                                         costing("d", 1000)}};
    BOOST_TEST(recommend(comparison) ==
               "Use d: its calls take 1.00 µs a frame, on all threads together. Next is c with 2.00 µs. Not suitable: "
               "a makes remote callers wait for the frame to end; b is projected to run out of ids in frame 432,000 "
               "(2 hours at 60 frames a second).");

    comparison.workload.remote_threads = 0;
    comparison.candidates[1] = costing("b", 105);
    BOOST_TEST(recommend(comparison) ==
               "Use a: its calls take 100 ns a frame, on all threads together. Too close to call: b with 105 ns.");
    BOOST_TEST(front_runners(comparison).size() == 2U);

    comparison.workload.id_bits = 10;
    BOOST_TEST(recommend(comparison) ==
               "No design can hold 1,100 live ids in 10 bits. Raise id_bits, or shorten lifetime.");
    BOOST_TEST(front_runners(comparison).empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::sim::reserve
