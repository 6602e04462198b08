// Following the code that builds an App.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "ecs/access/report/explain.hpp"
#include "source_verdict.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(source_apps)

const std::string three_writers =
    "fn a(r: ResMut<R>) {} fn b(r: ResMut<R>) {} fn c(r: ResMut<R>) {} enum Phase { One, Two }\n";

std::string of_calls(const std::string& calls, const std::string& items = "", Rules rules = newest_release) {
    return source_verdict(game_with(three_writers + items, calls), rules);
}

std::string of_update(const std::string& configs, Rules rules = newest_release) {
    return of_calls("app.add_systems(Update, " + configs + ")", "", rules);
}

BOOST_AUTO_TEST_CASE(tuples_chains_and_orderings) {
    BOOST_TEST(of_update("(a, b)") == "ambiguity a b [R]");
    BOOST_TEST(of_update("(a, b, c).chain()") == "");
    BOOST_TEST(of_update("((a, b), c).chain()") == "ambiguity a b [R]");
    BOOST_TEST(of_update("((a, b).chain(), c)") == "ambiguity a c [R]; ambiguity b c [R]");
    BOOST_TEST(of_update("(a, b, c).run_if(|| true).chain_ignore_deferred()") == "");
    BOOST_TEST(of_update("(a.before(b), b, c.after(b))") == "");
    BOOST_TEST(of_update("((a, b).before(c), c)") == "ambiguity a b [R]");
    BOOST_TEST(of_update("(a.ambiguous_with(b), b, c.ambiguous_with_all())") == "");
    BOOST_TEST(of_update("(a.after(b), b.after(a))") == "order-cycle a b []");
    BOOST_TEST(of_update("(a, ApplyDeferred, b, ApplyDeferred, c).chain()") == "");
}

BOOST_AUTO_TEST_CASE(a_system_that_is_added_twice_can_be_chained_but_not_named) {
    BOOST_TEST(of_update("(a, b, a).chain()") == "");
    BOOST_TEST(of_update("((a, a).chain(), b.after(a))") == "repeated-system a []");
}

BOOST_AUTO_TEST_CASE(two_long_steps_of_a_chain_are_ordered) {
    std::string first;
    std::string second;
    for (int index = 0; index < 10; ++index) {
        first += fmt::format("s::<A{}>, ", index);
        second += fmt::format("t::<A{}>, ", index);
    }
    const std::string items = "fn s<T>(r: ResMut<T>) {} fn t<T>(r: Res<T>) {}";
    BOOST_TEST(of_calls(fmt::format("app.add_systems(Update, (({}), ({})).chain())", first, second), items) == "");
}

BOOST_AUTO_TEST_CASE(sets_are_ordered_in_their_own_schedule) {
    const std::string systems = "app.add_systems(Update, (a.in_set(Phase::One), b.in_set(Phase::Two)));";
    BOOST_TEST(of_calls(systems + "app.configure_sets(Update, (Phase::One, Phase::Two).chain())") == "");
    BOOST_TEST(of_calls(systems + "use Phase::*; app.configure_sets(Update, Two.after(One))") == "");
    BOOST_TEST(of_calls(systems + "app.configure_sets(Last, (Phase::One, Phase::Two).chain())") == "ambiguity a b [R]");
    BOOST_TEST(of_calls(systems +
                        "app.edit_schedule(Update, |s| { s.configure_sets(Phase::One.before(Phase::Two)); })") == "");
    BOOST_TEST(of_calls("let mut s = Schedule::new(Update); s.configure_sets((Phase::One, Phase::Two).chain());"
                        "app.add_schedule(s);" +
                        systems) == "");
}

BOOST_AUTO_TEST_CASE(schedules_apps_and_sub_apps_stay_apart) {
    BOOST_TEST(of_calls("app.add_systems(OnEnter(Phase::One), a).add_systems(OnEnter(Phase::Two), b)") == "");
    BOOST_TEST(of_calls("app.add_systems(OnEnter(Phase::One), a).add_systems(OnEnter(self::Phase::One), b)") ==
               "ambiguity a b [R]");
    BOOST_TEST(of_calls("app.add_systems(Update, a); App::new().add_systems(Update, b).run()") == "");
    BOOST_TEST(
        of_calls("app.add_systems(Update, a); let Some(render) = app.get_sub_app_mut(RenderApp) else { return; };"
                 "render.add_systems(Update, (b, c))") == "ambiguity b c [R]");
}

