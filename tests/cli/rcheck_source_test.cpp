// rcheck on Cargo projects.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct CargoSandbox : Sandbox {
    void add(const std::string& name, std::string_view text) const {
        std::filesystem::create_directories(path(name).parent_path());
        write(name, text);
    }

    void add_package(const std::string& folder, const std::string& name, const std::string& rest) const {
        add(folder + "/Cargo.toml", fmt::format("[package]\nname = \"{}\"\nversion = \"1.0.0\"\n{}", name, rest));
    }

    /// Runs a command with a Cargo cache of its own, in `home`.
    Outcome shell(const std::string& command) const { return run("export CARGO_HOME=$PWD/home; " + command); }

    /// Each finding as `rule file:line systems`, then the coverage.
    [[nodiscard]] std::string findings(const std::string& arguments) const {
        return shell("rcheck " + arguments +
                     R"sh( --format json | python3 -c "import json, sys; r = json.load(sys.stdin)
for f in r['findings']: print(f['rule'], '%s:%d' % (f['file'], f['line']), *f['systems'], end='; ')
print('%(understood)d/%(found)d' % r['coverage'], end='')")sh")
            .out;
    }
};

BOOST_FIXTURE_TEST_SUITE(rcheck_source, CargoSandbox)

const std::string example_findings =
    "ambiguity src/movement.rs:13 steer chase; ambiguity src/combat.rs:30 poison regenerate; "
    "ambiguity src/main.rs:36 lose start_on_key; 7/7";

BOOST_AUTO_TEST_CASE(a_package_is_named_by_its_folder_its_cargo_file_or_its_root) {
    run("cp -r $TESTDATA/game/. .");
    for (const char* path : {".", "./", "Cargo.toml", "src", "src/main.rs"})
        BOOST_TEST(findings(path) == example_findings, path);
    BOOST_TEST(findings("src/movement.rs") == "ambiguity src/movement.rs:13 steer chase; 2/2");
    BOOST_TEST(
        contains(run("rcheck .").out, "write start_on_key.after(crate::combat::lose), and make 'lose' pub(crate)\n"));
    BOOST_TEST(run("cd src; rcheck . | head -c 12").out == "movement.rs:");
    run("rm Cargo.toml");
    BOOST_TEST(findings(".") == example_findings);
}

BOOST_AUTO_TEST_CASE(files_saved_on_windows_read_the_same) {
    run(R"(cp -r $TESTDATA/game/. .; rcheck extract . -o m.yaml; sed -i -e '1s/^/\xEF\xBB\xBF/' -e 's/$/\r/' src/* Cargo.toml m.yaml)");
    BOOST_TEST(findings(".") == example_findings);
    BOOST_TEST(run("rcheck extract . --check m.yaml").status == 0);
}

BOOST_AUTO_TEST_CASE(features_come_from_the_command_line_and_from_other_packages) {
    add("Cargo.toml",
        "[workspace]\nmembers = ['crates/*']\n[workspace.dependencies]\nbevy = '0.17'\nparts = {\npath = "
        "'crates/game-parts', package = 'game-parts',\n}");
    add_package("crates/game-parts", "game-parts", "[dependencies]\nbevy.workspace = true\n[features]\nloud = []");
    add("crates/game-parts/src/lib.rs", "#[path = \"x/sound.rs\"] pub mod audio;");
    add("crates/game-parts/src/x/sound.rs", "pub fn play(a: ResMut<A>, #[cfg(feature = \"loud\")] b: Res<A>) {}");
    add_package("crates/game", "game",
                "[dependencies]\nparts.workspace = true\n[features]\ndefault = ['full']\nfull = ['parts/loud']");
    add("crates/game/src/main.rs", "fn main() { App::new().add_systems(Update, parts::audio::play); }");
    const std::string conflict = "B0002 crates/game-parts/src/x/sound.rs:1 play; 1/1";
    BOOST_TEST(findings(".") == conflict);
    BOOST_TEST(findings("crates/game") == conflict);
    BOOST_TEST(findings(". --no-default-features") == "1/1");
    BOOST_TEST(findings(". --no-default-features --features game-parts/loud,full") == conflict);
    BOOST_TEST(findings(". --no-default-features --all-features") == conflict);
    BOOST_TEST(contains(run("rcheck .").out, "under bevy-0.17;"));
    const Outcome typo = run("rcheck . --features lud");
    BOOST_TEST(typo.status == 2);
    BOOST_TEST(contains(typo.err, "did you mean 'loud'?"), typo.err);
}

