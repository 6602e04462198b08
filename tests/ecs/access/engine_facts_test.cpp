// What manifests know of Bevy and of Rust beyond the core types.
#include "ecs/access/manifest/engine_facts.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(engine_facts)

BOOST_AUTO_TEST_CASE(bevys_own_parameters_carry_their_access) {
    BOOST_TEST(verdict(one_system("On<Add, Player>, Trigger<Hit>, Gizmos, TextUiWriter")) == "");
    BOOST_TEST(verdict(one_system("Gizmos<Mine>, ResMut<GizmoConfigStore>")) == "B0002 s [bevy::GizmoConfigStore]");
    BOOST_TEST(verdict(one_system("PopulatedMessageReader<Hit>, MessageWriter<Hit>")) == "B0002 s [Messages<Hit>]");
    BOOST_TEST(verdict(one_system("Query<&Foo, AssetChanged<Mesh3d>>, Query<&mut Mesh3d>")) == "B0001 s [Mesh3d]");
    BOOST_TEST(verdict(one_system("Extract<Res<A>>, ResMut<A>")) == "");
    BOOST_TEST(verdict(one_system("On<Hit>, &mut World")) == "");
    BOOST_TEST(verdict(one_system("Gizmos, ResMut<GizmoConfigStore>") + "aliases: {Gizmos: []}") == "");
}

BOOST_AUTO_TEST_CASE(a_parameter_holds_what_it_does_in_the_release) {
    const std::string yaml = two_systems("TextUiReader", "Query<&mut LineHeight>");
    BOOST_TEST(verdict(yaml, Rules::bevy_0_17) == "");
    BOOST_TEST(verdict(yaml, Rules::bevy_0_18) == "ambiguity a b [bevy::LineHeight]");
    BOOST_TEST(verdict(yaml + "rules: bevy-0.17", Rules::exact) == "");
}

// Bevy runs with these, so none may conflict with itself, and all their sets together must build.
BOOST_AUTO_TEST_CASE(every_entry_of_every_table_is_sound) {
    for (const EngineTableText& text : engine_table_texts()) {
        const auto named = std::ranges::find(rules_names, text.name);
        const Rules rules =
            named == rules_names.end() ? newest_release : static_cast<Rules>(named - rules_names.begin());
        const Config table = Config::parse(Source("table.yaml", std::string(text.text)));
        for (const ConfigEntry& type : table.section("types").entries()) {
            const std::string use = replace_all(
                replace_all(replace_all(type.key.text(), "<D, F = ()>", "<&A>"), "<P>", "<Res<A>>"), "<R>", "<Text>");
            const std::string as_term =
                use.starts_with("AssetChanged") ? "Query<(), " + use + '>' : "Query<" + use + '>';
            BOOST_TEST(verdict(one_system(refusal_of(one_system(use)).empty() ? use : as_term), rules) == "", use);
        }
        for (const ConfigEntry& schedule : table.section("sets").entries()) {
            std::vector<std::string> sets;
            for (const ConfigEntry& set : schedule.value.entries()) {
                if (set.key.text() < "a") sets.push_back(json_string(set.key.text()));
            }
            const std::string yaml =
                fmt::format("schedules: {{{}: {{sets: [{}]}}}}", schedule.key.text(), join(sets, ", "));
            BOOST_TEST(verdict(yaml, rules) == "", text.name << ' ' << schedule.key.text());
        }
    }
}

BOOST_AUTO_TEST_CASE(bevys_sets_order_the_games_systems) {
    const auto with = [](const std::string& a, const std::string& b, Rules rules = newest_release) {
        const std::string yaml = fmt::format(
            "schedules: {{PostUpdate: {{systems: [{{name: a, writes: A, {}}}, {{name: b, writes: A, {}}}]}}}}", a, b);
        BOOST_TEST(warnings_of(yaml, rules) == "");
        return verdict(yaml, rules);
    };
    BOOST_TEST(with("before: TransformSystems::Propagate", "after: VisibilitySystems::CheckVisibility") == "");
    BOOST_TEST(with("after: TransformSystems::Propagate", "before: VisibilitySystems::CheckVisibility") ==
               "ambiguity a b [A]");
    BOOST_TEST(with("in_set: bevy::ui::UiSystems::Prepare", "in_set: UiSystems::PostLayout") == "");
    BOOST_TEST(with("before: TransformSystem::TransformPropagate", "after: VisibilitySystems::CheckVisibility",
                    Rules::bevy_0_16) == "");
    // One set is inside the other.
    BOOST_TEST(with("before: EditableTextSystems", "after: UiSystems::Content") == "");
    // Only a system of Bevy's, and not the set that it is in, runs before the transforms.
    BOOST_TEST(with("before: AnimationSystems", "after: TransformSystems::Propagate") == "");
    BOOST_TEST(with("in_set: AnimationSystems", "in_set: RumbleSystems") == "ambiguity a b [A]");
}