BOOST_AUTO_TEST_CASE(a_finding_that_several_apps_share_is_reported_once) {
    BOOST_TEST(
        of_calls("app.add_plugins(p); App::new().add_plugins(p)",
                 "fn p(app: &mut App) { app.add_systems(Update, (a, b, d)); } fn d(x: ResMut<X>, y: Res<X>) {}") ==
        "B0002 d [X]; ambiguity a b [R]");
}

BOOST_AUTO_TEST_CASE(every_kind_of_plugin_is_followed) {
    const std::string plugins = R"(
        fn by_function(app: &mut App) { app.add_systems(Update, b); }
        struct Late;
        impl Plugin for Late { fn build(&self, _: &mut App) {} fn finish(&self, app: &mut App) { by_function(app) } }
        struct In<L> { schedule: Interned<dyn ScheduleLabel>, marker: PhantomData<L> }
        impl<L> In<L> { fn new(schedule: impl ScheduleLabel) -> Self { Self { schedule: schedule.intern(), marker: PhantomData } } }
        impl<L> Default for In<L> { fn default() -> Self { Self::new(Update) } }
        impl<L> Plugin for In<L> { fn build(&self, app: &mut App) { let s = self.schedule; app.add_systems(s, b); } }
        struct Group;
        impl PluginGroup for Group {
            fn build(self) -> PluginGroupBuilder { let mut g = PluginGroupBuilder::start::<Self>(); g = g.add(Late); g }
        }
        plugin_group! { struct Listed { :Late } }
        trait Ext { fn add_mine(&mut self, s: impl IntoSystem) -> &mut Self; }
        impl Ext for App { fn add_mine(&mut self, s: impl IntoSystem) -> &mut Self { self.add_systems(Update, s) } }
    )";
    const auto after_a = [&](const std::string& call) {
        return of_calls("app.add_systems(Update, a)." + call, plugins);
    };
    for (const char* call :
         {"add_plugins((DefaultPlugins.set(x), by_function))", "add_plugins(Late).add_plugins(Late)",
          "add_plugins(In::<A>::default())", "add_plugins(In::<A>::new(Update))", "add_plugins(Group)",
          "add_plugins(Listed)", "add_plugins(DefaultPlugins.build().add(Late))", "add_mine(b)",
          "add_plugins(|app: &mut App| by_function(app))"})
        BOOST_TEST(after_a(call) == "ambiguity a b [R]", call);
    for (const char* call : {"add_plugins(In::<A>::new(Last))", "add_plugins(Group.build().disable::<Late>())"})
        BOOST_TEST(after_a(call) == "", call);
}

BOOST_AUTO_TEST_CASE(a_generic_plugin_passes_its_arguments_on) {
    const std::string plugin = R"(
        struct P<S>(S);
        impl<S> P<S> { fn new(state: S) -> Self { Self(state) } }
        impl<S: States> Plugin for P<S> { fn build(&self, app: &mut App) { app.add_systems(OnEnter(self.0.clone()), s::<S>); } }
        fn s<S>(a: ResMut<NextState<S>>, b: Res<NextState<Phase>>) {})";
    for (const char* made : {"P(Phase::One)", "P::new(Phase::One)", "P::<Phase>(Phase::One)"})
        BOOST_TEST(of_calls(fmt::format("app.add_plugins({})", made), plugin) == "B0002 s<Phase> [NextState<Phase>]",
                   made);
}

BOOST_AUTO_TEST_CASE(systems_pass_through_variables_functions_constants_and_loops) {
    BOOST_TEST(of_calls("let pair = (a, b); app.add_systems(WHEN, pair).add_systems(Update, made())",
                        "const WHEN: Update = Update; fn made() -> impl IntoScheduleConfigs { c.after(a).after(b) }") ==
               "ambiguity a b [R]");
    BOOST_TEST(of_calls("for p in [Phase::One, Phase::Two] { app.add_systems(OnEnter(p), a); }"
                        "app.add_systems(OnEnter(Phase::Two), b)") == "ambiguity a b [R]");
}

BOOST_AUTO_TEST_CASE(the_branches_of_a_choice_never_meet) {
    BOOST_TEST(of_calls("if x { app.add_systems(Update, a); } else { app.add_systems(Update, b); }") == "");
    BOOST_TEST(of_calls("match x { 1 => app.add_systems(Update, a), _ => { app.add_systems(Update, b) } }") == "");
    BOOST_TEST(of_calls("if x { app.add_systems(Update, a); return; } app.add_systems(Update, b)") == "");
    BOOST_TEST(of_update("if x { a.into_configs() } else { b.into_configs() }") == "");
    BOOST_TEST(of_calls("if x { app.add_systems(Update, a.before(b)); } else { app.add_systems(Update, a.after(b)); }"
                        "app.add_systems(Update, b)") == "");
    BOOST_TEST(of_calls("if x { app.add_systems(Update, a); } if y { app.add_systems(Update, b); }") ==
               "ambiguity a b [R]");
}

