#include <boost/test/unit_test.hpp>

#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(ordering)

/// Each line is a system's name and keys. All write A.
std::string writers(std::initializer_list<std::string> systems, const std::string& rest = {}) {
    std::string yaml = "systems:\n";
    for (const std::string& system : systems) yaml += "- {writes: A, name: " + system + "}\n";
    return yaml + rest;
}

BOOST_AUTO_TEST_CASE(a_path_either_way_orders_a_pair) {
    BOOST_TEST(verdict(writers({"a", "b"})) == "ambiguity a b [A]");
    BOOST_TEST(verdict(writers({"a, after: b", "b", "c, before: b"})) == "");
}

BOOST_AUTO_TEST_CASE(a_chain_orders_each_step_before_the_next) {
    BOOST_TEST(verdict(writers({"a", "b", "c", "d"}, "chains: [[a, [b, c], d]]")) == "ambiguity b c [A]");
}

BOOST_AUTO_TEST_CASE(schedules_are_checked_one_at_a_time) {
    BOOST_TEST(verdict("schedules: {X: {systems: [{name: a, writes: A}]}, Y: {systems: [{name: b, writes: A}]}}") ==
               "");
}

BOOST_AUTO_TEST_CASE(an_absent_name_is_an_empty_set_and_a_likely_typo) {
    const std::string manifest = writers({"steer", "b, after: stear"});
    BOOST_TEST(verdict(manifest) == "ambiguity steer b [A]");
    BOOST_TEST(warnings_of(manifest) == "'stear' is no system of Update, and as a set it is undeclared and empty");
    BOOST_TEST(warnings_of(manifest + "sets: [stear]") == "");
}

BOOST_AUTO_TEST_CASE(a_set_may_not_be_inside_itself) {
    BOOST_TEST(verdict("sets: [{name: S, in_set: T}, {name: T, in_set: S}]") == "membership-cycle S T []");
    BOOST_TEST(verdict("sets: [{name: S, in_set: S}]") == "membership-cycle S []");
}

BOOST_AUTO_TEST_CASE(an_implied_membership_is_a_warning) {
    const std::string manifest = writers({"a, in_set: [S, T]"}, "sets: [{name: S, in_set: T}]");
    BOOST_TEST(verdict(manifest) == "");
    BOOST_TEST(warnings_of(manifest) == "'a' is in 'T' already, through 'S'");
}

BOOST_AUTO_TEST_CASE(each_order_cycle_is_an_error) {
    BOOST_TEST(verdict(writers({"c, before: a", "b, before: c", "a, before: b", "d, after: [c, d]"})) ==
               "order-cycle a b c []; order-cycle d []");
}

BOOST_AUTO_TEST_CASE(nothing_may_be_ordered_against_a_set_that_it_is_in) {
    BOOST_TEST(verdict(writers({"a, in_set: S, before: b", "b, before: T"}, "sets: [{name: S, in_set: T}]")) ==
               "cross-dependency a T []");
    BOOST_TEST(verdict("sets: [{name: S, in_set: T, after: T}]") == "cross-dependency S T []");
}

BOOST_AUTO_TEST_CASE(ordered_sets_may_not_share_a_system) {
    BOOST_TEST(verdict(writers({"a, in_set: [S, U]"}, "sets: [T]\nchains: [[S, T, U]]")) == "shared-system a S U []");
}

BOOST_AUTO_TEST_CASE(a_repeated_system_may_not_be_named) {
    BOOST_TEST(verdict(writers({"a, before: b", "a, after: b", "b"})) == "");
    BOOST_TEST(verdict(writers({"a", "a", "b, after: a"})) == "repeated-system a []");
    BOOST_TEST(verdict(writers({"a", "a", "b, ambiguous_with: a"})) == "repeated-system a []");
}

BOOST_AUTO_TEST_CASE(an_ordering_of_a_set_holds_for_all_inside_it) {
    BOOST_TEST(verdict(writers({"a, in_set: S", "b, in_set: T", "c, after: T"}, "sets: [{name: S, in_set: T}]")) ==
               "ambiguity a b [A]");
}

