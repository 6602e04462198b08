// What the names and types in Rust source mean.
#include <boost/test/unit_test.hpp>

#include "source_verdict.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(source_types)

std::string of_system(const std::string& items, const std::string& system = "s") {
    return source_verdict(game_with(items, "app.add_systems(Update, " + system + ")"));
}

BOOST_AUTO_TEST_CASE(every_form_of_use_leads_to_the_same_type) {
    const std::string module = "mod unit { pub mod stats { pub struct Hp; } pub use self::stats::*; }\n";
    for (const auto& [imports, name] : {
             std::pair("use unit::stats::Hp;", "Hp"),
             {"use unit::stats::Hp as Life;", "Life"},
             {"use crate::unit::{stats::{self, Hp as _}};", "stats::Hp"},
             {"use unit::{stats as numbers};", "numbers::Hp"},
             {"use unit::*;", "Hp"},
             {"use stats::*; use unit::*;", "Hp"},
             {"mod prelude { pub(crate) use super::unit::*; } use prelude::*;", "Hp"},
             {"mod a { pub use crate::b::*; } mod b { pub use crate::{a::*, unit::*}; } use a::*;", "Hp"},
             {"type Life = self::unit::Hp;", "Life"},
             {"type Same<T = unit::Hp> = T;", "Same"},
             {"struct Orc; impl Unit for Orc { type Life = unit::Hp; }", "<Orc as Unit>::Life"},
         }) {
        const std::string system = std::string("fn s(a: Query<&mut unit::stats::Hp>, b: Query<&") + name + ">) {}";
        BOOST_TEST(of_system(std::string(module).append(imports).append(system)) == "B0001 s [Hp]", imports);
    }
}

BOOST_AUTO_TEST_CASE(types_that_share_a_name_stay_apart) {
    const std::string modules = "mod ui { pub struct Hp; struct Transform; } mod unit { pub struct Hp; }\n";
    BOOST_TEST(of_system(modules + "fn s(a: Query<&mut ui::Hp>, b: Query<&unit::Hp>) {}") == "");
    BOOST_TEST(of_system(modules + "fn s(a: Query<(&mut ui::Hp, &unit::Hp)>, b: Query<&ui::Hp>) {}") ==
               "B0001 s [game::ui::Hp]");
    // A glob does not bring in a private name, so this Transform is Bevy's.
    BOOST_TEST(
        of_system(modules + "use ui::*; fn s(a: Query<&mut Transform>, b: Query<&bevy::prelude::Transform>) {}") ==
        "B0001 s [Transform]");
    BOOST_TEST(of_system("struct Text; fn s(a: Query<&mut Text>, b: Query<&bevy::ui::widget::Text>) {}") == "");
    BOOST_TEST(of_system("struct TextColor; fn s(a: Query<&TextColor>, b: TextUiWriter) {}") == "");
    BOOST_TEST(of_system("struct Disabled; fn s(a: Query<&mut A>, b: Query<&A, With<Disabled>>) {}") == "B0001 s [A]");
}

BOOST_AUTO_TEST_CASE(a_child_sees_the_private_names_of_its_parent) {
    BOOST_TEST(of_system("struct A; type B = A; mod m { use super::*; pub fn s(a: ResMut<A>, b: Res<B>) {} }",
                         "m::s") == "B0002 s [A]");
}

BOOST_AUTO_TEST_CASE(a_function_can_have_items_of_its_own) {
    BOOST_TEST(source_verdict(game_with("struct A;",
                                        "use self::A as B; fn s(a: ResMut<A>, b: Res<B>) {} "
                                        "app.add_systems(Update, s)")) == "B0002 s [A]");
}

BOOST_AUTO_TEST_CASE(derived_parameters_data_and_filters_are_their_fields) {
    const std::string types = R"(
        #[derive(QueryData)] #[query_data(mutable)]
        struct Body<T: Component = Velocity> { entity: Entity, moved: &'static mut T, #[cfg(test)] x: &'static mut X }
        #[derive(QueryFilter)] struct Alive(Without<Dead>);
        #[derive(Bundle)] struct Motion { velocity: Velocity }
        #[derive(bevy::ecs::system::SystemParam)]
        pub struct Movers<'w, 's, F> where F: QueryFilter { pub(crate) query: Query<'w, 's, Body, F>, n: Local<'s, u8> }
    )";
    const auto with = [&](const std::string& parameters) { return of_system(types + "fn s(" + parameters + ") {}"); };
    BOOST_TEST(with("a: Movers<Alive>, b: Query<&Velocity>") == "B0001 s [Velocity]");
    BOOST_TEST(with("a: Movers<Alive>, b: Query<&Velocity, With<Dead>>") == "");
    BOOST_TEST(with("a: Movers<()>, b: Query<&X>") == "");
    BOOST_TEST(with("a: Query<BodyReadOnly>, b: Query<<Body as QueryData>::ReadOnly>, c: Query<&Velocity>") == "");
    BOOST_TEST(with("a: Query<BodyReadOnly<Spin>>, b: Query<&mut Spin>") == "B0001 s [Spin]");
    BOOST_TEST(with("a: Query<Body>, b: Query<EntityMutExcept<Motion>>") == "");
}

BOOST_AUTO_TEST_CASE(a_generic_system_is_checked_for_each_of_its_arguments) {
    BOOST_TEST(of_system("fn s<T: Component>(a: Query<&mut T>, b: Query<&B>) {}", "(s::<A>, s::<B>).chain()") ==
               "B0001 s<B> [B]");
    BOOST_TEST(of_system("struct Mage; trait Skill { type Pool; fn cast(a: ResMut<Self::Pool>, b: Res<Mana>) {} } "
                         "impl Skill for Mage { type Pool = Mana; }",
                         "Mage::cast") == "B0002 Mage::cast [Mana]");
}

