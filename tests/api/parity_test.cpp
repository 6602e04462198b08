// The programs are clients of the public API. These tests ask both the same question, and expect the same bytes.
#include <array>
#include <cstdlib>

#include <boost/test/unit_test.hpp>

#include "base/platform/environment.hpp"
#include "base/text.hpp"
#include "reflectdiff/reflectdiff.hpp"
#include "report/terminal.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

class ParitySandbox : public Sandbox {
public:
    /// The file under the name that a program run here gives it.
    [[nodiscard]] Snapshot snapshot(const std::string& name, std::optional<Syntax> syntax = {}) const {
        return Snapshot::parse(read(name), name, syntax);
    }

    [[nodiscard]] static std::string printed(const std::vector<Diagnostic>& messages, std::string_view program) {
        std::string text;
        for (const Diagnostic& message : messages) text += render(message, {}, program);
        return text;
    }

    /// `api` does what `command` does. If it throws, the program must fail with the same words.
    void expect_same(const std::string& command, const std::function<Outcome()>& api) const {
        Outcome expected;
        const std::string program = command.substr(0, command.find(' '));
        try {
            expected = api();
        } catch (const Misfit& misfit) {
            expected = {1, "", printed(misfit.diagnostics(), program)};
        } catch (const Error& error) {
            expected = {2, "", printed(error.diagnostics(), program)};
        }
        const Outcome outcome = run(command);
        BOOST_TEST_CONTEXT(command) {
            BOOST_TEST(outcome.status == expected.status);
            BOOST_TEST(outcome.out == expected.out);
            BOOST_TEST(outcome.err == expected.err);
        }
    }

    /// Tries every format, both on a Diff that was made for it and on one that was made for none.
    void expect_same_diffs(const std::string& before, const std::string& after, const std::string& flags = {},
                           const Options& options = {}, const WriteOptions& write_options = {}) const {
        for (const std::string name :
             {"text", "stat", "tree", "json", "html", "patch", "binary", "json-patch", "merge-patch", "markdown"}) {
            const Format format = format_named(name).value();
            BOOST_TEST(name_of(format) == name);
            for (const bool names_format : {true, false}) {
                expect_same(
                    join(std::array<std::string, 6>{"rdiff", before, after, flags, "--format", name}, " "), [&] {
                        const std::array files{snapshot(before), snapshot(after)};
                        const Diff changes = names_format ? diff(files[0], files[1], options, format)
                                                          : diff(files[0], files[1], options);
                        PatternCheck patterns(options);
                        patterns.look_in(files);
                        std::string output = changes.write(format, write_options);
                        return Outcome{changes.empty() ? 0 : 1, std::move(output),
                                       printed(changes.warnings(), "rdiff") + printed(patterns.warnings(), "rdiff")};
                    });
            }
        }
    }
};

BOOST_FIXTURE_TEST_SUITE(parity, ParitySandbox)

BOOST_AUTO_TEST_CASE(every_format_of_a_world) {
    run("cp $TESTDATA/world/* .");
    expect_same_diffs("old.json", "new.json");
    expect_same_diffs("old.json", "old.json");
    expect_same_diffs("old.scn.ron", "new.scn.ron", "--all", {}, {.all = true});
    expect_same_diffs("old.json", "new.json", "--color always", {}, {.color = true});
    expect_same("rdiff old.json new.json --format binary --one-way", [&] {
        return Outcome{1, diff(snapshot("old.json"), snapshot("new.json")).write(Format::binary, {.one_way = true}),
                       ""};
    });
}

BOOST_AUTO_TEST_CASE(renumbered_entities_are_compared_by_id_for_an_rfc_patch) {
    write("schema.yaml", "rules: [{path: units, key: id, defines: entities}]");
    write("a.yaml", "units: [{id: 1, hp: 10}, {id: 2, hp: 20}, {id: 3, hp: 30}]");
    write("b.yaml", "units: [{id: 7, hp: 10}, {id: 8, hp: 20}, {id: 9, hp: 30}]");
    expect_same_diffs("a.yaml", "b.yaml", "--schema " + path_text(path("schema.yaml")),
                      {.schema = path_text(path("schema.yaml"))});
}

BOOST_AUTO_TEST_CASE(a_report_from_ron_to_json_needs_no_schema_where_a_patch_does) {
    write("a.ron", "(hp: 1)");
    write("b.json", R"({"hp": 2, "items": {"sword": [1, 2]}})");
    const Diff changes = diff(snapshot("a.ron"), snapshot("b.json"));
    BOOST_TEST(changes.size() == 2U);
    BOOST_CHECK_THROW(std::ignore = changes.patch(), Error);
    expect_same_diffs("a.ron", "b.json");
    write("c.json", R"({"hp": 2})");
    expect_same_diffs("a.ron", "c.json");
    expect_same_diffs("c.json", "a.ron");
}

