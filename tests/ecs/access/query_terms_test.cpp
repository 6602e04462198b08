#include <boost/test/unit_test.hpp>

#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(query_terms)

/// What a query does with A, as two probes see it, and whether it is limited to entities that have A.
std::string effect_on_a(const std::string& query) {
    const auto conflicts = [&](const std::string& probe) { return !verdict(two_systems(query, probe)).empty(); };
    const std::string use = conflicts("Query<&A>") ? "writes" : conflicts("Query<&mut A>") ? "reads" : "ignores";
    const Checked checked(one_system(query + ", Query<(), With<A>>"));
    const std::vector<Claim>& claims = checked.manifest.schedules[0].systems[0].claims;
    const Filter lacks_a{.without = claims.back().filter.with};
    return use + (is_satisfiable(claims.front().filter & lacks_a) ? "" : ", needs");
}

BOOST_AUTO_TEST_CASE(each_term_has_its_access_and_its_filter) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"&A", "reads, needs"},
        {"Ref<A>", "reads, needs"},
        {"&mut A", "writes, needs"},
        {"Mut<A>", "writes, needs"},
        {"Option<&A>", "reads"},
        {"Option<(&mut A, &B)>", "writes"},
        {"Has<A>", "ignores"},
        {"(), Allow<A>", "ignores"},
        {"AnyOf<(&mut A, &B)>", "writes"},
        {"AnyOf<(&A, (&A, &B))>", "reads, needs"},
        {"(&B, (&mut A,))", "writes, needs"},
        {"(Entity, EntityLocation, &Archetype, SpawnDetails, (), PhantomData<A>), Spawned", "ignores"},
        {"EntityRef", "reads"},
        {"EntityMut", "writes"},
        {"EntityRefExcept<A>", "ignores"},
        {"EntityRefExcept<B>", "reads"},
        {"EntityMutExcept<(B, A)>", "ignores"},
        {"EntityMutExcept<(B, C)>", "writes"},
        {"FilteredEntityRef<&A>", "reads, needs"},
        {"FilteredEntityMut<Option<&mut A>, With<B>>", "writes"},
        {"FilteredEntityMut<&mut B, With<A>>", "ignores, needs"},
        {"NestedQuery<&mut A, With<B>>", "writes"},
        {"(), With<A>", "ignores, needs"},
        {"(), Without<A>", "ignores"},
        {"(), Added<A>", "reads, needs"},
        {"(), Changed<A>", "reads, needs"},
        {"(), Or<(Changed<A>, With<B>)>", "reads"},
        {"(), Or<(With<A>, (With<B>, With<A>))>", "ignores, needs"},
    };
    for (const auto& [terms, effect] : rows) BOOST_TEST(effect_on_a("Query<" + terms + ">") == effect, terms);
}

BOOST_AUTO_TEST_CASE(without_separates_queries_and_with_does_not) {
    BOOST_TEST(verdict(one_system("Query<&mut A, With<B>>, Query<&mut A, Without<B>>")) == "");
    BOOST_TEST(verdict(one_system("Query<&mut A, With<B>>, Query<&mut A, With<C>>")) == "B0001 s [A]");
}

BOOST_AUTO_TEST_CASE(every_alternative_must_be_excluded) {
    const std::string either = "Query<&mut A, Or<(With<B>, With<C>)>>, ";
    BOOST_TEST(verdict(one_system(either + "Query<&A, Without<B>>")) == "B0001 s [A]");
    BOOST_TEST(verdict(one_system(either + "Query<&A, (Without<B>, Without<C>)>")) == "");
}

BOOST_AUTO_TEST_CASE(bevy_is_conservative_where_exact_is_not) {
    for (const std::string pair :
         {"Query<&mut A, (With<B>, Without<B>)>, Query<&A>", "Query<Option<&mut A>, Without<A>>, Query<Option<&A>>",
          "Query<Option<(&mut A, &B)>>, Query<&A, Without<B>>"}) {
        BOOST_TEST(verdict(one_system(pair)) == "B0001 s [A] harmless");
        BOOST_TEST(verdict(one_system(pair), Rules::exact) == "");
    }
}