BOOST_AUTO_TEST_CASE(cfg_follows_the_features) {
    const std::string rust = game_with(R"(
        fn s(a: ResMut<A>, #[cfg(feature = "vr")] b: Res<A>, #[cfg(all(unix, not(feature = "vr")))] c: ResMut<C>) {}
        #[cfg(feature = "vr")] fn t(a: Res<A>) {}
        #[cfg(not(feature = "vr"))] fn t(c: Res<C>) {}
        #[cfg(test)] mod tests { fn broken(a: ResMut<A>, b: ResMut<A>) {} }
        cfg_if::cfg_if! { if #[cfg(windows)] { fn u(w: &mut World) {} } else { fn u() {} } })",
                                       R"(app.add_systems(Update, (s, t, u, #[cfg(windows)] v::<A, B>));
                                          #[cfg(target_arch = "wasm32")] app.add_systems(Update, t);
                                          if cfg!(windows) { app.add_systems(Update, t); })");
    BOOST_TEST(source_verdict(rust) == "ambiguity s t [C]");
    BOOST_TEST(verdict_of(CheckedSource(rust, newest_release, {.named = {"vr"}}).analysis) ==
               "B0002 s [A]; ambiguity s t [A]");
}

BOOST_AUTO_TEST_CASE(an_unknown_type_is_a_warning_and_hides_only_its_own_parameter) {
    const CheckedSource checked(
        game_with("fn s(a: Query<&mut A, Grounded>,\n b: Query<&A>, c: Rapier, d: ResMut<R>, "
                  "e: Res<R>, f: Query<FilteredEntityMut>) {} fn t() {}",
                  "app.add_systems(Update, (s, t, physics::step))"));
    BOOST_TEST(verdict_of(checked.analysis) == "B0002 s [R]");
    BOOST_TEST(checked.warnings() ==
               "1: cannot find the function of the system 'physics::step', so its parameters are not checked; "
               "2: cannot tell what 'Grounded' reads and writes, so the parameter is left out; "
               "3: cannot tell what 'Rapier' reads and writes, so the parameter is left out; "
               "3: cannot tell what 'FilteredEntityMut' reads and writes, so the parameter is left out");
    BOOST_TEST(checked.game.coverage.found == 3U);
    BOOST_TEST(checked.game.coverage.understood == 1U);
}

BOOST_AUTO_TEST_CASE(a_type_of_the_games_own_is_not_taken_for_bevys) {
    const CheckedSource checked(
        game_with("struct Single<T>(T); fn s(a: Single<&mut A>, b: Query<&A>) {}", "app.add_systems(Update, s)"));
    BOOST_TEST(verdict_of(checked.analysis) == "");
    BOOST_TEST(checked.game.coverage.understood == 0U);
}

BOOST_AUTO_TEST_CASE(a_function_that_nothing_adds_is_checked_unless_it_is_a_helper) {
    BOOST_TEST(source_verdict("fn s(a: ResMut<A>, b: Res<A>) {}") == "B0002 s [A]");
    BOOST_TEST(source_verdict("fn s(a: ResMut<A>, b: Res<A>, n: u32) {}") == "");
    BOOST_TEST(source_verdict("fn s(a: Query<&mut A>, b: Query<&A>) {} fn t() { s(x, y); }") == "");
    BOOST_TEST(source_verdict("fn extract(main: &mut World, render: &mut World) {}") == "");
}

BOOST_AUTO_TEST_CASE(literals_and_comments_hide_their_brackets) {
    BOOST_TEST(of_system(R"rust(
        /* outer /* inner } */ still ( */ // "
        const TEXT: [&str; 3] = ["}\"", r#"{"}"#, "'"];
        fn pick<'a>(x: &'a u8) -> char { 'outer: loop { let _ = (b'(', '\'', '"', '}', 'é', 1.5, x.0.1); } }
        fn r#s(/* a, */ a: ResMut<A>, b: Res<A>, c: Local<Box<dyn Fn(u8) -> u8 + Send>>) {})rust") == "B0002 s [A]");
}

BOOST_AUTO_TEST_CASE(broken_source_is_refused_at_its_place) {
    for (const auto& [rust, message] : {
             std::pair<std::string, std::string>("fn a() {\n", "1:8: error: this '{' is never closed"),
             {"fn a() {\n(]}", "2:2: error: expected ')' for the bracket on line 2, found ']'"},
             {"fn a() {}}", "1:10: error: this '}' closes nothing"},
             {"const A: &str = \"a;", "1:17: error: this string is never closed"},
             {"const A: &str = r#\"a\";", "1:17: error: this raw string is never closed"},
             {"/* a /* b */", "1:1: error: this comment is never closed"},
             {"// \xFF", "1:4: error: expected UTF-8"},
             {std::string(600, '('), "1:513: error: the nesting limit is reached"},
         }) {
        const std::string error = test::error_of([text = rust] { const CheckedSource checked(text); });
        BOOST_TEST(error.starts_with("game.rs:" + message), error);
    }
}

BOOST_AUTO_TEST_CASE(types_that_never_end_are_warnings) {
    for (const char* types : {"type P = Option<P>;", "type P<T = A> = P<(T, T)>;",
                              "#[derive(SystemParam)] struct P { a: P, b: P }", "use Q as P; use P as Q;"}) {
        const CheckedSource checked(game_with(std::string(types) + "fn s(p: P) {}", "app.add_systems(Update, s)"));
        BOOST_TEST(checked.game.coverage.found == 1U);
        BOOST_TEST(checked.game.coverage.understood == 0U, types);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