BOOST_AUTO_TEST_CASE(a_patch_from_ron_to_json_is_made_where_no_report_can_be) {
    write("a.ron", "(hp: 1, last: Hit(damage: 3))");
    write("b.json", R"({"hp": 2})");
    BOOST_CHECK_THROW(std::ignore = diff(snapshot("a.ron"), snapshot("b.json"), {}, Format::text), Error);
    expect_same("rdiff a.ron b.json --format patch",
                [&] { return Outcome{1, diff(snapshot("a.ron"), snapshot("b.json")).patch().text(), ""}; });
}

BOOST_AUTO_TEST_CASE(warnings_and_errors) {
    write("a.json", R"({"units": [1], "hp": 1, "hp": 2})");
    write("b.json", R"({"units": [2], "hp": 1})");
    write("broken.json", R"({"units": ,})");
    write("schema.yaml", "root: Vec<u8>");
    BOOST_TEST(diff(snapshot("a.json"), snapshot("b.json")).warnings().size() == 1U);
    expect_same_diffs("a.json", "b.json", "--ignore unit", {.ignore = {"unit"}});
    expect_same_diffs("a.json", "broken.json");
    expect_same_diffs("a.json", "b.json", "--tolerance much", {.tolerance = "much"});
    expect_same_diffs("a.json", "b.json", "--schema " + path_text(path("schema.yaml")),
                      {.schema = path_text(path("schema.yaml"))});
}

BOOST_AUTO_TEST_CASE(project_settings_count_only_when_asked_for) {
    write(".rdiff.yaml", "files: {'*.sav': {syntax: json, ignore: clock}}");
    write("a.sav", R"({"clock": 1, "hp": 1})");
    write("b.sav", R"({"clock": 2, "hp": 2})");
    BOOST_TEST(diff(Snapshot::load(path("a.sav")), Snapshot::load(path("b.sav"))).size() == 2U);
    Settings settings;
    BOOST_TEST(apply_project_settings(settings, path("b.sav")));
    const Diff changes = diff(snapshot("a.sav", settings.syntax), snapshot("b.sav", settings.syntax), settings.options);
    BOOST_TEST(changes.size() == 1U);
    BOOST_TEST(run("rdiff a.sav b.sav").out == changes.text());
}

BOOST_AUTO_TEST_CASE(the_users_presets_count_unless_they_are_turned_off) {
    write("presets/mine.yaml", "recognize: {has: mana}\nrules: [{path: mana, derived: true}]");
    write("game.yaml", "include: mine");
    write("a.json", R"({"mana": 1})");
    write("b.json", R"({"mana": 2})");
    const auto report = [&](const Options& options) {
        return diff(snapshot("a.json"), snapshot("b.json"), options).text();
    };
    const std::string plain = run("rdiff a.json b.json").out;
    platform::set_environment_variable("REFLECTDIFF_PRESETS", path_text(path("presets")).c_str());
    BOOST_TEST(report({.user_presets = false}) == plain);
    BOOST_TEST(report({}) != plain);
    BOOST_TEST(report({}) == run("REFLECTDIFF_PRESETS=" + path_text(path("presets")) + " rdiff a.json b.json").out);
    BOOST_TEST(report({.presets = {path("presets/mine.yaml")}, .user_presets = false}) == report({}));
    for (const std::string& schema : {std::string("mine"), path_text(path("game.yaml"))}) {
        BOOST_CHECK_NO_THROW(report({.schema = schema}));
        BOOST_CHECK_THROW(report({.schema = schema, .user_presets = false}), Error);
    }
    platform::set_environment_variable("REFLECTDIFF_PRESETS", "");
}

BOOST_AUTO_TEST_CASE(applying_every_patch_format) {
    write("a.yaml", "hp: 1  # low\nitems: [x]\n");
    write("b.yaml", "hp: 2\nitems: [x, y]\n");
    write("other.yaml", "mana: 1\n");
    for (const Format format : {Format::patch, Format::binary, Format::json_patch, Format::merge_patch}) {
        write("p", diff(snapshot("a.yaml"), snapshot("b.yaml")).write(format));
        const auto named = format == Format::merge_patch ? std::optional(format) : std::nullopt;
        for (const std::string file : {"a.yaml", "other.yaml"}) {
            expect_same("rpatch apply " + file + (named ? " p --format merge-patch" : " p"), [&] {
                return Outcome{0, apply(PatchFile::parse(read("p"), "p", named), snapshot(file)).bytes(), ""};
            });
        }
    }
    BOOST_CHECK_THROW(std::ignore = PatchFile::parse("{}", "p", Format::html), Error);
}

