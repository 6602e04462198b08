#include <boost/test/unit_test.hpp>

#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(invariants)

std::string given(const std::string& rules, const std::string& first, const std::string& second) {
    return verdict(two_systems("Query<&mut A, " + first + ">", "Query<&mut A, " + second + ">") + "invariants: [" +
                   rules + "]");
}

BOOST_AUTO_TEST_CASE(each_kind_removes_the_ambiguities_that_it_rules_out) {
    BOOST_TEST(given("disjoint: [P, Q, R]", "With<P>", "With<R>") == "");
    BOOST_TEST(given("atomic: [P, Q]", "With<Q>", "Without<P>") == "");
    BOOST_TEST(given("{if_any: [P, Q], all_of: [R, S]}", "With<Q>", "Without<S>") == "");
    BOOST_TEST(given("{if_any: P, any_of: [R, S]}", "With<P>", "(Without<R>, Without<S>)") == "");
    BOOST_TEST(given("{if_any: P, none_of: [R, S]}", "With<S>", "With<P>") == "");
    BOOST_TEST(given("{if_any: A, at_most_one_of: [R, S]}", "With<R>", "With<S>") == "");
    BOOST_TEST(given("{if_any: P, only: [P, A]}", "With<P>", "With<Q>") == "");
    BOOST_TEST(given("{if_all: [P, Q], none_of: R}", "(With<P>, With<Q>)", "With<R>") == "");
}

BOOST_AUTO_TEST_CASE(and_no_others) {
    BOOST_TEST(given("{if_any: P, any_of: [R, S]}", "With<P>", "Without<R>") == "ambiguity a b [A]");
    BOOST_TEST(given("{if_any: P, all_of: Q}", "With<Q>", "Without<P>") == "ambiguity a b [A]");
    BOOST_TEST(given("{if_all: [P, Q], none_of: R}", "With<P>", "With<R>") == "ambiguity a b [A]");
}

BOOST_AUTO_TEST_CASE(invariants_combine) {
    BOOST_TEST(given("{disjoint: [Player, Enemy]}, {if_any: Boss, all_of: Enemy}", "With<Player>", "With<Boss>") == "");
}

BOOST_AUTO_TEST_CASE(a_panic_stays_an_error_under_bevy_and_is_marked_harmless) {
    const std::string manifest =
        one_system("Query<&mut A, With<P>>, Query<&A, With<Q>>") + "invariants: [disjoint: [P, Q]]";
    BOOST_TEST(verdict(manifest) == "B0001 s [A] harmless");
    BOOST_TEST(verdict(manifest, Rules::exact) == "");
}

BOOST_AUTO_TEST_CASE(an_unrelated_invariant_leaves_a_false_alarm_of_bevy_alone) {
    const std::string manifest =
        two_systems("Query<&mut A, With<B>>", "Query<&A, Without<B>>") + "invariants: [disjoint: [P, Q]]";
    BOOST_TEST(verdict(manifest, Rules::bevy_0_16) == "ambiguity a b [A] harmless");
}

BOOST_AUTO_TEST_CASE(only_narrows_a_conflict_over_everything) {
    const std::string manifest =
        two_systems("Query<EntityMut, With<P>>", "Query<EntityRef>") + "invariants: [{if_any: P, only: [P, Q]}]";
    BOOST_TEST(verdict(manifest, Rules::exact) == "ambiguity a b [P Q]");
}

BOOST_AUTO_TEST_CASE(a_contradiction_names_the_component_and_only_the_invariants_at_fault) {
    const Checked checked(
        "invariants:\n- {if_any: Boss, all_of: [Enemy, Ally]}\n- atomic: [Enemy, Brain]\n- disjoint: [Enemy, Ally]");
    BOOST_REQUIRE(checked.analysis.findings.size() == 1U);
    const Finding& finding = checked.analysis.findings[0];
    BOOST_TEST(join(checked.manifest.names.full(finding.components), " ") == "Boss");
    BOOST_REQUIRE(finding.invariants.size() == 2U);
    BOOST_TEST(finding.invariants[0]->site.place().line == 2U);
    BOOST_TEST(finding.invariants[1]->site.place().line == 4U);
}

BOOST_AUTO_TEST_CASE(a_query_that_can_match_nothing_is_a_warning) {
    BOOST_TEST(warnings_of(one_system("Query<&A, Without<A>>")) ==
               "this query can match nothing: its own filters contradict each other");
    const std::string manifest = one_system("Query<(&P, &Q)>") + "invariants: [disjoint: [P, Q]]";
    BOOST_TEST(warnings_of(manifest) == "this query can match nothing: the invariants rule it out (m.yaml:4)");
    BOOST_TEST(verdict(manifest) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
