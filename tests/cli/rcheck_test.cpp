#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(rcheck, Sandbox)

constexpr std::string_view steer_and_chase = R"(systems:
  - name: steer
    params: ["Query<&mut Transform, With<Player>>"]
  - name: chase
    params: ["Query<&mut Transform, With<Enemy>>"]
)";

/// A pipe that prints a Python expression of the JSON report `r` and its findings `f`.
std::string pick(const std::string& expression) {
    return " --format json | python3 -c \"import json, sys; r = json.load(sys.stdin); f = r.get('findings'); print(" +
           expression + ")\"";
}

std::string indented(std::string_view text) {
    return replace_all("    " + replace_all(trim(text), "\n", "\n    "), "\n    \n", "\n\n");
}

BOOST_AUTO_TEST_CASE(the_manual_shows_what_its_example_prints) {
    write("systems.yaml", steer_and_chase);
    const Outcome outcome = run("rcheck systems.yaml");
    BOOST_TEST(outcome.status == 1);
    const std::string manual = read_file(project_folder() / "man/rcheck.1.md");
    BOOST_TEST(contains(manual, indented(steer_and_chase)));
    BOOST_TEST(contains(manual, "For this, rcheck prints:\n\n" + indented(outcome.out) + "\n\nThe"), outcome.out);
}

BOOST_AUTO_TEST_CASE(the_example_game_reads_as_recorded) {
    const Outcome outcome = run("cd $TESTDATA/systems && rcheck systems.yaml --world level1.scn.ron");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(outcome.out == read_file(project_folder() / "testdata/systems/findings.txt"));
    BOOST_TEST(run("cd $TESTDATA/systems && rcheck systems.yaml --baseline baseline.json").status == 0);
}

BOOST_AUTO_TEST_CASE(a_warning_is_no_finding) {
    const Outcome outcome = run("echo 'systems: [steer, {name: b, after: stear}]' | rcheck -");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == "no findings in 2 systems under bevy-0.19\n");
    BOOST_TEST(outcome.err.ends_with("  hint: did you mean 'steer'?\n"));
}

BOOST_AUTO_TEST_CASE(trouble_exits_2_and_writes_nothing) {
    write("m.yaml", "systems: [{name: a, params: Qery<&A>}]");
    const Outcome outcome = run("rcheck m.yaml -o report --write-baseline base; echo $?; ls");
    BOOST_TEST(outcome.out == "2\nm.yaml\n");
    BOOST_TEST(outcome.err.starts_with("m.yaml:1:29: error: unknown system parameter 'Qery<&A>'\n"));
    BOOST_TEST(run("rcheck").status == 2);
    BOOST_TEST(run("echo 'systems: []' | rcheck - --rules bevy-0.15").status == 2);
}

BOOST_AUTO_TEST_CASE(a_cycle_is_printed_with_the_declarations_that_make_it) {
    write("m.yaml", "systems:\n- {name: a, in_set: S}\n- {name: b, in_set: T, before: a}\nchains: [[S, T]]");
    BOOST_TEST(run("rcheck m.yaml").out ==
               R"(m.yaml:4:14: error: Update cannot be built: the order has a cycle: a -> b -> a [order-cycle]
    4 | chains: [[S, T]]
      |              ^
  note: 'S' is before 'T'
m.yaml:3:32: note: 'b' is before 'a'
    3 | - {name: b, in_set: T, before: a}
      |                                ^

1 build error in 2 systems under bevy-0.19
)");
}

BOOST_AUTO_TEST_CASE(json_has_one_ambiguity_for_each_pair) {
    write("m.yaml",
          "systems: [{name: a, params: 'ResMut<R>'}, {name: b, params: 'Res<R>, Query<&A>'}, {name: c, writes: A, "
          "with: B}]");
    BOOST_TEST(
        run("rcheck m.yaml" +
            pick("[(x['kind'], x['systems'], x['components'], x['witness'], 'class' in x) for x in f]"))
            .out ==
        "[('ambiguity', ['a', 'b'], ['R'], None, False), ('ambiguity', ['b', 'c'], ['A'], ['A', 'B'], False)]\n");
}

BOOST_AUTO_TEST_CASE(the_fixes_for_one_query_edit_its_terms) {
    write("m.yaml",
          "systems: [{name: a, params: 'Query<(&A, &mut A)>'}, {name: b, params: 'Query<(EntityMutExcept<A>, &B)>', "
          "after: a}]");
    BOOST_TEST(
        run("rcheck m.yaml | grep fix:").out ==
        "  fix: remove &A from the query's data\n  fix: replace EntityMutExcept<A> with EntityMutExcept<(A, B)>\n");
}