BOOST_AUTO_TEST_CASE(closures_and_pipes) {
    BOOST_TEST(of_update("(a, move |mut r: ResMut<R>, q: Query<(&A, &B)>| { r.0 |= 1; })") ==
               "ambiguity a main::{closure} [R]");
    BOOST_TEST(of_calls("app.add_systems(Update, (a, make(1)))", "fn make(n: u8) -> impl Fn(Res<R>) { move |r| {} }") ==
               "ambiguity a make::{closure} [R]");
    BOOST_TEST(of_update("a.pipe(b)") == "");
    BOOST_TEST(of_update("(a.pipe(b), c.after(b))") == "");
    BOOST_TEST(of_calls("app.add_systems(Update, (d.pipe(a).map(drop), b))", "fn d() {}") == "ambiguity d b [R]");
    BOOST_TEST(of_calls("app.add_systems(Update, a.pipe(d))", "fn d(In(x): In<u8>, w: &mut World) {}") == "");
}

BOOST_AUTO_TEST_CASE(observers_are_checked_alone_wherever_they_are_added) {
    const std::string observer = "fn o(e: On<Hit>, a: ResMut<R>, b: Res<R>) {}";
    for (const char* item : {"fn p(app: &mut App) { app.add_observer(o).add_observer(a); }",
                             "fn s(mut c: Commands) { c.spawn(A).with_children(|p| { p.spawn(B).observe(o); }); }",
                             "fn s(mut c: Commands) { c.spawn(children![(A, Observer::new(o))]); }",
                             "fn button(c: Commands, act: impl IntoObserverSystem) { c.spawn(A).observe(act); }"
                             "fn s(c: Commands) { button(c, o); }"}) {
        const CheckedSource checked(three_writers + observer + item);
        BOOST_TEST(verdict_of(checked.analysis) == "B0002 o [R]", item);
        BOOST_TEST(checked.game.coverage.understood > 0U, item);
        BOOST_TEST(checked.warnings() == "");
    }
}

BOOST_AUTO_TEST_CASE(a_librarys_plugins_are_checked_from_their_roots) {
    const std::string inner =
        "fn inner(app: &mut App) { app.add_systems(Update, (a.in_set(Phase::One), b.in_set(Phase::Two))); }";
    const std::string order = "app.configure_sets(Update, (Phase::One, Phase::Two).chain())";
    BOOST_TEST(source_verdict(three_writers + inner) == "ambiguity a b [R]");
    BOOST_TEST(source_verdict(three_writers + inner + "fn sibling(app: &mut App) { " + order +
                              ".add_systems(Update, c); }") == "");
    BOOST_TEST(source_verdict(three_writers + inner + "fn outer(app: &mut App) { " + order +
                              ".add_plugins(inner).add_systems(Update, c.after(a)); }") == "ambiguity b c [R]");
}

BOOST_AUTO_TEST_CASE(what_the_game_or_bevy_allows_is_no_ambiguity) {
    BOOST_TEST(of_calls("app.add_systems(Update, (a, b)).allow_ambiguous_resource::<R>()") == "");
    BOOST_TEST(of_calls("app.add_systems(Update, (a, b)).ignore_ambiguity(Update, a, b)") == "");
    BOOST_TEST(
        of_calls("app.add_systems(Update, (a, b)); App::new().add_systems(Last, c).allow_ambiguous_resource::<R>()") ==
        "ambiguity a b [R]");
    BOOST_TEST(of_calls("app.add_systems(Update, (s, t))",
                        "fn s(m: ResMut<Assets<Mesh>>) {} fn t(m: Res<Assets<Mesh>>) {}") == "");
}

BOOST_AUTO_TEST_CASE(an_order_that_cannot_be_known_is_a_warning_and_no_finding) {
    for (const auto& [calls, warning] : {
             std::pair("app.add_systems(Update, (a.after(sets[0]), b))",
                       "1: cannot tell which system or set 'sets[0]' is"),
             {"app.add_systems(labels[0], (a, b))", "1: cannot tell which schedule 'labels[0]' is"},
             {"app.add_systems(Update, (a.before(Physics::Step), b.after(Physics::Sync)))",
              "1: 1 conflicting pair in Update cannot be judged: code that was not read may order sets such as "
              "'Physics::Step' and 'Physics::Sync'"},
         }) {
        const CheckedSource checked(game_with(three_writers, calls));
        BOOST_TEST(verdict_of(checked.analysis) == "");
        BOOST_TEST(checked.warnings() == warning);
    }
    BOOST_TEST(of_update("(a, b).before(Physics::Step)") == "ambiguity a b [R]");
}

