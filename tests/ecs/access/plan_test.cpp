#include "ecs/access/plan.hpp"

#include <boost/test/unit_test.hpp>

#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(plans)

/// `a b | c` for two batches.
std::string batches_of(const std::string& yaml) {
    const Checked checked(yaml);
    const Schedule& schedule = checked.manifest.schedules[0];
    std::vector<std::string> batches;
    for (const NodeList& batch : make_plan(checked.analysis, schedule).hypothetical.batches) {
        std::vector<std::string> names;
        for (const std::size_t step : batch)
            names.push_back(schedule.is_system(step) ? schedule.systems[step].name : "sync");
        batches.push_back(join(names, " "));
    }
    return join(batches, " | ");
}

BOOST_AUTO_TEST_CASE(systems_overlap_unless_they_conflict_or_are_ordered) {
    BOOST_TEST(
        batches_of("systems: [{name: a, writes: A}, {name: b, reads: A}, {name: c, reads: B}, {name: d, after: b}]") ==
        "a c | b | d");
}

BOOST_AUTO_TEST_CASE(an_exemption_does_not_unlock_anything) {
    BOOST_TEST(
        batches_of("systems: [{name: a, writes: A, ambiguous_with: b}, {name: b, reads: A}]\nallow_ambiguous: A") ==
        "a | b");
}

BOOST_AUTO_TEST_CASE(exclusive_systems_and_sync_points_run_alone) {
    BOOST_TEST(batches_of("systems: [{name: a, deferred: true}, {name: x, exclusive: true}, {name: b, after: a}, c]") ==
               "a c | x | sync | b");
}

BOOST_AUTO_TEST_CASE(the_main_thread_takes_one_system_at_a_time) {
    BOOST_TEST(batches_of(two_systems("NonSend<R>", "NonSend<S>")) == "a | b");
}

BOOST_AUTO_TEST_CASE(a_condition_is_not_evaluated_beside_a_writer) {
    BOOST_TEST(batches_of("systems: [{name: a, writes: A}, {name: b, in_set: S}]\nsets: [{name: S, run_if: {name: c, "
                          "params: Query<&A>}}]") == "a | b");
}

BOOST_AUTO_TEST_CASE(a_weak_ordering_binds_only_systems_that_conflict) {
    const std::string weak = "]\nchains_weak: [[a, b, c]]";
    BOOST_TEST(batches_of("systems: [c, b, a" + weak) == "a b c");
    BOOST_TEST(batches_of("systems: [{name: c, reads: A}, b, {name: a, writes: A}" + weak) == "a b | c");
    BOOST_TEST(batches_of("systems: [{name: c, run_if: {name: r, params: Query<&A>}}, b, {name: a, writes: A}" +
                          weak) == "a b | c");
    BOOST_TEST(batches_of("systems: [c, {name: b, exclusive: true}, a" + weak) == "a | b | c");
    BOOST_TEST(batches_of("auto_insert_apply_deferred: false\nsystems: [c, b, {name: a, deferred: true}" + weak) ==
               "a | b c");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