BOOST_AUTO_TEST_CASE(a_world_tells_factual_from_hypothetical_in_any_layout) {
    write("m.yaml", steer_and_chase);
    const auto classed = [&](const std::string& file, std::string_view world, const std::string& options = {}) {
        write(file, world);
        return run("rcheck m.yaml --world " + file + options +
                   pick("f[0]['class'], f[0]['entities'], f[0].get('example')"))
            .out;
    };
    const std::string spy = "factual 1 {'id': '7', 'name': 'Spy'}\n";
    BOOST_TEST(classed("w.json", R"({"entities": {"7": {"components": {"g::Player": {}, "g::Transform": {}}}}})") ==
               "hypothetical 0 None\n");
    BOOST_TEST(classed("w.scn.ron", R"((resources: {}, entities: {7: (components: {"g::Player": (), "g::Enemy": (),
        "g::Transform": (), "bevy_core::name::Name": (hash: 1, name: "Spy")})}))") == spy);
    BOOST_TEST(classed("reply.json", R"({"jsonrpc": "2.0", "id": 1, "result": [{"entity": 7, "has": {"g::Enemy": true},
        "components": {"g::Player": {}, "g::Transform": {}, "bevy_ecs::name::Name": "Spy"}}]})") == spy);
    BOOST_TEST(classed("w.yaml",
                       "entities: [{id: 7, name: Spy, components: [Player, {type: Enemy}, {Transform: 1}]}]") == spy);
    BOOST_TEST(classed("w.yaml", "entities: {7: {Name: Spy, Player: , Enemy: , Transform: }}") == spy);
    write("s.yaml",
          "root: Save\ntypes:\n  Save: {struct: {units: {type: Vec<Unit>, key: uid, defines: entities}}}\n"
          "  Unit: {struct: {uid: Entity, name: String, parts: TypeMap}}\n  Player: {type: any}\n  Enemy: {type: "
          "any}\n  Transform: {type: any}\n");
    BOOST_TEST(classed("w.yaml", "units: [{uid: 7, name: Spy, parts: {Player: 1, Enemy: 1, Transform: 1}}]",
                       " --schema s.yaml") == spy);
    BOOST_TEST(
        run("rcheck m.yaml --world w.yaml").err.starts_with("w.yaml:1:1: error: expected a world, found no entities"));
}

BOOST_AUTO_TEST_CASE(a_short_name_may_not_fit_two_types_of_the_world) {
    write("m.yaml", steer_and_chase);
    write("w.yaml", "entities: {1: {components: ['ui::Player', 'game::Player']}}");
    BOOST_TEST(run("rcheck m.yaml --world w.yaml")
                   .err.starts_with("m.yaml:3:42: error: 'Player' could be 'ui::Player' or 'game::Player'"));
}

BOOST_AUTO_TEST_CASE(a_schema_catches_a_misspelt_component) {
    write("s.yaml", "types: {'game::Health': {type: u32}, 'game::Score': {type: u32}}");
    write(
        "m.yaml",
        "systems: [{name: a, params: 'Query<&Health, (With<Mark>, Allow<Disabled>)>, Res<Time>'}]\nunreflected: Mark");
    BOOST_TEST(run("rcheck m.yaml --schema s.yaml 2>&1").out == "no findings in 1 system under bevy-0.19\n");
    const Outcome outcome = run("echo 'systems: [{name: a, reads: Helth}]' | rcheck - --schema s.yaml");
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.err, ":1:28: error: the schema has no type 'Helth'\n"));
    BOOST_TEST(outcome.err.ends_with("did you mean 'Health'?\n"));
}

BOOST_AUTO_TEST_CASE(a_plan_shows_both_kinds_of_locking) {
    write("m.yaml", steer_and_chase);
    write("w.yaml", "entities: {1: [Player, Transform], 2: [Enemy, Transform]}");
    BOOST_TEST(run("rcheck plan m.yaml --world w.yaml").out == R"(Update: 2 systems
  locking        hypothetical: 2 batches  factual: 1 batch
  batch 1        steer                    steer, chase
  batch 2        chase
  longest chain  steer -> chase           steer
)");
    BOOST_TEST(run("rcheck plan m.yaml" + pick("r['schedules'][0]['hypothetical']['batches']")).out ==
               "[['steer'], ['chase']]\n");
    BOOST_TEST(run("echo 'systems: [{name: a, before: a}]' | rcheck plan -").status == 1);
}

BOOST_AUTO_TEST_CASE(a_baseline_survives_edits_fails_on_new_findings_and_names_stale_ones) {
    write("m.yaml",
          "systems: [{name: a, writes: [A, B]}, {name: b, reads: [A, B]}, {name: c, params: 'Query<&mut R>, Res<R>'}]");
    BOOST_TEST(run("rcheck m.yaml --write-baseline base.json").status == 0);
    BOOST_TEST(read("base.json") == R"({
  "version": 1,
  "accepted": [
    {"kind": "ambiguity", "schedule": "Update", "systems": ["a", "b"], "components": ["A", "B"]},
    {"kind": "param_conflict", "schedule": "Update", "systems": ["c"], "components": ["R"]}
  ]
}
)");
    const auto against = [&](const std::string& systems) {
        write("m.yaml", "systems: [" + systems + "]");
        return run("rcheck m.yaml --baseline base.json" +
                   pick("len(f), r['accepted'], [s['line'] for s in r['stale']]"))
            .out;
    };
    const std::string reordered =
        "{name: c, params: 'Res<R>, Query<&mut R>'}, {name: b, reads: [B, 'game::A', C]}, other, ";
    BOOST_TEST(against(reordered + "{name: a, writes: [B, A]}") == "0 2 []\n");
    BOOST_TEST(against(reordered + "{name: a, writes: [B]}") == "0 2 []\n");
    BOOST_TEST(against(reordered + "{name: a, writes: [A, B, C]}") == "1 1 [4]\n");
    BOOST_TEST(against("{name: c, params: 'Res<R>, Res<R>, Query<&mut R>'}") == "1 1 [4]\n");
    write("m.yaml", "systems: [c]");
    const Outcome outcome = run("rcheck m.yaml --baseline base.json");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.err.starts_with(
        "base.json:4:5: warning: stale baseline entry: the ambiguity of a and b on A, B is gone\n"));
}