BOOST_AUTO_TEST_CASE(states_keep_systems_apart) {
    const std::string apart = "(a.run_if(in_state(Phase::One)), b.run_if(ready.and(in_state(Phase::Two))))";
    BOOST_TEST(of_update(apart) == "ambiguity a b [R] harmless");
    BOOST_TEST(of_update(apart, Rules::exact) == "");
    BOOST_TEST(of_update("(a.run_if(in_state(Phase::One)), b.run_if(in_state(chosen[0])))", Rules::exact) ==
               "ambiguity a b [R]");
    BOOST_TEST(of_calls("app.add_systems(Update, (a.run_if(in_state(Phase::One)), b.run_if(in_state(m::Phase::Two))))",
                        "mod m { pub enum Phase { Two } }", Rules::exact) == "ambiguity a b [R]");
}

BOOST_AUTO_TEST_CASE(a_comment_accepts_one_finding) {
    const auto with = [](const std::string& comment) {
        const CheckedSource checked(game_with(comment + "\n" + three_writers, "app.add_systems(Update, (a, b, c))"));
        return verdict_of(checked.analysis) + " | " + checked.warnings();
    };
    const std::string all = "ambiguity a b [R]; ambiguity a c [R]; ambiguity b c [R] | ";
    BOOST_TEST(with("// rcheck: allow(ambiguity, c) they only add") == "ambiguity a b [R]; ambiguity b c [R] | ");
    BOOST_TEST(with("// rcheck: allow(ambiguity, d)") == all + "2: 'a' has no ambiguity with 'd' to allow");
    BOOST_TEST(with("// rcheck: allow(ambiguity)") ==
               all + "2: expected 'allow(ambiguity, OTHER_SYSTEM)' or 'allow(RULE)' after 'rcheck:'");
    BOOST_TEST(with("// rcheck: allow(B0001)\nstruct A;") == all + "2: this comment belongs to no system that is read");
    BOOST_TEST(source_verdict("fn s(a: ResMut<A>, b: Res<A>, // rcheck: allow(B0002)\n c: ResMut<C>, d: Res<C>) {}") ==
               "B0002 s [C]");
    BOOST_TEST(of_update("(a,\n b, // rcheck: allow(ambiguity, a)\n)") == "");
}

BOOST_AUTO_TEST_CASE(a_pasted_fix_removes_its_finding) {
    const std::string query = "Query<\n 'w, 's, Body, // why\n (With<Enemy>, Changed<Hp>,),\n>";
    const std::string rust = game_with(
        "type Body = &'static mut Pos; fn steer(q: Query<&mut Pos, With<Player>>) {}\n"
        "fn chase(q: " +
            query + ") {}",
        "app.add_systems(Update, (steer, chase))");
    const CheckedSource checked(rust);
    const auto fixes = check_report::explain(checked.analysis, checked.analysis.findings.at(0)).fixes;
    const std::string filtered = "Query<'w, 's, Body, (With<Enemy>, Changed<Hp>, Without<Player>)>";
    BOOST_TEST(fixes.front().text == "keep them apart: at game.rs:3, write " + filtered);
    BOOST_TEST(source_verdict(replace_all(rust, query, filtered)) == "");
    BOOST_TEST(fixes.back().text == "order them: at game.rs:1, write chase.after(steer)");
    BOOST_TEST(source_verdict(replace_all(rust, "chase))", "chase.after(steer)))")) == "");
}

BOOST_AUTO_TEST_CASE(code_that_never_ends_is_stopped) {
    const CheckedSource recursive(game_with(
        "fn p(app: &mut App) { p(app); app.add_plugins(again()); } fn again() -> P { again() }", "app.add_plugins(p)"));
    BOOST_TEST(recursive.warnings() == "2: cannot tell which plugin 'again()' is");
    std::string deep;
    for (int level = 0; level < 200; ++level)
        deep += fmt::format("fn f{}(app: &mut App) {{ f{}(app); }}\n", level, level + 1);
    BOOST_TEST(contains(test::error_of([&] { const CheckedSource checked(game_with(deep, "f0(&mut app)")); }),
                        "the nesting limit is reached"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