BOOST_AUTO_TEST_CASE(an_empty_set_passes_order_through_but_not_to_its_parent) {
    BOOST_TEST(verdict(writers({"a", "b"}, "sets: [E, F]\nchains: [[a, E, F, b]]")) == "");
    BOOST_TEST(verdict(writers({"a, before: E", "b, after: P", "c, in_set: P, before: a"},
                               "sets: [{name: E, in_set: P}]")) == "ambiguity a b [A]");
}

BOOST_AUTO_TEST_CASE(a_cycle_may_show_only_when_sets_are_flattened) {
    BOOST_TEST(verdict(writers({"a, in_set: S", "b, in_set: T, before: a"}, "sets: [E]\nchains: [[S, E, T]]")) ==
               "order-cycle a b []");
}

BOOST_AUTO_TEST_CASE(a_weak_ordering_still_orders_systems_that_conflict) {
    BOOST_TEST(verdict(writers({"a, before_weak: idle", "b, after_weak: idle"}, "- name: idle")) == "");
}

BOOST_AUTO_TEST_CASE(ambiguous_with_is_symmetric_goes_through_sets_and_is_not_transitive) {
    BOOST_TEST(verdict(writers({"a", "b, ambiguous_with: [a, c]", "c"})) == "ambiguity a c [A]");
    BOOST_TEST(verdict(writers({"a, in_set: S", "b, in_set: S", "c, ambiguous_with: S"})) == "ambiguity a b [A]");
    BOOST_TEST(verdict(writers({"a, in_set: S", "b, in_set: S"}, "sets: [{name: S, ambiguous_with: S}]")) == "");
}

BOOST_AUTO_TEST_CASE(ambiguous_with_all_works_on_a_system_only) {
    BOOST_TEST(verdict(writers({"a", "b, ambiguous_with_all: true", "c, exclusive: true"})) == "ambiguity a c []");
    const std::string on_a_set = writers({"a, in_set: S", "b"}, "sets: [{name: S, ambiguous_with_all: true}]");
    BOOST_TEST(verdict(on_a_set) == "ambiguity a b [A]");
    BOOST_TEST(warnings_of(on_a_set) == "'ambiguous_with_all' has no effect on a set");
}

BOOST_AUTO_TEST_CASE(an_exclusive_system_is_ambiguous_even_with_one_that_accesses_nothing) {
    BOOST_TEST(verdict(two_systems("&mut World", "Local<u8>")) == "ambiguity a b []");
}

BOOST_AUTO_TEST_CASE(allowed_types_leave_a_finite_conflict_only) {
    const std::string allow = "allow_ambiguous: [A, R]";
    BOOST_TEST(verdict(two_systems("Query<&mut A>, ResMut<R>", "Query<&A>, Res<R>") + allow) == "");
    BOOST_TEST(verdict(two_systems("Query<(&mut A, &mut B)>", "Query<EntityRef>") + allow) == "ambiguity a b [B]");
    BOOST_TEST(verdict(two_systems("Query<EntityMut>", "Query<EntityRef>") + allow) == "ambiguity a b []");
    BOOST_TEST(verdict(one_system("Res<R>, ResMut<R>") + allow) == "B0002 s [R]");
}

BOOST_AUTO_TEST_CASE(filters_separate_systems_from_0_17) {
    const std::string first = "Query<&mut A, With<B>>";
    const std::string second = "Query<&mut A, Without<B>>";
    BOOST_TEST(verdict(two_systems(first, second), Rules::bevy_0_16) == "ambiguity a b [A] harmless");
    BOOST_TEST(verdict(two_systems(first, second), Rules::bevy_0_17) == "");
    BOOST_TEST(verdict(one_system(first + ", " + second), Rules::bevy_0_16) == "");
}

BOOST_AUTO_TEST_CASE(run_conditions_neither_cause_nor_remove_an_ambiguity) {
    BOOST_TEST(verdict(writers({"a, run_if: paused", "b, run_if: running"})) == "ambiguity a b [A]");
    BOOST_TEST(verdict(writers({"a"}, "- {name: b, run_if: {name: any_a, params: Query<&A>}}")) == "");
    BOOST_TEST(contains(refusal_of("systems: [{name: b, run_if: {name: bad, params: ResMut<R>}}]"),
                        "1:49: error: a run condition may only read, and 'bad' writes"));
}

