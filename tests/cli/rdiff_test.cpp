#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct DiffSandbox : Sandbox {
    DiffSandbox() { pair(R"({"hp":1})", R"({"hp":2})"); }

    void pair(const std::string& before, const std::string& after) const {
        write("a.json", before + '\n');
        write("b.json", after + '\n');
    }

    /// The lines of the JSON report that hold changes.
    std::string changes(const std::string& options = {}) const {
        return run("rdiff a.json b.json --format json " + options + " 2>&1 | grep -vE '^(\\{.diff|])' | sed 's/,$//'")
            .out;
    }

    /// The messages of a command that must fail with no result.
    std::string trouble(const std::string& command) const {
        const Outcome outcome = run(command);
        BOOST_TEST(outcome.status == 2, command);
        BOOST_TEST(outcome.out == "");
        return outcome.err;
    }
};

BOOST_FIXTURE_TEST_SUITE(rdiff, DiffSandbox)

constexpr std::string_view hp_report = "a.json -> b.json\n\n~ hp: 1 -> 2\n\n1 change: 1 modified\n";
constexpr std::string_view hp_change = "{\"op\":\"modify\",\"path\":[\"hp\"],\"old\":1,\"new\":2}\n";

BOOST_AUTO_TEST_CASE(different_files_exit_1) {
    const Outcome outcome = run("rdiff a.json b.json");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.out == hp_report);
    BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_CASE(equal_values_in_another_syntax_exit_0) {
    write("a.yaml", "# hero\nhp: 1.0\n");
    const Outcome outcome = run("rdiff a.json a.yaml");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out + outcome.err == "");
    BOOST_TEST(run("rdiff a.json a.yaml --format json").out == "{\"diff\":\"no_change\",\"changes\":[]}\n");
    BOOST_TEST(run("rdiff a.json a.yaml --format tree").out == "NoChange\n");
}

BOOST_AUTO_TEST_CASE(quiet_prints_nothing_but_still_writes_its_file) {
    BOOST_TEST(run("rdiff a.json b.json -q 2>&1; echo $?").out == "1\n");
    BOOST_TEST(run("rdiff a.json b.json -q -o p; rpatch apply a.json p").out == read("b.json"));
}

BOOST_AUTO_TEST_CASE(the_json_report_has_every_operation) {
    pair(R"({"a":1,"b":"1","c":true,"l":[{"id":1},{"id":2},{"id":3,"n":0}]})",
         R"({"a":2,"b":1,"l":[{"id":3,"n":5},{"id":1},{"id":2}],"d":null})");
    BOOST_TEST(run("rdiff a.json b.json --format json --key l=id").out == R"({"diff":"modified","changes":[
{"op":"modify","path":["a"],"old":1,"new":2},
{"op":"replace","path":["b"],"old":"1","new":1},
{"op":"delete","path":["c"],"old":true},
{"op":"move","path":["l",{"where":{"id":3}}],"to":0},
{"op":"modify","path":["l",{"where":{"id":3}},"n"],"old":0,"new":5},
{"op":"insert","path":["d"],"new":null}
]}
)");
}

BOOST_AUTO_TEST_CASE(another_type_at_the_root_is_replaced) {
    pair("[1]", R"({"0":1})");
    BOOST_TEST(run("rdiff a.json b.json --format json").out == R"({"diff":"replaced","changes":[
{"op":"replace","path":[],"old":[1],"new":{"0":1}}
]}
)");
}

BOOST_AUTO_TEST_CASE(a_repeated_key_is_matched_in_order_and_warned_of) {
    pair(R"({"k":1,"k":2})", R"({"k":1,"k":3})");
    const Outcome outcome = run("rdiff a.json b.json --format json");
    BOOST_TEST(outcome.out == R"({"diff":"modified","changes":[
{"op":"modify","path":[{"key":"k","nth":1}],"old":2,"new":3}
]}
)");
    BOOST_TEST(outcome.err.starts_with("a.json:1:8: warning: "), outcome.err);
}

BOOST_AUTO_TEST_CASE(key_matches_elements_by_several_fields) {
    pair(R"([{"x":1,"y":1,"v":0},{"x":1,"y":2,"v":0}])", R"([{"x":1,"y":2,"v":7},{"x":1,"y":1,"v":0}])");
    BOOST_TEST(changes("--key .=x,y --unordered .") ==
               "{\"op\":\"modify\",\"path\":[{\"where\":{\"x\":1,\"y\":2}},\"v\"],\"old\":0,\"new\":7}\n");
}

