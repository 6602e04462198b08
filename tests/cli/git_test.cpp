#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/git_sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(git, GitSandbox)

BOOST_AUTO_TEST_CASE(setup_twice_is_setup_once_and_undo_takes_it_back) {
    write(".gitattributes", "*.png binary\r\n");
    write("my level.unity", "a: 1\n");
    const std::string state = "cat .gitattributes .git/config";
    const std::string before = shell("save; " + state);
    const std::string setup = "rpatch git-setup '*.ron' './my level.unity'";
    BOOST_TEST(shell(setup) ==
               "git diff and git merge use reflectdiff for 1 tracked file\n"
               "rpatch: note: commit .gitattributes, and run 'rpatch git-setup' once in every other clone\n");
    BOOST_TEST(read(".gitattributes") ==
               "*.png binary\r\n# reflectdiff: each clone turns these on with 'rpatch git-setup'\r\n"
               "*.ron diff=reflectdiff merge=reflectdiff\r\n\"/my level.unity\" diff=reflectdiff merge=reflectdiff\r\n"
               "# end of reflectdiff\r\n");
    const std::string once = shell(state);
    shell(setup + "; mkdir sub; cd sub; rpatch git-setup");
    BOOST_TEST(shell(state) == once);
    BOOST_TEST(shell("rpatch git-setup --undo './my level.unity'") ==
               "git diff and git merge use reflectdiff for 0 tracked files\n");
    for (int i = 0; i < 2; ++i) {
        BOOST_TEST(shell("rpatch git-setup --undo") == "git diff and git merge no longer use reflectdiff\n");
        BOOST_TEST(shell(state) == before);
    }
}

BOOST_AUTO_TEST_CASE(a_local_setup_changes_no_tracked_file) {
    BOOST_TEST(shell("rpatch git-setup --local >/dev/null; git status -s; git check-attr merge x.ron") ==
               "x.ron: merge: reflectdiff\n");
    BOOST_TEST(shell("rpatch git-setup --undo >/dev/null; git check-attr merge x.ron") ==
               "x.ron: merge: unspecified\n");
}

BOOST_AUTO_TEST_CASE(a_setup_that_cannot_be_done_changes_nothing) {
    const std::string config = read(".git/config");
    BOOST_TEST(shell("rpatch git-setup '*.ron' '!a.ron'; echo $?; ls -A") ==
               "rpatch: error: expected a glob such as '*.unity', found '!a.ron'\n"
               "  hint: git allows no negative pattern in attributes\n2\n.git\n");
    BOOST_TEST(shell("ln -s ../elsewhere .gitattributes; rpatch git-setup; echo $?; test -e ../elsewhere && echo made")
                   .ends_with("error: git does not read attributes through a symbolic link\n  hint: replace it with a "
                              "file, or use --local\n2\n"));
    BOOST_TEST(read(".git/config") == config);
    BOOST_TEST(shell("cd .git; rpatch git-setup; echo $?")
                   .ends_with("rpatch: error: expected to be run inside a git working tree\n2\n"));
    BOOST_TEST(shell("PATH=$(dirname \"$(command -v rpatch)\") rpatch git-setup") ==
               "rpatch: error: cannot run git: No such file or directory\n");
}

BOOST_AUTO_TEST_CASE(the_drivers_reach_our_programs_whatever_the_path_holds) {
    edit("s.yaml", "a: 1\nb: 1\n", "a: 1\nb: 2\n");
    shell("mkdir ../other; for name in rdiff rpatch; do ln -s /bin/false ../other/$name; done");
    shell(R"sh(odd="../it's 100%A"; mkdir "$odd"
             cp "$(command -v rdiff)" "$(command -v rpatch)" "$odd"; "$odd/rpatch" git-setup)sh");
    const std::string path = "PATH=$PWD/../other:$PATH; ";
    BOOST_TEST(shell(path + "git diff") ==
               "diff --rdiff a/s.yaml b/s.yaml\na/s.yaml -> b/s.yaml\n\n~ b: 1 -> 2\n\n1 change: 1 modified\n\n");
    shell(path + "git checkout -qb other; save; git checkout -q main; sed -i 1s/1/2/ s.yaml; save; git merge other");
    BOOST_TEST(read("s.yaml") == "a: 2\nb: 2\n");
}