BOOST_AUTO_TEST_CASE(each_program_and_example_is_an_app_of_its_own) {
    add_package(".", "game", "");
    for (const char* root : {"src/main.rs", "src/bin/tool.rs", "examples/demo/main.rs"})
        add(root, "fn main() { App::new().add_systems(Update, s); } fn s(a: ResMut<A>) {}");
    BOOST_TEST(findings(".") == "3/3");
    BOOST_TEST(findings("examples") == "1/1");
    BOOST_TEST(run("rcheck plan . | grep system").out ==
               "Update of game: 1 system\nUpdate of tool: 1 system\nUpdate of demo: 1 system\n");
}

BOOST_AUTO_TEST_CASE(the_release_comes_from_the_lock_file_and_an_unknown_one_is_named) {
    add_package(".", "game", "[dependencies]\nbevy = '0.14'");
    add("src/main.rs", "fn main() {}");
    const Outcome old = run("rcheck .");
    BOOST_TEST(old.err.starts_with(
                   "Cargo.toml:5:8: warning: there are no rules for Bevy 0.14, so the nearest are used: bevy-0.16\n"),
               old.err);
    BOOST_TEST(old.out == "no findings under bevy-0.16; understood 0 of 0 systems and observers\n");
    add("Cargo.lock", "[[package]]\nname = 'bevy'\nversion = '0.18.1'");
    BOOST_TEST(contains(run("rcheck . 2>&1").out, "no findings under bevy-0.18;"));
    BOOST_TEST(contains(run("rcheck . --rules exact").out, "under exact;"));
}

BOOST_AUTO_TEST_CASE(a_dependency_is_read_from_cargos_cache_or_a_vendor_folder) {
    add_package("game", "game", "[dependencies]\nbevy = '0.19'\nphysics = '1'");
    add("game/src/main.rs", R"(use physics::*;
        fn main() { App::new().add_plugins(plugin).add_systems(Update, (a.before(Step::One), b.after(Step::Two))); }
        fn a(bodies: Bodies, own: Query<&Body>) {} fn b(bodies: Query<&mut Body>) {})");
    BOOST_TEST(findings("game") == "1/2");
    for (const std::string folder :
         {"home/registry/src/index/physics-1.0.0", "game/vendor/physics", "home/git/checkouts/physics-0a/1234567"}) {
        add_package(folder, "physics", "[dependencies]\nbevy_ecs = '0.19'");
        add(folder + "/src/lib.rs", R"(pub struct Body; pub enum Step { One, Two }
            #[derive(SystemParam)] pub struct Bodies(Query<&'static mut Body>);
            pub fn plugin(app: &mut App) { app.configure_sets(Update, (Step::One, Step::Two).chain()).add_systems(Update, bad); }
            fn bad(a: Bodies, b: Bodies) {})");
        if (contains(folder, "git"))
            add("game/Cargo.lock",
                "[[package]]\nname = 'physics'\nversion = '1.0.0'\nsource = 'git+file:///physics#123456789'");
        BOOST_TEST(findings("game") == "B0001 game/src/main.rs:3 a; 2/2", folder);
        BOOST_TEST(shell("rcheck game").err == "");
        run("rm -r " + folder);
    }
}

BOOST_AUTO_TEST_CASE(a_broken_file_is_a_warning_unless_nothing_else_is_left) {
    run("cp -r $TESTDATA/game/. .; echo 'fn half(' >> src/combat.rs; echo 'mod gone;' >> src/main.rs");
    const Outcome outcome = run("rcheck .");
    BOOST_TEST(contains(outcome.err, "src/combat.rs:44:8: warning: this '(' is never closed"), outcome.err);
    BOOST_TEST(contains(outcome.err,
                        "src/main.rs:41:5: warning: the module 'gone' is not read: there is no file src/gone.rs"));
    BOOST_TEST(findings(".") == "ambiguity src/movement.rs:13 steer chase; 3/3");
    for (const auto& [command, message] : {
             std::pair("cp src/combat.rs src/main.rs; rcheck .", "src/main.rs:44:8: error: this '(' is never closed"),
             {"truncate -s 1G src/main.rs; rcheck .",
              "src/main.rs: error: the size limit is reached: a Rust file may have 16 MiB"},
             {"echo '[package' > Cargo.toml; rcheck .", "Cargo.toml:1:9: error: "},
             {"echo '[=]' > Cargo.toml; rcheck .", "Cargo.toml:1:2: error: "},
             {"echo 'a = 1é' > Cargo.toml; rcheck .", "Cargo.toml:1:6: error: "},
             {"rm -r *; rcheck .", ".: error: there is no Rust source to check here"},
             {"rcheck extract . -o main.rs", "rcheck: error: 'main.rs' would replace source"},
             {"rcheck gone.rs", "gone.rs: error: cannot open: No such file"},
             {"echo '{}' > m.yaml; rcheck m.yaml --features a", "rcheck: error: features apply to Rust source"},
             {"rcheck extract m.yaml", "rcheck: error: expected a folder, a Cargo.toml or a .rs file"},
         }) {
        const Outcome trouble = run(command);
        BOOST_TEST(trouble.status == 2, command);
        BOOST_TEST(trouble.err.starts_with(message), trouble.err);
    }
}