BOOST_AUTO_TEST_CASE(each_option_leaves_out_only_what_it_names) {
    for (const auto& [before, after, option] : {std::array<std::string, 3>{"[1,2]", "[2,1]", "--unordered x"},
                                                {R"({"cache":1})", R"({"cache":2})", "--ignore '**.cache'"},
                                                {"1", "2", "--only hp"},
                                                {"0.1", "0.35", "--tolerance 0.25"}}) {
        pair(R"({"hp":1,"x":)" + before + '}', R"({"hp":2,"x":)" + after + '}');
        BOOST_TEST(changes(option) == hp_change);
        BOOST_TEST(changes() != hp_change);
    }
}

BOOST_AUTO_TEST_CASE(a_printed_path_works_as_a_pattern) {
    pair(R"({"a b":[{"id":"x.y","v":1}],"hp":1})", R"({"a b":[{"id":"x.y","v":2}],"hp":2})");
    write("path", run(R"(rdiff a.json b.json --only '["a b"]' | sed -n 's/^~ \(.*\): 1 -> 2$/\1/p')").out);
    BOOST_TEST(changes("--ignore \"$(cat path)\"") == hp_change);
}

BOOST_AUTO_TEST_CASE(a_word_in_brackets_is_one_argument) {
    write("[a,b]", R"([{"id": 1, "hp": 1}])");
    write("[[cc]]", R"([{"id": 1, "hp": 2}])");
    BOOST_TEST(run("rdiff '[a,b]' '[[cc]]'").status == 1);
    BOOST_TEST(run("rdiff '[a,b]' '[[cc]]' '--ignore=[id=1]'").status == 0);
    BOOST_TEST(run("rschema infer '[a,b]' '[[cc]]'").status == 0);
    BOOST_TEST(run("rsim delta w.yaml '[x]'").err.starts_with("rsim: error: unexpected argument '[x]'\n"));
}

BOOST_AUTO_TEST_CASE(all_shows_derived_changes) {
    const std::string command = "cd $TESTDATA/world && rdiff old.json new.json --schema schema.yaml --only saved_at";
    BOOST_TEST(!contains(run(command).out, "18:09:47"));
    BOOST_TEST(
        contains(run(command + " --all").out, "~ saved_at: \"2025-03-14T18:02:11Z\" -> \"2025-03-14T18:09:47Z\"\n"));
}

BOOST_AUTO_TEST_CASE(type_sets_the_width_of_numbers) {
    pair("[0.1]", "[0.10000000001]");
    BOOST_TEST(run("rdiff a.json b.json --type 'Vec<f32>'").status == 0);
    BOOST_TEST(run("rdiff a.json b.json --type 'Vec<f64>'").status == 1);
}

BOOST_AUTO_TEST_CASE(a_preset_is_recognised_unless_the_schema_is_none) {
    const std::string command = "cd $TESTDATA/world && rdiff old.scn.ron new.scn.ron --format json";
    BOOST_TEST(run(command + " | head -1").out == "{\"diff\":\"modified\",\"preset\":\"bevy\",\"changes\":[\n");
    BOOST_TEST(run(command + " --schema none | head -1").out == "{\"diff\":\"modified\",\"changes\":[\n");
}

BOOST_AUTO_TEST_CASE(match_by_content_counts_renumbered_entities) {
    run("cp $TESTDATA/world/old.scn.ron a.ron && sed s/429496729/1/ a.ron > b.ron");
    const Outcome outcome = run("rdiff a.ron b.ron --match content --format json");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == "{\"diff\":\"no_change\",\"preset\":\"bevy\",\"renumbered\":3,\"changes\":[]}\n");
    BOOST_TEST(run("rdiff a.ron b.ron --match id | tail -1").out == "6 changes: 3 inserted, 3 deleted\n");
}

BOOST_AUTO_TEST_CASE(syntax_overrides_the_extension) {
    pair("{hp: 1, is: orc}", "{hp: 2, is: orc}");
    BOOST_TEST(run("rdiff a.json b.json").status == 2);
    BOOST_TEST(changes("--syntax yaml") == hp_change);
}

BOOST_AUTO_TEST_CASE(standard_input_and_pipes_are_read) {
    BOOST_TEST(run("cat a.json | rdiff - b.json").out == replace_all(hp_report, "a.json", "<stdin>"));
    BOOST_TEST(run("rdiff <(cat a.json) <(echo 'hp: 2') | tail -3").out == "~ hp: 1 -> 2\n\n1 change: 1 modified\n");
    BOOST_TEST(run("rdiff a.json b.json -o - | rpatch apply a.json -").out == read("b.json"));
}

