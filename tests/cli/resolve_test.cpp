#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/git_sandbox.hpp"
#include "support/folders.hpp"

namespace reflectdiff::test {

struct ResolveSandbox : GitSandbox {
    static std::string town(const std::string& side) {
        return read_file(project_folder() / "testdata/conflict" / (side + ".unity"));
    }

    /// Leaves the result of `rpatch merge` in the file `name`.
    void mark(const std::string& name, std::string_view base, std::string_view ours, std::string_view theirs,
              const std::string& options = {}) const {
        write("b-" + name, base);
        write("o-" + name, ours);
        write("t-" + name, theirs);
        BOOST_TEST_REQUIRE(run("rpatch merge {b,o,t}-" + name + " -o " + name + ' ' + options).status == 1);
    }

    /// Leaves a merge unfinished that git made with no driver.
    void merge_by_line(const std::string& name, std::string_view base, std::string_view ours,
                       std::string_view theirs) const {
        write(name, base);
        shell("save; git checkout -qb other");
        write(name, theirs);
        shell("save; git checkout -q main");
        write(name, ours);
        BOOST_TEST_REQUIRE(contains(shell("save; git merge other"), "CONFLICT"));
    }

    /// Keeps ours between the first pair of markers, as somebody would in an editor.
    void keep_ours_by_hand(const std::string& name) const {
        shell("sed -i -e '0,/^>>>>>>>/{/^<<<<<<</d;/^=======/,/^>>>>>>>/d}' " + name);
    }