BOOST_AUTO_TEST_CASE(an_extracted_manifest_has_the_same_findings_until_it_is_stale) {
    run("cp -r $TESTDATA/game/. .; rcheck extract . --features cheats -o m.yaml; rcheck . --features cheats "
        "--write-baseline b.json");
    BOOST_TEST(run("rcheck m.yaml --write-baseline - ").out == read("b.json"));
    BOOST_TEST(contains(read("m.yaml"), "- \"Query<&mut Transform, With<Enemy>>\"\n"));
    BOOST_TEST(run("sed -i '1i // Lines move.' src/*; rcheck extract . --features cheats --check m.yaml").status == 0);
    const Outcome stale =
        run("sed -i 's/Res<Time>/ResMut<Time>/' src/*; rcheck extract . --features cheats --check m.yaml");
    BOOST_TEST(stale.status == 1);
    BOOST_TEST(contains(stale.err, "error: the manifest is stale: the source now gives '- ResMut<Time>' here"),
               stale.err);
}

BOOST_AUTO_TEST_CASE(a_manifest_adds_invariants_and_aliases_to_the_source_that_it_includes) {
    run("cp -r $TESTDATA/game/. .; sed -i 's/time: Res<Time>/pad: Gamepads, hp: Query<\\&Hp>/' src/movement.rs");
    write("m.yaml",
          "include: .\ninvariants: [{disjoint: [Player, Enemy]}]\naliases: {Gamepads: Query<&mut "
          "Hp>}\nallow_ambiguous: ['NextState<*>', Health]");
    BOOST_TEST(findings("m.yaml") == "B0001 src/movement.rs:9 steer; 7/7");
}

BOOST_AUTO_TEST_CASE(sarif_has_what_github_asks_for) {
    std::string yaml = "systems:\n- name: last\n  params: |\n    ResMut<A>, Res<\n    A>\n";
    for (int index = 0; index < 225; ++index) yaml += fmt::format("- {{name: s{}, exclusive: true}}\n", index);
    write("m.yaml", yaml);
    const Outcome outcome =
        run(R"sh(rcheck m.yaml --format sarif | python3 -c "import json, sys; r = json.load(sys.stdin)['runs'][0]
first = r['results'][0]; region = first['locations'][0]['physicalLocation']['region']
print(len({x['partialFingerprints']['primaryLocationLineHash'] for x in r['results']}), len(r['results']), first['ruleId'],
      region['startLine'], region['endLine'], all(x['fullDescription']['text'] and x['help']['text'] for x in r['tool']['driver']['rules']))")sh");
    BOOST_TEST(outcome.out == "25000 25000 B0002 4 5 True\n");
    BOOST_TEST(contains(outcome.err, "the report has 25,000 of the 25,426 findings"), outcome.err);
}

BOOST_AUTO_TEST_CASE(recomputing_an_export_says_that_it_lacks_exclusions) {
    write("e.json",
          R"({"schedules": [{"name": "Update", "system_sets": [], "hierarchy": [], "dependency": [], "components": [],
        "conflicts": [], "systems": [{"name": "a", "apply_deferred": false, "exclusive": false, "deferred": false,
        "filtered_accesses": [{"access": {"reads": [], "writes": [], "reads_inverted": true}, "filter_sets": []}]}]}]})");
    BOOST_TEST(!contains(run("rcheck e.json").err, "exclusions"));
    BOOST_TEST(contains(run("rcheck e.json --recompute").err, "warning: the export lacks the exclusions"));
}

BOOST_AUTO_TEST_CASE(a_stored_manifest_of_version_2_has_the_findings_of_its_baseline) {
    const Outcome outcome = run("cd $TESTDATA/compatibility/2/manifest; rcheck manifest.yaml --baseline baseline.json");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(contains(outcome.out, "1 allowed in place; 4 accepted by the baseline\n"), outcome.out);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