BOOST_AUTO_TEST_CASE(the_log_shows_added_renamed_and_deleted_files) {
    run("cp $TESTDATA/world/old.scn.ron 'a b.ron'");
    edit("gone.json", "[1]\n", "");
    shell("rm gone.json; echo '{}' > fresh.json; sed 's/day: 3/day: 4/' 'a b.ron' > ./-c.ron; rm 'a b.ron'; save");
    BOOST_TEST(shell("git log -1 -p --ext-diff --format= | grep -v ^similarity") == R"(diff --rdiff a/a b.ron b/-c.ron
rename from a b.ron
rename to -c.ron
a/a b.ron -> b/-c.ron  (preset bevy)

~ resources["village::Clock"].day: 3 -> 4

1 change: 1 modified

diff --rdiff a/fresh.json b/fresh.json
new file mode 100644
+ .: {}

diff --rdiff a/gone.json b/gone.json
deleted file mode 100644
- [0]: 1

)");
}

BOOST_AUTO_TEST_CASE(an_added_file_shows_every_value_under_its_entity) {
    write(".rdiff.yaml", "files: {w.yaml: s.yaml}");
    write("s.yaml",
          "rules: [{path: units, key: id, defines: entities, label: name}, {path: '**.target', refers: entities}]");
    shell("rpatch git-setup; save");
    write("w.yaml", R"(units:
- {id: 1, name: Ann}  # the hero
- {id: 2, name: Orc, target: 1, brain: !Angry {home: [1, 2], says: a war cry that is much too long to share its line with anything}}
)");
    write("bad.json", "[1 2]\n");
    BOOST_TEST(shell("save; git show --ext-diff --format= 2>/dev/null") == R"(diff --rdiff a/bad.json b/bad.json
new file mode 100644
--- /dev/null
+++ b/bad.json
@@ -0,0 +1 @@
+[1 2]
diff --rdiff a/w.yaml b/w.yaml
new file mode 100644
+ units[id=1] (Ann): {id: 1, name: "Ann"}

units[id=2] (Orc)
  + .id: 2
  + .name: "Orc"
  + .target: 1 (Ann)
  + .brain: !Angry
  + .brain.home: [1, 2]
  + .brain.says: "a war cry that is much too long to share its line with anything"

comments
  + line 2: # the hero

)");
}

BOOST_AUTO_TEST_CASE(a_change_of_mode_alone_is_shown) {
    edit("s.json", "1", "1");
    BOOST_TEST(shell("chmod +x s.json; git diff") ==
               "diff --rdiff a/s.json b/s.json\nold mode 100644\nnew mode 100755\n");
}

BOOST_AUTO_TEST_CASE(a_change_to_comments_alone_is_shown_as_text) {
    edit("s.ron", "(\n\ta: 1, // hero\n)\n", "(\n\ta: 1, // villain\n)\n");
    BOOST_TEST(shell("git diff") ==
               "diff --rdiff a/s.ron b/s.ron\ns.ron: note: no value changed, so this is a text diff\n"
               "--- a/s.ron\n+++ b/s.ron\n@@ -1,3 +1,3 @@\n (\n-\ta: 1, // hero\n+\ta: 1, // villain\n )\n");
}