    std::string resolve(const std::string& arguments) const {
        return shell("rpatch resolve " + arguments + "; echo exit $?");
    }
};

BOOST_FIXTURE_TEST_SUITE(resolve_command, ResolveSandbox)

BOOST_AUTO_TEST_CASE(a_deleted_object_is_one_conflict_with_all_that_belongs_to_it) {
    mark("a.unity", town("base"), town("ours"), town("theirs"));
    const std::string marked = read("a.unity");
    BOOST_TEST(shell("rpatch resolve a.unity --list --base b-a.unity | grep -v GameObject.: | head -7") ==
               "Gate/Torch > GameObject: ours changed this (MonoBehaviour.fuel: 60 to 90), and theirs deleted it\n"
               "  at:     [&=300]\n"
               "  theirs: (not there)\n"
               "  with:   Gate/Torch > MonoBehaviour\n"
               "  with:   Gate > Transform > m_Children[1]\n"
               "  with:   Gate/Torch > Transform\n\n");
    BOOST_TEST(resolve("a.unity </dev/null")
                   .ends_with("3 conflicts\nrpatch: note: there is no terminal to ask on; --take and --set settle "
                              "conflicts without one\nexit 1\n"));
    BOOST_TEST(read("a.unity") == marked);
    BOOST_TEST(resolve("a.unity --take ours --at '[&=302].MonoBehaviour.fuel'") ==
               "a.unity: settled 1 conflict; 2 still marked\nexit 1\n");
    BOOST_TEST(resolve("a.unity --take theirs") == "a.unity: settled 2 conflicts\nexit 0\n");
    BOOST_TEST(read("a.unity") == replace_all(replace_all(replace_all(town("ours"), "x: 3", "x: -1"), "45", "20"),
                                              "speed: 1", "speed: 2"));
    BOOST_TEST(resolve("a.unity") == "a.unity: no conflicts\nexit 0\n");
}

BOOST_AUTO_TEST_CASE(choices_that_depend_on_each_other_are_one_conflict) {
    write("schema.yaml", "version: 1\nrules:\n  - {path: ., key: id, unique: seat}\n");
    const auto seats = [](const std::string& a, const std::string& b, const std::string& hp) {
        return "- {id: 1, seat: " + a + "}\n- {id: 2, hp: " + hp + "}\n- {id: 3, seat: " + b + "}\n";
    };
    mark("a.yaml", seats("a", "b", "1"), seats("c", "d", "2"), seats("e", "f", "3"), "--schema schema.yaml");
    BOOST_TEST(contains(resolve("a.yaml --list --schema schema.yaml"), "\n3 conflicts\n"));
    shell("sed -i 's/seat: f/seat: c/' a.yaml");
    resolve("a.yaml --take theirs --at '[id=3]' --schema schema.yaml");
    BOOST_TEST(resolve("a.yaml --take ours --schema schema.yaml") == "a.yaml: settled 1 conflict\nexit 0\n");
    BOOST_TEST(read("a.yaml") == seats("e", "c", "2"));
}

BOOST_AUTO_TEST_CASE(conflicts_are_found_by_path_pattern_or_name) {
    const auto units = [](const std::string& n) {
        return "units:\n- {id: 4, name: Orc, hp: " + n + ", mp: " + n + "}\n- {id: 5, name: Orca, hp: " + n + "}\n";
    };
    for (const auto& [place, count] : std::vector<std::pair<std::string, char>>{{"units[id=4].hp", '2'},
                                                                                {"units[0].hp", '2'},
                                                                                {"units[name=Orca]", '2'},
                                                                                {"**.hp", '1'},
                                                                                {"units[*].m*", '2'},
                                                                                {"Orc", '1'},
                                                                                {"Orc > mp", '2'}}) {
        mark("a.yaml", units("1"), units("2"), units("3"));
        BOOST_TEST(contains(resolve("a.yaml --take ours --at '" + place + "'"), count + std::string(" still marked")),
                   place);
    }
    const std::string marked = read("a.yaml");
    BOOST_TEST(resolve("a.yaml --take ours --at Orca --at 'units[id=4].hq'") ==
               "a.yaml: error: --at: there is no conflict at 'units[id=4].hq'\n  hint: did you mean "
               "'units[id=4].hp'?\nexit 2\n");
    BOOST_TEST(read("a.yaml") == marked);
}

BOOST_AUTO_TEST_CASE(a_typed_value_must_be_valid_and_fit) {
    write("schema.yaml", "version: 1\nroot: Unit\ntypes:\n  Unit: {struct: {hp: u8}}\n");
    mark("a.json", "{\"hp\": 1}\n", "{\"hp\": 2}\n", "{\"hp\": 3}\n");
    for (const std::string value : {"''", "Orc", "'1 2'", "'{a: 1}'", "'7 // why'"})
        BOOST_TEST(resolve("a.json --at hp --set " + value).starts_with("rpatch: error: expected one JSON value"),
                   value);
    BOOST_TEST(
        resolve("a.json --at hp --set 300 --schema schema.yaml") ==
        "a.json: error: the new value does not fit: expected u8, found 300, which is out of range\n  at: hp\nexit 2\n");
    BOOST_TEST(resolve("a.json --at hp --set -2.50") == "a.json: settled 1 conflict\nexit 0\n");
    BOOST_TEST(read("a.json") == "{\"hp\": -2.50}\n");

    const auto aimed = [](const std::string& id) {
        return replace_all(town("base"), "speed: 1", "aim: {fileID: " + id + '}');
    };
    mark("a.unity", aimed("0"), aimed("100"), aimed("300"));
    BOOST_TEST(resolve("a.unity --at Gate --set '{fileID: 7}'") ==
               "a.unity: error: these choices would break the file: dangling reference: no entity has the id 7\n"
               "  at: [&=202].MonoBehaviour.aim.fileID\nexit 2\n");
}

BOOST_AUTO_TEST_CASE(edits_by_hand_are_kept_inside_and_outside_the_markers) {
    write("a.yaml",
          "# mine\na: 7\n<<<<<<< ours\nb: 2\n=======\nb: 30  # agreed\n>>>>>>> theirs\nc: 1\n"
          "<<<<<<< ours\nd: 2\n=======\n# see the plan\nd: 3\n>>>>>>> theirs\ne: 1\n"
          "<<<<<<< ours\nf: 2\n=======\nf: 3\n>>>>>>> theirs\n");
    resolve("a.yaml --take ours --at f");
    resolve("a.yaml --take theirs --at b");
    resolve("a.yaml --take theirs");
    BOOST_TEST(read("a.yaml") == "# mine\na: 7\nb: 30  # agreed\nc: 1\n# see the plan\nd: 3\ne: 1\nf: 2\n");
}

BOOST_AUTO_TEST_CASE(half_a_conflict_settled_by_hand_binds_the_other_half) {
    merge("a.unity", town("base"), town("ours"), town("theirs"));
    keep_ours_by_hand("a.unity");
    BOOST_TEST(
        resolve("a.unity --take theirs") ==
        "a.unity: error: the result would have a fault that neither side had: dangling reference: no entity has the id "
        "301\n"
        "  at: [&=101].Transform.m_Children[1].fileID\n"
        "  hint: if part of a conflict was settled by hand, the rest of it must come from the same side\nexit 2\n");
    BOOST_TEST(contains(shell("cp a.unity ../b.unity; rpatch resolve ../b.unity --take theirs"), "warning: dangling"));
    BOOST_TEST(resolve("a.unity --take ours") == "a.unity: settled 3 conflicts; ready for 'git add'\nexit 0\n");
}

BOOST_AUTO_TEST_CASE(files_keep_their_encoding_line_ends_and_long_lines) {
    const std::string padding(200, 'x');
    using Saving = std::string (*)(const std::string&);
    for (const Saving saved : std::initializer_list<Saving>{
             [](const std::string& text) { return std::string(byte_order_mark) + replace_all(text, "\n", "\r\n"); },
             [](const std::string& text) {
                 return encode(std::string(byte_order_mark) + text, Encoding::utf16_little_endian);
             },
             [](const std::string& text) { return replace_all(replace_all(text, "\n", ""), " ", ""); }}) {
        const auto file = [&](const std::string& a, const std::string& b) {
            return saved(
                fmt::format("{{\n  \"a\": {},\n  \"p\": \"{}\",\n  \"b\": {},\n  \"c\": 0\n}}\n", a, padding, b));
        };
        mark("a.json", file("1", "1"), file("2", "2"), file("3", "3"), "--marker-size 3");
        resolve("a.json --take theirs --at a");
        resolve("a.json --take ours");
        BOOST_TEST(read("a.json") == file("3", "2"));
    }
}

BOOST_AUTO_TEST_CASE(a_long_line_is_whole_again_and_its_neighbours_stay_apart) {
    const auto file = [](const std::string& width, const std::string& cell) {
        return fmt::format("{{\n\"width\": {},\n\"cells\": [{}, {}, 0]\n}}\n", width,
                           join(std::vector<std::string>(60, "0"), ", "), cell);
    };
    mark("a.json", file("1", "1"), file("2", "2"), file("3", "3"));
    resolve("a.json --take theirs --at cells");
    resolve("a.json --take ours");
    BOOST_TEST(read("a.json") == file("2", "3"));
}

BOOST_AUTO_TEST_CASE(a_side_may_have_emptied_the_file) {
    for (const std::string side : {"ours", "theirs"}) {
        mark("a.unity", town("base"), "", town("theirs"));
        BOOST_TEST(resolve("a.unity --take " + side) == "a.unity: settled 1 conflict\nexit 0\n");
        BOOST_TEST(read("a.unity") == (side == "ours" ? "" : town("theirs")));
    }
}

BOOST_AUTO_TEST_CASE(broken_markers_are_an_error_with_a_place) {
    write("a.yaml", "a: 1\n<<<<<<< ours\nb: 2\n>>>>>>> theirs\n");
    BOOST_TEST(
        resolve("a.yaml --take ours")
            .starts_with("a.yaml:4:1: error: conflict markers do not pair up: expected =======, found >>>>>>>\n"));
    write("a.yaml", "a: 1\n<<<<<<< ours\nb: 2\n=======\n");
    BOOST_TEST(resolve("a.yaml --list").starts_with("a.yaml:2:1: error: this conflict has no closing marker\n"));
    write("a.json", "[\n<<<<<<< ours\n1\n=======\n1 2\n>>>>>>> theirs\n]\n");
    BOOST_TEST(contains(resolve("a.json --list"), "error: with theirs kept in every conflict, the file is invalid"));
}

BOOST_AUTO_TEST_CASE(names_and_values_stay_text_in_the_lists) {
    const auto unit = [](const std::string& says) { return R"([{"name": "A\u001b[2J", "says": ")" + says + "\"}]\n"; };
    mark("a.json", unit("a"), unit("\xC2\x9B"), unit("c"));
    BOOST_TEST(resolve("a.json --list") ==
               "A\\u001b[2J > says: the sides differ\n  at:     [name=\"A\\u001b[2J\"].says\n  ours:   \"\\u009b\"\n  "
               "theirs: \"c\"\n\n1 "
               "conflict\nexit 1\n");
    BOOST_TEST(
        shell("rpatch resolve a.json --format json | python3 -c 'import json, sys; "
              "print(ascii(json.load(sys.stdin)))'") ==
        R"({'version': 1, 'file': 'a.json', 'knows_base': False, 'conflicts': [{'name': 'A\x1b[2J > says', )"
        R"('path': '[name="A\\u001b[2J"].says', 'summary': 'the sides differ', 'editable': True, 'parts': [{'path': '[name="A\\u001b[2J"].says', )"
        R"('object': 'A\x1b[2J', 'component': '', 'property': 'says', 'base': None, 'ours': '"\x9b"', 'theirs': '"c"'}]}]})"
        "\n");
}

BOOST_AUTO_TEST_CASE(a_conflict_of_lines_alone_is_merged_from_the_index) {
    shell("mkdir 'my saves'");
    merge_by_line("my saves/a.yaml", "a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 3\n");
    BOOST_TEST(resolve("my*/a.yaml --list").ends_with("run this without --list to write the result\nexit 1\n"));
    BOOST_TEST(resolve("my*/a.yaml") ==
               "my saves/a.yaml: merged by value, with no conflict; ready for 'git add'\nexit 0\n");
    BOOST_TEST(read("my saves/a.yaml") == "a: 2\nb: 3\n");
}

BOOST_AUTO_TEST_CASE(what_git_left_is_settled_in_steps_in_any_style_of_markers) {
    merge_by_line("a.unity", town("base"), town("ours"), town("theirs"));
    for (const std::string restart :
         {"true", "git checkout --conflict=merge a.unity", "git checkout --conflict=diff3 a.unity"}) {
        shell(restart);
        BOOST_TEST(contains(resolve("a.unity --list"),
                            "health: both sides changed this\n  at:     [&=202].MonoBehaviour.health\n  base:   30\n"));
        resolve("a.unity --set 33 --at '**.health'");
        BOOST_TEST(resolve("a.unity --take theirs") == "a.unity: settled 2 conflicts; ready for 'git add'\nexit 0\n");
        BOOST_TEST(read("a.unity") == replace_all(town("theirs"), "health: 20", "health: 33"));
    }
}

BOOST_AUTO_TEST_CASE(edits_by_hand_after_a_merge_of_lines_are_kept) {
    const std::string gap = "w: 0\nx: 0\ny: 0\nz: 0\n";
    merge_by_line("a.yaml", "a: 1\n" + gap + "b: 1\nc: 1\nd: 1\n", "a: 2\n" + gap + "b: 2\nc: 1\nd: 2\n",
                  "a: 3\n" + gap + "b: 1\nc: 3\nd: 3\n");
    keep_ours_by_hand("a.yaml");
    shell("sed -i 's/y: 0/y: 9/' a.yaml");
    BOOST_TEST(resolve("a.yaml --take theirs") == "a.yaml: settled 1 conflict; ready for 'git add'\nexit 0\n");
    BOOST_TEST(read("a.yaml") == "a: 2\nw: 0\nx: 0\ny: 9\nz: 0\nb: 2\nc: 3\nd: 3\n");
}

BOOST_AUTO_TEST_CASE(a_file_that_git_takes_for_binary_is_merged_from_the_index) {
    const auto wide = [](const char* text) {
        return encode(std::string(byte_order_mark) + text, Encoding::utf16_little_endian);
    };
    merge_by_line("a.yaml", wide("a: 1\nb: 1\n"), wide("a: 2\nb: 1\n"), wide("a: 3\nb: 3\n"));
    resolve("a.yaml --take ours");
    BOOST_TEST(read("a.yaml") == wide("a: 2\nb: 3\n"));
}

BOOST_AUTO_TEST_CASE(a_file_that_git_left_as_ours_is_not_taken_for_settled_unless_somebody_chose_that) {
    write(".gitattributes", "*.yaml -merge\n");
    merge_by_line("a.yaml", "a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 3\nb: 3\n");
    resolve("a.yaml --take ours");
    BOOST_TEST(read("a.yaml") == "a: 2\nb: 3\n");

    shell(
        "git reset -q --hard; echo '*.yaml merge' > .git/info/attributes; git merge other; git checkout --ours a.yaml");
    BOOST_TEST(resolve("a.yaml --take theirs") == "a.yaml: no conflicts; ready for 'git add'\nexit 0\n");
    BOOST_TEST(read("a.yaml") == "a: 2\nb: 1\n");
}

BOOST_AUTO_TEST_CASE(the_index_is_read_with_the_line_ends_of_the_working_tree) {
    write(".gitattributes", "*.yaml text eol=crlf\n");
    merge_by_line("a.yaml", "a: 1\r\nb: 1\r\n", "a: 2\r\nb: 1\r\n", "a: 1\r\nb: 3\r\n");
    resolve("a.yaml");
    BOOST_TEST(read("a.yaml") == "a: 2\r\nb: 3\r\n");
}

BOOST_AUTO_TEST_CASE(a_file_that_both_added_is_merged_and_one_that_a_side_deleted_is_left_to_git) {
    shell(
        "echo 'x: 1' > gone.yaml; save; git checkout -qb other; rm gone.yaml; echo 'b: 1' > new.yaml; save; "
        "git checkout -q main; echo 'x: 2' > gone.yaml; echo 'a: 1' > new.yaml; save; git merge other");
    resolve("new.yaml");
    BOOST_TEST(read("new.yaml") == "a: 1\nb: 1\n");
    BOOST_TEST(resolve("gone.yaml --take theirs") ==
               "gone.yaml: error: theirs has no such file, so there are no values to choose from\n"
               "  hint: keep the file with 'git add', or delete it with 'git rm'\nexit 2\n");
}

BOOST_AUTO_TEST_CASE(git_setup_registers_the_mergetool_and_takes_it_back) {
    shell("mkdir saves");
    merge_by_line("saves/a b.yaml", "a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 3\n");
    shell("rpatch git-setup --local; cd saves; git mergetool --tool reflectdiff </dev/null");
    BOOST_TEST(shell("git show ':0:saves/a b.yaml'") == "a: 2\nb: 3\n");
    BOOST_TEST(shell("rpatch git-setup --local --undo >/dev/null; git config --get-regexp mergetool") == "");
}

BOOST_AUTO_TEST_CASE(scripts_and_overrides_go_by_the_names_that_the_project_has_for_them) {
    shell("cp -r $TESTDATA/scene/Assets .");
    const std::string base = read_file(project_folder() / "testdata/scene/new.unity");
    const auto with = [&](const std::string& number) {
        return replace_all(replace_all(base, "value: 120", "value: " + number), "askFirst: 1", "askFirst: " + number);
    };
    mark("a.unity", base, with("5"), with("6"), "--diff3");
    BOOST_TEST(shell("rpatch resolve a.unity --list | grep changed") ==
               "Canvas/Pause/Quit > QuitGame > askFirst: both sides changed this\n"
               "Boss > Health > points: both sides changed this\n");
    BOOST_TEST(resolve("a.unity --take theirs --at 'Boss > Health'") ==
               "a.unity: settled 1 conflict; 1 still marked\nexit 1\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