BOOST_AUTO_TEST_CASE(parameters_that_no_build_has_together_do_not_conflict) {
    const auto with = [](const std::string& first, const std::string& second) {
        return verdict(one_system(fmt::format("#[cfg({})] a: ResMut<A>, #[cfg({})] b: Res<A>", first, second)));
    };
    BOOST_TEST(with(R"(feature = "vr")", R"(not(feature = "vr"))") == "");
    BOOST_TEST(with("any(a, b)", "all(not(a), not(b))") == "");
    BOOST_TEST(with(R"(target_os = "ios")", R"(target_os = "linux")") == "");
    BOOST_TEST(with(R"(feature = "vr")", R"(feature = "ar")") == "B0002 s [A]");
    BOOST_TEST(verdict(one_system("#[cfg(a)] w: &mut World, #[cfg(not(a))] r: Res<A>")) == "");
    BOOST_TEST(verdict(two_systems("#[cfg(a)] r: ResMut<A>", "#[cfg(not(a))] r: Res<A>")) == "");
}

BOOST_AUTO_TEST_CASE(aliases_rename_components_and_have_defaults) {
    BOOST_TEST(verdict(one_system("Query<&mut Pos>, Query<&Transform>") + "aliases: {Pos: Transform}") ==
               "B0001 s [Transform]");
    BOOST_TEST(verdict(one_system("Query<&mut A, Player>, Query<&A, Without<Player>>") +
                       "aliases: {Player: With<Player>}") == "");
    const std::string near = R"(aliases: {"Near<D, F = With<B>>": ["Query<D, F>"]})";
    BOOST_TEST(verdict(one_system("Near<&mut A>, Near<&A, Without<B>>") + near) == "");
    BOOST_TEST(verdict(one_system("Near<&mut A>, Near<&A, ()>") + near) == "B0001 s [A]");
}

BOOST_AUTO_TEST_CASE(a_qualified_type_is_a_name) {
    BOOST_TEST(verdict(one_system("Query<&mut <T as Skill>::Pool>, Query<&<T as Skill>::Pool>")) ==
               "B0001 s [<T as Skill>::Pool]");
    BOOST_TEST(verdict(one_system("Query<&mut <T as Skill>::Pool>, Query<&<U as Skill>::Pool>")) == "");
}

BOOST_AUTO_TEST_CASE(all_unknown_types_are_listed_at_once) {
    const std::string errors = refusal_of(two_systems("Rapier, Query<Body, Alive>", "Rapier, Audio"));
    for (const char* name : {"parameter 'Rapier'", "data 'Body'", "filter 'Alive'", "parameter 'Audio'"}) {
        BOOST_TEST(contains(errors, name), errors);
        BOOST_TEST(errors.find(name) == errors.rfind(name));
    }
}

BOOST_AUTO_TEST_CASE(allow_ambiguous_takes_patterns) {
    const std::string yaml = two_systems("MessageWriter<Sfx>, EventWriter<Hit>, ResMut<ui::Log>",
                                         "MessageReader<Sfx>, EventReader<Hit>, Res<ui::Log>");
    BOOST_TEST(verdict(yaml + "allow_ambiguous: ['Messages<*>']") == "ambiguity a b [ui::Log]");
    BOOST_TEST(verdict(yaml + "allow_ambiguous: ['*<S*>', 'ui::*']") == "ambiguity a b [Events<Hit>]");
    BOOST_TEST(warnings_of(yaml + "allow_ambiguous: ['Mesages<*>']") ==
               "'Mesages<*>' matches nothing that a system uses");
}

BOOST_AUTO_TEST_CASE(conditions_on_one_state_keep_systems_apart) {
    const auto are_apart = [](const std::string& a, const std::string& b) {
        return verdict(fmt::format("sets: [{{name: S, run_if: '{}'}}]\nsystems: [{{name: a, writes: A, run_if: '{}'}}, "
                                   "{{name: b, writes: A, in_set: S}}]",
                                   b, a),
                       Rules::exact)
            .empty();
    };
    BOOST_TEST(are_apart("in_state(S::A)", "in_state(S::B)"));
    BOOST_TEST(are_apart("in_state(Pause(true))", "in_state(Pause(false))"));
    BOOST_TEST(are_apart("not(in_state(S::A))", "alive.and(in_state(S::A))"));
    BOOST_TEST(are_apart("in_state(S::A).or(in_state(S::B))", "not(in_state(S::B).or(in_state(S::A)))"));
    BOOST_TEST(!are_apart("in_state(S::A)", "in_state(S::A)"));
    BOOST_TEST(!are_apart("in_state(S::A)", "in_state(T::B)"));
    BOOST_TEST(!are_apart("in_state(S::A).or(alive)", "in_state(S::B)"));
    BOOST_TEST(!are_apart("not(in_state(S::A).and(alive))", "in_state(S::A)"));
    BOOST_TEST(!are_apart("not(in_state(S::A))", "not(in_state(S::B))"));
    BOOST_TEST(!are_apart("in_state(S::Level(n))", "in_state(S::Level(2))"));
    BOOST_TEST(!are_apart("in_state(S::FIRST)", "in_state(S::Menu)"));
    BOOST_TEST(!are_apart("in_state(S::A).xor(alive)", "in_state(S::B)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