BOOST_AUTO_TEST_CASE(color_is_for_terminals_unless_asked_for) {
    const std::string colored =
        "\33[1ma.json -> b.json\33[0m\n\n\33[33m~\33[0m hp: \33[31m1\33[0m\33[2m -> \33[0m\33[32m2\33[0m\n\n"
        "\33[1m1 change: 1 modified\33[0m\n";
    const auto on_terminal = [&](const std::string& command) {
        return run("TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' " + command + " | tr -d '\\r'")
            .out;
    };
    BOOST_TEST(on_terminal("rdiff a.json b.json") == colored);
    BOOST_TEST(on_terminal("env NO_COLOR=1 rdiff a.json b.json") == hp_report);
    BOOST_TEST(on_terminal("rdiff a.json b.json --color never") == hp_report);
    BOOST_TEST(run("NO_COLOR=1 rdiff a.json b.json --color always").out == colored);
}

BOOST_AUTO_TEST_CASE(control_characters_never_reach_the_terminal) {
    pair(R"({"\u001b[2J":"a"})", R"({"\u001b[2J":"\u001b]0;b\u0007"})");
    for (const std::string format : {"text", "stat", "tree", "json", "patch", "html"}) {
        const std::string out = run("rdiff a.json b.json --format " + format).out;
        BOOST_TEST(contains(out, "[2J"), format);
        BOOST_TEST(out.find_first_of("\33\a") == std::string::npos, format);
    }
}

BOOST_AUTO_TEST_CASE(folders_are_paired_by_name) {
    run("mkdir -p x/sub y/sub x/.git; cp a.json x/sub/s.json; cp b.json y/sub/s.json; cp a.json x/same.json;"
        "cp a.json y/same.json; touch x/gone.json y/fresh.json x/.git/HEAD; printf '\\211PNG1' > x/i.png;"
        "printf '\\211PNG2' > y/i.png");
    const Outcome outcome = run("rdiff x y");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.out == R"(only in y: fresh.json

only in x: gone.json

i.png differs, and is not JSON, YAML or RON

x/sub/s.json -> y/sub/s.json

~ hp: 1 -> 2

1 change: 1 modified

4 of 5 files differ
)");
    BOOST_TEST(run("rdiff x y --format json").out == R"({"files":[
{"file":"fresh.json","status":"added"},
{"file":"gone.json","status":"deleted"},
{"file":"i.png","status":"differs"},
{"file":"sub/s.json","status":"modified","diff":"modified","changes":[
{"op":"modify","path":["hp"],"old":1,"new":2}
]}
]}
)");
    BOOST_TEST(run("rdiff x x; echo $?").out == "0\n");
    BOOST_TEST(run("rdiff x/sub y/sub/s.json | head -1").out == "x/sub/s.json -> y/sub/s.json\n");
    BOOST_TEST(trouble("rdiff x y --format patch") ==
               "rdiff: error: --format patch is for one pair of files\n"
               "  hint: folders and revisions can be shown as text, stat, tree, json, html or markdown\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_file_in_a_folder_does_not_stop_the_others) {
    run("mkdir x y; cp a.json x/1.json; echo '{' > y/1.json; cp a.json x/2.json; cp b.json y/2.json");
    BOOST_TEST(run("rdiff x y | grep -e json; echo ${PIPESTATUS[0]}").out ==
               "1.json could not be compared\nx/2.json -> y/2.json\n2\n");
}

BOOST_AUTO_TEST_CASE(the_nearest_settings_file_gives_options_by_glob) {
    pair(R"({"hp":1,"cache":1})", R"({"hp":2,"cache":2})");
    write(".rdiff.yaml", "version: 1\nfiles:\n  '*.json': {ignore: cache}\n  '*.yaml': {ignore: hp}\n");
    BOOST_TEST(changes() == hp_change);
    BOOST_TEST(changes("--schema none") != hp_change);
    BOOST_TEST(run("mkdir sub; cp *.json sub; cd sub; rdiff a.json b.json").out == hp_report);
    write("sub/.rdiff.yaml", "version: 1\n");
    BOOST_TEST(run("rdiff sub/a.json sub/b.json | tail -1").out == "2 changes: 2 modified\n");
}