BOOST_AUTO_TEST_CASE(showing_inverting_composing_and_demanding_the_very_file) {
    write("a.json", "[1, 2]");
    write("respaced.json", "[1,2]");
    const Snapshot middle = Snapshot::parse("[1, 3]");
    const Patch first = diff(snapshot("a.json"), middle).patch();
    const Patch second = diff(middle, Snapshot::parse("[4, 3]")).patch();
    first.save(path("first"));
    second.save(path("second"));
    BOOST_TEST(second.follows(first));
    BOOST_TEST(!first.follows(second));
    BOOST_TEST(run("rpatch compose first second").out == compose(first, second).text());
    BOOST_TEST(run("rpatch show first").out == first.report());
    BOOST_TEST(run("rpatch invert first").out == first.inverse().text());
    BOOST_TEST(run("rpatch convert second --one-way --format binary").out == second.one_way().binary());
    for (const std::string file : {"a.json", "respaced.json"}) {
        expect_same("rpatch apply --exact " + file + " first", [&] {
            first.require_exact_base(snapshot(file));
            return Outcome{0, apply(first, snapshot(file)).bytes(), ""};
        });
    }
}

BOOST_AUTO_TEST_CASE(merging_three_files) {
    write("base.yaml", "a: 1\nb: 1\n");
    write("ours.yaml", "a: 2\nb: 1\n");
    write("clean.yaml", "a: 1\nb: 2\n");
    write("conflicting.yaml", "a: 3\nb: 2\n");
    write("broken.yaml", "a: [\n");
    const std::array<std::pair<std::string, ConflictOptions>, 3> choices{{
        {"", {}},
        {" --prefer theirs", {.prefer = Prefer::theirs}},
        {" --diff3 --marker-size 3", {.marker_size = 3, .show_base = true}},
    }};
    for (const std::string theirs : {"clean.yaml", "conflicting.yaml", "broken.yaml"}) {
        for (const auto& choice : choices) {
            expect_same("rpatch merge base.yaml ours.yaml " + theirs + choice.first, [&] {
                const MergeOutcome result =
                    merge(snapshot("base.yaml"), snapshot("ours.yaml"), snapshot(theirs), {}, choice.second);
                return Outcome{result.is_clean() ? 0 : 1, result.bytes, printed(result.messages, "rpatch")};
            });
        }
    }
    const Snapshot base = snapshot("base.yaml");
    BOOST_CHECK_THROW(std::ignore = merge(base, base, base, {}, {.marker_size = 0}), Error);
}

BOOST_AUTO_TEST_CASE(what_git_is_shown) {
    write("a.yaml", "hp: 1  # low\n");
    write("b.yaml", "hp: 2  # high\n");
    const Snapshot before = Snapshot::parse(read("a.yaml"), "a/x.yaml");
    const Snapshot after = Snapshot::parse(read("b.yaml"), "b/x.yaml");
    const auto shown = [&](const std::string& sides) { return run("rdiff --git --color never x.yaml " + sides).out; };
    const std::string header = "diff --rdiff a/x.yaml b/x.yaml\n";
    BOOST_TEST(comments_report(before, after) == "\ncomments\n  - line 1: # low\n  + line 1: # high\n");
    BOOST_TEST(shown("a.yaml 0 100644 b.yaml 0 100644") ==
               header + diff(before, after).text() + comments_report(before, after) + '\n');
    BOOST_TEST(shown("/dev/null . . b.yaml 0 100644") ==
               header + "new file mode 100644\n" + added_file_report(after) + '\n');
    BOOST_TEST(shown("a.yaml 0 100644 /dev/null . .") ==
               header + "deleted file mode 100644\n" + deleted_file_report(before) + '\n');
}

BOOST_AUTO_TEST_CASE(working_with_schemas) {
    write("a.json", R"({"hp": 300})");
    const Validation result = validate(snapshot("a.json"), {.type = "Vec<u8>"});
    BOOST_TEST(run("rschema validate a.json --type 'Vec<u8>'").out ==
               printed(result.mismatches, "rschema") + "a.json: 1 mismatch (" + result.schema + ")\n");
    BOOST_TEST(run("rschema validate a.json").err == error_of([&] { return validate(snapshot("a.json")); }));
    BOOST_TEST(run("rschema infer a.json").out == infer_schema(std::array{snapshot("a.json")}));
    BOOST_TEST(run("rschema show tiled").out == schema_text({.schema = "tiled"}));
    BOOST_TEST(contains(run("rschema show").out, list_presets().at(0).description));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