BOOST_AUTO_TEST_CASE(comments_that_change_beside_values_are_listed) {
    write("s.json", R"({"url": "http://a" /* was */})");
    edit("s.yaml", "# kept\na: 'x #1'  # old\nb: |\n  #2\n", "# kept\na: 'x #3'\nb: |\n  #4\n# new\n");
    write("s.json", R"({"url": "http://b"} // is)");
    BOOST_TEST(shell("git diff | grep -E '^(comments|  [-+] line)'") ==
               "comments\n  - line 1: /* was */\n  + line 1: // is\n"
               "comments\n  - line 2: # old\n  + line 5: # new\n");
}

BOOST_AUTO_TEST_CASE(settings_are_found_by_the_name_in_the_repository) {
    write("saves/.rdiff.yaml", "version: 1\nfiles: {s.json: {ignore: cache}}\n");
    edit("saves/s.json", R"({"cache":1})", R"({"cache":2})");
    BOOST_TEST(shell("save; cd saves; git diff HEAD~ HEAD") ==
               "diff --rdiff a/saves/s.json b/saves/s.json\n"
               "the files differ only in what the schema and options leave out\n\n");
}

BOOST_AUTO_TEST_CASE(damaged_files_and_links_are_shown_as_text) {
    shell("ln -s 1 link.json");
    edit("bad.json", "[1]\n", "[1 2]\n");
    const std::string out = shell("ln -sf 1.0 link.json; git diff; echo exit $?");
    BOOST_TEST(out.starts_with("diff --rdiff a/bad.json b/bad.json\nb/bad.json:1:4: warning: "), out);
    BOOST_TEST(out.substr(out.find("bad.json: note")) ==
               R"(bad.json: note: it cannot be read by value, so this is a text diff
--- a/bad.json
+++ b/bad.json
@@ -1 +1 @@
-[1]
+[1 2]
diff --rdiff a/link.json b/link.json
link.json: note: it is not a regular file, so this is a text diff
--- a/link.json
+++ b/link.json
@@ -1 +1 @@
-1
\ No newline at end of file
+1.0
\ No newline at end of file
exit 0
)");
}

BOOST_AUTO_TEST_CASE(color_follows_the_settings_of_git) {
    edit("s.json", "[1]", "[2]");
    BOOST_TEST(shell("git -c color.ui=always diff").starts_with("\33[1mdiff --rdiff"));
    BOOST_TEST(shell("GIT_PAGER_IN_USE=true git -c color.ui=never diff").starts_with("diff --rdiff"));
}

BOOST_AUTO_TEST_CASE(edits_to_neighbouring_lines_merge_only_with_the_driver) {
    BOOST_TEST(merge("-it's a.unity", "a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 2\n").ends_with("exit 0\n"));
    BOOST_TEST(read("-it's a.unity") == "a: 2\nb: 2\n");
    BOOST_TEST(shell("git reset -q --hard HEAD~; rpatch git-setup --undo --local; git merge other; echo exit $?")
                   .ends_with("exit 1\n"));
}

BOOST_AUTO_TEST_CASE(a_conflict_names_the_real_file_and_leaves_markers) {
    const std::string out = merge("s.ron", "(\n  hp: 1,\n)\n", "(\n  hp: 2,\n)\n", "(\n  hp: 3,\n)\n");
    BOOST_TEST(out.starts_with("s.ron:2:7: error: conflict"), out);
    BOOST_TEST(out.ends_with("exit 1\n"));
    BOOST_TEST(read("s.ron") == "(\n<<<<<<< ours\n  hp: 2,\n=======\n  hp: 3,\n>>>>>>> theirs\n)\n");
    BOOST_TEST(shell("git status -s; git diff --cached") == "UU s.ron\n* Unmerged path s.ron\n");
}

BOOST_AUTO_TEST_CASE(a_file_merges_across_a_rename) {
    run("cp $TESTDATA/world/old.json s.json");
    edit("s.json", read("s.json"), replace_all(read("s.json"), "\"day\": 3", "\"day\": 4"));
    shell(
        "git checkout -qb other; save; git checkout -q main; git mv s.json t.json;"
        "sed -i 's/hour\": 17/hour\": 5/' t.json; save; git merge --no-edit other");
    BOOST_TEST(shell("git status -s; grep Clock t.json") == "    \"Clock\": {\"day\": 4, \"hour\": 5},\n");
}

BOOST_AUTO_TEST_CASE(a_file_that_both_sides_added_merges) {
    shell(
        "rpatch git-setup; save; git checkout -qb other; printf 'a: 1\\nb: 2\\n' > s.yaml; save;"
        "git checkout -q main; printf 'a: 1\\nc: 3\\n' > s.yaml; save; git merge --no-edit other");
    BOOST_TEST(shell("git status -s; sort s.yaml") == "a: 1\nb: 2\nc: 3\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_file_is_merged_as_text) {
    const std::string out = merge("s.json", "[1\n\n\n1\n", "[2\n\n\n1\n", "[1\n\n\n3\n");
    BOOST_TEST(contains(out, "s.json: note: it cannot be merged by value, so this is a text merge\n"), out);
    BOOST_TEST(out.ends_with("exit 0\n"));
    BOOST_TEST(read("s.json") == "[2\n\n\n3\n");
}

BOOST_AUTO_TEST_CASE(a_binary_file_is_a_conflict_that_keeps_ours) {
    using std::string_view_literals::operator""sv;
    BOOST_TEST(merge("s.asset", "\0a"sv, "\0b"sv, "\0c"sv).ends_with("exit 1\n"));
    BOOST_TEST(read("s.asset") == "\0b"sv);
    BOOST_TEST(shell("git diff HEAD other").ends_with("\nBinary files differ\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