BOOST_AUTO_TEST_CASE(a_mistake_in_the_settings_is_shown_in_place) {
    write(".rdiff.yaml", "version: 1\nfiles:\n  '*.json': {ignor: cache}\n");
    const std::string message = trouble("rdiff a.json b.json");
    BOOST_TEST(contains(message, ".rdiff.yaml:3:14: error: "), message);
    BOOST_TEST(message.ends_with("  hint: did you mean 'ignore'?\n"), message);
}

BOOST_AUTO_TEST_CASE(wrong_usage_says_what_to_do) {
    BOOST_TEST(trouble("rdiff a.json") == "rdiff: error: NEW is required\n  hint: see 'rdiff --help'\n");
    BOOST_TEST(trouble("rdiff a.json c.json") == "c.json: error: cannot open the file: No such file or directory\n");
    BOOST_TEST(trouble("rdiff a.json b.json -o") ==
               "rdiff: error: --output: expected FILE after it\n  hint: see 'rdiff --help'\n");
    BOOST_TEST(trouble("rdiff - -") == "rdiff: error: only one file can be standard input\n");
    BOOST_TEST(trouble("rdiff a.json b.json --formt x") ==
               "rdiff: error: unknown option '--formt'\n  hint: did you mean '--format'?\n");
    BOOST_TEST(trouble("rdiff a.json b.json --schema unitty") ==
               "rdiff: error: 'unitty' is neither a preset nor a file\n  hint: did you mean 'unity'?\n");
    BOOST_TEST(trouble("rdiff a.json b.json --tolerance lots") ==
               "rdiff: error: --tolerance: expected a number of 0 or more, found 'lots'\n");
    BOOST_TEST(trouble("rdiff a.json b.json --one-way") ==
               "rdiff: error: --one-way is for a patch\n  hint: add -o FILE, or --format patch or binary\n");
    BOOST_TEST(trouble("rdiff a.json b.json -o ./b.json") == "rdiff: error: -o would overwrite the input b.json\n");
}

BOOST_AUTO_TEST_CASE(bad_input_names_its_place_and_changes_no_file) {
    write("out", "kept");
    write("s.yaml", "version: 1\nroot: S\ntypes: {S: {struct: {hp: u8}}}\n");
    for (const auto& [text, place] : {std::pair<std::string, std::string>(R"({"hp":)", "1:7"),
                                      {R"({"hp":300})", "1:7"},
                                      {R"({"hp":"1"})", "1:7"},
                                      {R"({"hp":1,"mp":1})", "1:9"},
                                      {"{\"hp\":\"\xff\"}", "1:8"},
                                      {"{\n<<<<<<< ours\n\"hp\":1\n=======\n\"hp\":2\n>>>>>>> theirs\n}", "2:1"},
                                      {std::string(600, '[') + std::string(600, ']'), "1:513"}}) {
        write("b.json", text);
        const std::string message = trouble("rdiff a.json b.json --schema s.yaml -o out");
        BOOST_TEST(message.starts_with("b.json:" + place + ": error: "), message);
    }
    BOOST_TEST(run("ls -A; cat out").out == "a.json\nb.json\nout\ns.yaml\nkept");
}

BOOST_AUTO_TEST_CASE(with_exact_a_comment_is_a_difference_that_the_patch_carries) {
    pair(R"({"hp":1})", R"({"hp": 1} // full)");
    BOOST_TEST(run("rdiff a.json b.json --exact --format patch > p").status == 1);
    BOOST_TEST(run("rpatch apply a.json p").out == read("b.json"));
    BOOST_TEST(run("rpatch apply b.json p --reverse").out == read("a.json"));
    BOOST_TEST(run("rpatch show p").out.starts_with("no changes of values\nexact: "));
    BOOST_TEST(contains(run("rpatch invert p > q; rpatch compose p q").err,
                        "p: warning: the composed patch changes values only"));
    BOOST_TEST(contains(trouble("rdiff a.json b.json --exact"), "--exact is for a patch"));
    BOOST_TEST(contains(trouble("rdiff a.json b.json --exact --only hp -o p"), "--exact leaves nothing out"));
}

BOOST_AUTO_TEST_CASE(thousands_of_changed_numbers_are_one_line_unless_all_are_asked_for) {
    run("echo [$(seq -s, 5000)] > a.json; echo [1,$(seq -s, 10002 15000)] > b.json");
    BOOST_TEST(run("rdiff a.json b.json").out ==
               "a.json -> b.json\n\n~ .: 1 run of numbers changed, from index 1 to 4,999 of 5,000 numbers\n\n1 change: "
               "1 modified\n");
    BOOST_TEST(run("rdiff a.json b.json --all").out.ends_with("4,999 changes: 4,999 modified\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
