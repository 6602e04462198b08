#include <boost/test/unit_test.hpp>

#include "support/sandbox.hpp"
#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(manifests)

std::string first_line_of_refusal(const std::string& yaml) {
    const std::string refusal = refusal_of(yaml);
    return refusal.substr(0, refusal.find('\n'));
}

BOOST_AUTO_TEST_CASE(a_short_name_matches_a_full_path) {
    const auto across = [](const std::string& a, const std::string& b) {
        return verdict(two_systems("ResMut<" + a + ">", "Res<" + b + ">"));
    };
    BOOST_TEST(across("Hp", "game::unit::Hp") == "ambiguity a b [game::unit::Hp]");
    BOOST_TEST(across("crate::unit::Hp", "game::unit::Hp") == "ambiguity a b [game::unit::Hp]");
    BOOST_TEST(across("Assets< m::Mesh >", "Assets<Mesh>") == "ambiguity a b [Assets<m::Mesh>]");
    BOOST_TEST(across("bevy::time::Time", "bevy_time::time::Time<()>") == "ambiguity a b [bevy_time::time::Time<()>]");
    BOOST_TEST(across("bevy::prelude::Name", "bevy_ecs::name::Name") == "ambiguity a b [bevy_ecs::name::Name]");
    BOOST_TEST(across("ui::Hp", "unit::Hp") == "");
    BOOST_TEST(across("nit::Hp", "unit::Hp") == "");
    BOOST_TEST(across("Assets<Mesh>", "Assets<Image>") == "");
}

BOOST_AUTO_TEST_CASE(an_ordering_may_name_a_system_by_the_end_of_its_path) {
    BOOST_TEST(verdict("systems: [{name: 'game::ai::a', writes: A}, {name: b, writes: A, after: a}]") == "");
    BOOST_TEST(first_line_of_refusal("systems: ['x::a', 'y::a', {name: b, after: a}]") ==
               "m.yaml:1:44: error: 'a' could be 'x::a' or 'y::a'");
}

BOOST_AUTO_TEST_CASE(an_ambiguous_short_name_is_refused) {
    BOOST_TEST(refusal_of(one_system("Res<ui::Hp>, Res<unit::Hp>, Res<Hp>")) ==
               R"(m.yaml:3:44: error: 'Hp' could be 'ui::Hp' or 'unit::Hp'
    3 |   params: "Res<ui::Hp>, Res<unit::Hp>, Res<Hp>"
      |                                            ^~
  hint: write more of its path
)");
}

BOOST_AUTO_TEST_CASE(an_unknown_parameter_says_how_to_declare_it) {
    BOOST_TEST(refusal_of(one_system("Option<Canvas>")) == R"(m.yaml:3:19: error: unknown system parameter 'Canvas'
    3 |   params: "Option<Canvas>"
      |                   ^~~~~~
  hint: if it is a type of your own, declare what it holds: aliases: {Canvas: ["Query<&A>", "Res<B>"]}
)");
}

BOOST_AUTO_TEST_CASE(the_caret_finds_its_place_in_a_pasted_block) {
    BOOST_TEST(refusal_of("systems:\n- name: s\n  params: >\n    a: Res<R>,\n    b: Query<&A; With<B>>,\n") ==
               R"(m.yaml:5:16: error: expected ',' or '>', found ';'
    5 |     b: Query<&A; With<B>>,
      |                ^
)");
}

BOOST_AUTO_TEST_CASE(an_unquoted_comma_gets_a_hint) {
    BOOST_TEST(refusal_of("systems: [{name: s, params: [Query<&A, With<B>>]}]") ==
               R"(m.yaml:1:38: error: expected ',' or '>', found the end of the parameter
    1 | systems: [{name: s, params: [Query<&A, With<B>>]}]
      |                                      ^
  hint: inside [...], quote a parameter that has a comma
)");
}