BOOST_AUTO_TEST_CASE(every_format_keeps_awkward_names_as_text) {
    write("my game,1.yaml", R"(systems: [{name: "a\e[1m\"<&\\", writes: A}, {name: "b\n::error::100%", writes: A}])");
    const std::string check = "rcheck 'my game,1.yaml' --format ";
    for (const std::string format : {"text", "json", "sarif", "github", "junit", "dot"}) {
        const Outcome outcome = run(check + format);
        BOOST_TEST(outcome.status == 1);
        BOOST_TEST((!contains(outcome.out, '\x1b') && !contains(outcome.out, "\n::error::")), format);
    }
    const std::string annotation = run(check + "github").out;
    BOOST_TEST(annotation.starts_with("::error file=my game%2C1.yaml,line=1,col=81,title=rcheck ambiguity::"));
    BOOST_TEST((contains(annotation, "100%25") && annotation.find('\n') == annotation.size() - 1));
    write("junit.py", R"py(import sys, xml.etree.ElementTree as tree
root = tree.parse(sys.stdin).getroot()
print(root.get('tests'), root.get('failures'), root.find('.//failure').get('type')))py");
    BOOST_TEST(run(check + "junit | python3 junit.py").out == "1 1 ambiguity\n");
    write("sarif.py", R"py(import json, sys
log = json.load(sys.stdin)
run = log['runs'][0]
result = run['results'][0]
place = result['locations'][0]['physicalLocation']
print(log['version'], run['tool']['driver']['rules'][result['ruleIndex']]['id'], place['artifactLocation']['uri']))py");
    BOOST_TEST(run(check + "sarif | python3 sarif.py").out == "2.1.0 ambiguity my%20game%2C1.yaml\n");
    const std::string graph = run(check + "dot").out;
    BOOST_TEST(contains(graph, R"([1m\"<&amp;\\"];)"));
    BOOST_TEST(contains(graph, "s0_0 -> s0_1 [dir=none, style=dashed"));
}

BOOST_AUTO_TEST_CASE(an_export_without_access_gives_the_engines_own_conflicts) {
    BOOST_TEST(run("rcheck $TESTDATA/systems/app_data.ron" +
                   pick("[(x['systems'], len(x['components']), x['witness']) for x in f]"))
                   .out ==
               "[(['pong::move_ball', 'pong::move_paddles'], 1, None), (['pong::move_paddles', 'pong::save_replay'], "
               "0, None)]\n");
    BOOST_TEST(
        run("rcheck plan $TESTDATA/systems/app_data.ron" + pick("len(r['schedules'][0]['hypothetical']['batches'])"))
            .out == "5\n");
}

BOOST_AUTO_TEST_CASE(an_export_with_access_is_explained_and_takes_invariants) {
    run("cp $TESTDATA/systems/schedule_graph.json graph.json");
    BOOST_TEST(run("rcheck graph.json" + pick("[x['witness'][1:] for x in f]")).out ==
               "[['pong::Ball', 'pong::Paddle']]\n");
    BOOST_TEST(run("rcheck graph.json --recompute" + pick("len(f), f[1]['components'], f[1]['witness']")).out ==
               "2 ['pong::Score'] None\n");
    BOOST_TEST(run("echo \"[$(cat graph.json)]\" | rcheck -").status == 1);
    BOOST_TEST(run("echo '{include: graph.json, invariants: [disjoint: [Ball, Paddle]]}' | rcheck -").status == 0);
    BOOST_TEST(run("echo '{include: graph.json, chains: [[move_ball, move_paddles]]}' | rcheck -").status == 0);
}

BOOST_AUTO_TEST_CASE(a_damaged_export_or_an_error_reply_is_refused) {
    const Outcome damaged =
        run("sed 's/System(4)/System(5)/' $TESTDATA/systems/app_data.ron > app.ron; rcheck app.ron");
    BOOST_TEST(damaged.err.starts_with("app.ron:22:36: error: expected a whole number from 0 to 4, found '5'\n"));
    write("reply.json", R"({"jsonrpc": "2.0", "id": 1, "error": {"code": -23501, "message": "no such schedule"}})");
    BOOST_TEST(contains(run("rcheck reply.json").err, "expected a schedule, found an error reply: no such schedule"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