BOOST_AUTO_TEST_CASE(terms_of_one_query_may_not_clash) {
    for (const std::string data :
         {"(&mut A, &A)", "(EntityRef, &mut A)", "(EntityMut, &A)", "(Option<&mut A>, &A)", "AnyOf<(&mut A, &A)>"}) {
        BOOST_TEST(verdict(one_system("Query<" + data + ">")) == "aliased-terms s [A]", data);
    }
    BOOST_TEST(verdict(one_system("Query<(Option<&mut A>, Option<&A>), Without<A>>")) ==
               "aliased-terms s [A] harmless");
    BOOST_TEST(verdict(one_system("Query<(EntityMutExcept<A>, &A)>")) == "");
    BOOST_TEST(verdict(one_system("Query<&mut A, Changed<A>>")) == "");
}

BOOST_AUTO_TEST_CASE(a_nested_query_is_a_query_of_its_own) {
    BOOST_TEST(verdict(one_system("Query<(&mut A, NestedQuery<&A>)>")) == "B0001 s [A]");
    BOOST_TEST(verdict(one_system("Query<(&mut A, NestedQuery<&A, Without<B>>), With<B>>")) == "");
    BOOST_TEST(warnings_of(one_system("Query<NestedQuery<&A>>"), Rules::bevy_0_18) ==
               "bevy-0.18 has no 'NestedQuery'; it is read as in bevy-0.19");
}

BOOST_AUTO_TEST_CASE(an_undeclared_run_time_grant_is_taken_for_everything) {
    const std::string manifest = two_systems("Query<FilteredEntityMut>", "Query<&A>");
    BOOST_TEST(verdict(manifest) == "ambiguity a b [A]");
    BOOST_TEST(warnings_of(manifest) ==
               "the access of 'FilteredEntityMut' is set at run time; it is taken to write every component");
}

BOOST_AUTO_TEST_CASE(disabled_entities_are_hidden_unless_a_query_mentions_them) {
    const auto beside_disabled = [](const std::string& query, Rules rules = newest_release) {
        return verdict(one_system(query + ", Query<&mut A, With<Disabled>>"), rules);
    };
    BOOST_TEST(beside_disabled("Query<&mut A>") == "");
    BOOST_TEST(beside_disabled("Query<(&mut A, Has<Disabled>)>") == "B0001 s [A]");
    BOOST_TEST(beside_disabled("Query<&mut A, Allow<Disabled>>") == "B0001 s [A]");
    BOOST_TEST(beside_disabled("Query<&mut A, Or<(With<B>, Without<Disabled>)>>") == "B0001 s [A]");
    BOOST_TEST(beside_disabled("&World") == "B0001 s [A]");
    for (const std::string reader : {"Query<(&A, Option<&Disabled>)>", "Query<EntityRef>"}) {
        BOOST_TEST(beside_disabled(reader, Rules::bevy_0_16) == "B0001 s [A]");
        BOOST_TEST(beside_disabled(reader, Rules::bevy_0_17) == "");
    }
}

BOOST_AUTO_TEST_CASE(a_project_may_have_more_disabling_components) {
    const std::string manifest = one_system("Query<&mut A>, Query<&mut A, With<Prefab>>");
    BOOST_TEST(verdict(manifest) == "B0001 s [A]");
    BOOST_TEST(verdict(manifest + "disabling: [Prefab]") == "");
}

BOOST_AUTO_TEST_CASE(resources_get_no_default_filter) {
    BOOST_TEST(verdict(one_system("Query<EntityMut, With<Disabled>>, Res<R>")) == "B0002 s [R]");
}

BOOST_AUTO_TEST_CASE(thirty_or_pairs_are_not_multiplied_out) {
    std::string pairs;
    for (int i = 0; i < 30; ++i) pairs += replace_all("Or<(With<L#>, With<R#>)>, ", "#", std::to_string(i));
    const std::string wide = "Query<&mut A, (" + pairs + ")>";
    for (const Rules rules : {newest_release, Rules::exact}) {
        BOOST_TEST(verdict(two_systems(wide, "Query<&A, (Without<L17>, Without<R17>)>"), rules) == "");
        const Checked checked(two_systems(wide, "Query<&A, (Without<L17>, Without<R18>)>"), rules);
        const Witness& witness = checked.analysis.findings.at(0).witness.value();
        BOOST_TEST(witness.components.listed().size() == 31U);
        BOOST_TEST(witness.is_smallest);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