BOOST_AUTO_TEST_CASE(commands_cause_no_ambiguity) {
    BOOST_TEST(verdict(two_systems("Commands", "Commands, Query<EntityMut>")) == "");
}

/// The chains a -> b and c -> d, in which only a and d conflict.
std::string two_chains(const std::string& a, const std::string& c, const std::string& rest = {}) {
    return "systems:\n- {name: a, writes: A, " + a + "}\n- b\n- {name: c, " + c + "}\n- {name: d, writes: A}\n" + rest;
}

BOOST_AUTO_TEST_CASE(a_shared_sync_point_orders_unrelated_chains) {
    const std::string a = "deferred: true, before: b";
    BOOST_TEST(verdict(two_chains(a, "deferred: true, before: d")) == "");
    BOOST_TEST(verdict(two_chains(a, "before: d")) == "ambiguity a d [A]");
    BOOST_TEST(verdict(two_chains(a, "deferred: true, before: d", "auto_insert_apply_deferred: false")) ==
               "ambiguity a d [A]");
}

BOOST_AUTO_TEST_CASE(ignore_deferred_postpones_the_sync_point) {
    const std::string a = "deferred: true, before: b";
    BOOST_TEST(verdict(two_chains(a, "deferred: true, before_ignore_deferred: d")) == "ambiguity a d [A]");
    BOOST_TEST(verdict(two_chains(a, "deferred: true", "- {name: e, after_ignore_deferred: c, before: d}")) == "");
}

BOOST_AUTO_TEST_CASE(an_exclusive_system_gets_its_sync_point_even_with_ignore_deferred) {
    BOOST_TEST(verdict("systems:\n- {name: a, deferred: true}\n- {name: x, exclusive: true, after_ignore_deferred: a}\n"
                       "- {name: c, deferred: true, before: d}\n- d") == "ambiguity x d []");
}

BOOST_AUTO_TEST_CASE(an_explicit_sync_point_serves_its_level_unless_it_has_a_condition) {
    const auto with_sync = [](const std::string& keys, const std::string& rest = {}) {
        return verdict("systems:\n- {name: c, deferred: true, before: d}\n- d\n- e\n- {name: ApplyDeferred, after: e" +
                       keys + "}\n" + rest);
    };
    const std::string unused = "ambiguity c ApplyDeferred []; ambiguity d ApplyDeferred []";
    BOOST_TEST(with_sync("") == "");
    BOOST_TEST(with_sync(", run_if: sometimes") == unused);
    BOOST_TEST(with_sync(", in_set: S", "sets: [{name: S, run_if: sometimes}]") == unused);
}

BOOST_AUTO_TEST_CASE(an_explicit_sync_point_is_exclusive_and_an_automatic_one_is_exempt) {
    const std::string systems = "systems: [{name: a, deferred: true}, b, other]\n";
    BOOST_TEST(verdict(systems + "chains: [[a, b]]") == "");
    BOOST_TEST(verdict(systems + "chains: [[a, ApplyDeferred, b]]") == "ambiguity other ApplyDeferred []");
}

BOOST_AUTO_TEST_CASE(a_chain_makes_a_new_sync_point_unless_one_is_declared) {
    BOOST_TEST(verdict("systems: [a, b]\nchains: [[a, ApplyDeferred, b, ApplyDeferred]]") == "");
    BOOST_TEST(verdict("systems: [a, b, ApplyDeferred]\nchains: [[a, ApplyDeferred, b]]") == "");
}

BOOST_AUTO_TEST_CASE(an_explicit_sync_point_clears_a_postponed_sync) {
    const Checked checked(
        "systems: [{name: a, deferred: true, before_ignore_deferred: b}, b, c]\nchains: [[b, ApplyDeferred, c]]");
    BOOST_TEST(checked.analysis.orders[0].sequence().size() == 4U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