BOOST_AUTO_TEST_CASE(each_malformed_parameter_is_placed_and_named) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"Query<With<A>>", "3:18: error: expected query data, found the filter 'With<A>'"},
        {"Query<&A, &B>", "3:22: error: expected a query filter, found the data '&B'"},
        {"Query<A>", "3:18: error: unknown query data 'A'"},
        {"Query<&A, Whit<B>>", "3:22: error: unknown query filter 'Whit<B>'"},
        {"Query<&A, With<(B, C)>>", "3:27: error: expected the name of one type, found '(B, C)'"},
        {"Query<&A, With<B>, With<C>>", "3:12: error: expected 1 to 2 type arguments for 'Query', found 3"},
        {"Res", "3:12: error: expected 1 type argument for 'Res', found 0"},
        {"Res<R>>", "3:18: error: expected ',' or the end of the parameter, found '>'"},
        {"&mut A", "3:12: error: unknown system parameter '&mut A'"},
        {"", "3:11: error: expected a type, found the end of the parameter"},
    };
    for (const auto& [text, message] : rows) BOOST_TEST(first_line_of_refusal(one_system(text)) == "m.yaml:" + message);
}

BOOST_AUTO_TEST_CASE(each_malformed_manifest_is_placed_and_named) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"", "1:1: error: expected a manifest, found an empty file"},
        {"version: 3", "1:10: error: this manifest has version 3, and this release reads up to version 2"},
        {"system: []", "1:1: error: unknown key 'system'"},
        {"systems: [{name: a, befor: b}]", "1:21: error: unknown key 'befor'"},
        {"systems: [{reads: A}]", "1:11: error: expected the key 'name' here"},
        {"systems: [a, {name: b, in_set: a}]", "1:32: error: expected the name of a set, found the system 'a'"},
        {"systems: [{name: a, reads: '&mut A'}]", "1:28: error: expected a type's name, found '&mut A'"},
        {"systems: [{name: a, reads: 'A, B'}]", "1:28: error: expected a type's name, found 'A, B'"},
        {"systems: [{name: a, params: [&mut World]}]", "1:35: error: expected a reference to 'World'"},
        {"chains: [a, b]", "1:10: error: expected a list of names"},
        {"invariants: [{all_of: A}]", "1:14: error: expected 'disjoint', 'atomic', 'if_any' or 'if_all' here"},
        {"invariants: [{if_any: A}]",
         "1:14: error: expected 'all_of', 'any_of', 'none_of', 'at_most_one_of' or 'only' here"},
        {"invariants: [{disjoint: A, only: B}]", "1:15: error: 'disjoint' needs an invariant of its own"},
    };
    for (const auto& [yaml, message] : rows) BOOST_TEST(first_line_of_refusal(yaml) == "m.yaml:" + message);
}

BOOST_AUTO_TEST_CASE(runaway_types_and_aliases_are_refused_by_name) {
    BOOST_TEST(contains(refusal_of(one_system(std::string(100'000, '('))), "the nesting limit is reached"));
    BOOST_TEST(
        contains(refusal_of(one_system("Loop") + "aliases: {Loop: Option<Loop>}"), "an alias may not refer to itself"));
    BOOST_TEST(contains(refusal_of(one_system("Grow<A>") + "aliases: {Grow<T>: 'Grow<(T, T)>'}"),
                        "the alias limit is reached"));
}

BOOST_AUTO_TEST_CASE(a_parameter_cut_off_anywhere_is_read_or_refused) {
    const std::string whole =
        "#[a] mut q: Query<'w, (&'static mut a::B<[u8; 2]>, Option<&C>), /* é */ Or<(With<r#D>,)>>";
    for (std::size_t length = 0; length < whole.size(); ++length) {
        BOOST_TEST(refusal_of(one_system(whole.substr(0, length))).starts_with("m.yaml:3:"), length);
    }
    BOOST_TEST(refusal_of(one_system(whole)) == "");
}

BOOST_FIXTURE_TEST_CASE(includes_are_relative_read_once_and_may_not_form_a_cycle, test::Sandbox) {
    run("mkdir sub");
    write("main.yaml", "include: [sub/a.yaml, sub/b.json]\naliases: {Mine: ResMut<R>}");
    write("sub/a.yaml", "include: b.json\nsystems: [{name: a, params: Mine}]");
    write("sub/b.json", R"({"schedules": {"Update": {"systems": [{"name": "b", "params": ["Res<R>"]}]}}})");
    const Manifest manifest = read_manifest(Source::open(path("main.yaml")));
    BOOST_TEST(manifest.schedules.at(0).systems.size() == 2U);
    BOOST_TEST(check(manifest).findings.size() == 1U);

    write("sub/b.json", R"({"include": "../main.yaml"})");
    BOOST_TEST(contains(test::error_of([&] { return read_manifest(Source::open(path("main.yaml"))); }),
                        "the includes form a cycle"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
