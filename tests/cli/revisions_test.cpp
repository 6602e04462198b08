// `rdiff --rev` and `--first`: which files are compared, and what is said of the others.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/git_sandbox.hpp"

namespace reflectdiff::test {

struct RevisionSandbox : GitSandbox {
    /// `fight` and `main` have each changed another file since the tag `base`. `main` is checked out.
    RevisionSandbox() {
        shell(R"(mkdir maps; echo '{"hp":1}' > hero.json; echo 'size: 1' > maps/cave.yaml; save; git tag base
                 git checkout -qb fight; echo '{"hp":2}' > hero.json; save
                 git checkout -q main; echo 'size: 2' > maps/cave.yaml; save)");
    }

    /// The files that `rdiff --rev ARGUMENTS` lists, as `name:status`, and its exit code.
    [[nodiscard]] std::string listed(const std::string& arguments, const std::string& folder = ".") const {
        return shell("cd " + folder + "; rdiff --format json --rev " + arguments +
                     R"sh( | grep '^{"file"' | cut -d'"' -f4,8 | tr '"\n' ': '; echo ${PIPESTATUS[0]})sh");
    }
};

BOOST_FIXTURE_TEST_SUITE(revisions, RevisionSandbox)

BOOST_AUTO_TEST_CASE(three_dots_show_only_the_work_of_the_branch) {
    BOOST_TEST(shell("rdiff --rev base...fight") == R"(base:hero.json -> fight:hero.json

~ hp: 1 -> 2

1 change: 1 modified

1 file differs
)");
    BOOST_TEST(listed("main...fight") == "hero.json:modified 1\n");
    BOOST_TEST(listed("main..fight") == "hero.json:modified maps/cave.yaml:modified 1\n");
    BOOST_TEST(listed("fight...") == "maps/cave.yaml:modified 1\n");
    BOOST_TEST(listed("main..main") == "0\n");
    BOOST_TEST(shell("rdiff --rev main..main; git status --short") == "");
}

BOOST_AUTO_TEST_CASE(one_commit_is_compared_with_its_parent_or_with_nothing) {
    BOOST_TEST(listed("fight") == "hero.json:modified 1\n");
    BOOST_TEST(listed("'fight^!'") == "hero.json:modified 1\n");
    shell("git checkout -q --orphan lone; save");
    BOOST_TEST(listed("lone") == "hero.json:added maps/cave.yaml:added 1\n");
}

BOOST_AUTO_TEST_CASE(paths_start_at_the_current_folder_and_names_at_the_top) {
    BOOST_TEST(listed("main..fight maps") == "maps/cave.yaml:modified 1\n");
    BOOST_TEST(listed("main..fight -- '*.json'") == "hero.json:modified 1\n");
    BOOST_TEST(listed("main..fight x y cave.yaml", "maps") == "maps/cave.yaml:modified 1\n");
    BOOST_TEST(listed("main..fight", "maps") == "hero.json:modified maps/cave.yaml:modified 1\n");
    BOOST_TEST(shell("rdiff --rev fight maps mpas") == "rdiff: warning: 'mpas' matches no file in either revision\n");
}

BOOST_AUTO_TEST_CASE(settings_apply_from_any_folder_and_a_bare_clone_needs_none) {
    write(".rdiff.yaml", "files: {/hero.json: {ignore: hp}}");
    BOOST_TEST(shell("cd maps; rdiff --rev main..fight | tail -n 1") ==
               "1 file differs; 1 changed in no compared value\n");
    shell("git clone -q --bare . ../bare");
    BOOST_TEST(listed("main...fight", "../bare") == "hero.json:modified 1\n");
}

BOOST_AUTO_TEST_CASE(files_that_come_go_and_move_are_told_and_other_kinds_are_counted) {
    shell(R"(seq -f 'k%g: 1' 30 > long.yaml; save; git mv long.yaml edited.yaml; sed -i 's/k7: 1/k7: 2/' edited.yaml
             git mv hero.json moved.json; git rm -q maps/cave.yaml; echo '[7]' > 'new é.json'
             echo '- a list' > README.md; printf '\211PNG\0' > i.png; ln -s moved.json link.json; save)");
    BOOST_TEST(shell("rdiff --rev main") == R"(main^:long.yaml -> main:edited.yaml

~ k7: 1 -> 2

1 change: 1 modified

only in main^: maps/cave.yaml
- size: 2

renamed: hero.json -> moved.json

only in main: new é.json
+ [0]: 7

4 files differ; 2 others are not JSON, YAML or RON
)");
    BOOST_TEST(contains(shell("rdiff --rev main --format json"),
                        R"({"file":"moved.json","status":"renamed","old_file":"hero.json"})"));
    BOOST_TEST(listed("main README.md i.png") == "0\n");
}

BOOST_AUTO_TEST_CASE(a_file_that_describes_another_comes_goes_and_is_renamed_with_it) {
    const std::string describe = "describe() { seq -f 'k%g: 1' 30 > $1.yaml; echo id: $2 >> $1.yaml; }; ";
    shell(describe +
          "echo a > a.png; describe a.png 1; save; git mv a.png b.png; rm a.png.yaml; describe b.png 2; save");
    BOOST_TEST(listed("main") == "b.png.yaml:modified 1\n");
    shell(describe + "rm b.png*; echo c > c.png; describe c.png 3; save");
    BOOST_TEST(shell("rdiff --rev main") ==
               "only in main^: b.png.yaml\n\nonly in main: c.png.yaml\n\n"
               "2 files differ; 2 others are not JSON, YAML or RON\n");
    BOOST_TEST(contains(shell("rdiff --rev main --all"), "+ id: 3\n"));
}

BOOST_AUTO_TEST_CASE(a_file_that_a_commit_damaged_is_trouble_whatever_its_extension) {
    shell(R"(echo '{"a":1}' > level.map; save; echo '{"a":' > level.map; echo '[3]' > hero.json; save)");
    BOOST_TEST(shell("rdiff --rev main -o out 2>&1 | head -n 1 | cut -d: -f1,2; ls out") ==
               "main:level.map\nls: cannot access 'out': No such file or directory\n");
    BOOST_TEST(listed("main 2>/dev/null") == "hero.json:modified level.map:error 2\n");
}

BOOST_AUTO_TEST_CASE(a_pointer_of_git_lfs_is_not_taken_for_its_file) {
    shell(
        "for n in 1 2; do printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\n' $n > big.json;"
        "save; done");
    BOOST_TEST(shell("rdiff --rev main") == "big.json differs, and is kept in Git LFS\n\n1 file differs\n");
}

BOOST_AUTO_TEST_CASE(a_range_that_cannot_be_had_is_refused_with_its_cause) {
    BOOST_TEST(shell("rdiff --rev main..figth; echo $?") ==
               "rdiff: error: --rev: git knows no commit 'figth'\n  hint: expected A..B, A...B or one commit\n2\n");
    BOOST_TEST(contains(shell("rdiff --rev=--output=x..main; ls"), "git knows no commit '--output=x'"));
    BOOST_TEST(shell("git clone -q --depth 1 file://$PWD ../shallow; cd ../shallow; rdiff --rev HEAD") ==
               "rdiff: error: --rev: the parent of 'HEAD' is missing\n"
               "  hint: this clone is shallow; 'git fetch --unshallow' brings the rest\n");
    BOOST_TEST(contains(shell("rdiff --rev main --format patch"), "--format patch is for one pair of files"));
}

BOOST_AUTO_TEST_CASE(assets_are_named_from_the_two_revisions_whatever_is_checked_out) {
    write("scene", R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &1
GameObject:
  m_Component:
  - component: {fileID: 2}
  m_Name: Door
--- !u!212 &2
SpriteRenderer:
  m_GameObject: {fileID: 1}
  m_Sprite: {fileID: 21300000, guid: GUID, type: 3}
)");
    shell(R"(git checkout -qb art; mv scene ..; mkdir Assets
             for sprite in a:Oak b:Iron; do
               rm -f Assets/*; guid=$(printf "${sprite%:*}%.0s" {1..32})
               sed "s/GUID/$guid/" ../scene > Assets/Hall.unity
               printf 'fileFormatVersion: 2\r\nguid: %s\r\n' $guid > Assets/${sprite#*:}.png.meta; save
             done; git checkout -q main)");
    const std::string report = shell("rdiff --rev art '*.unity'");
    BOOST_TEST(contains(report, "m_Sprite: Oak.png -> Iron.png"), report);
}

BOOST_AUTO_TEST_CASE(the_file_that_describes_a_new_folder_is_one_line) {
    shell(R"(git checkout -qb art; mkdir Art; echo png > Art/Oak.png
             printf 'fileFormatVersion: 2\nguid: %032d\n' 1 > Art/Oak.png.meta
             printf 'fileFormatVersion: 2\nguid: %032d\nfolderAsset: yes\n' 2 > Art.meta; save)");
    const std::string report = shell("rdiff --rev art");
    BOOST_TEST((contains(report, "Art.meta") && !contains(report, "folderAsset")), report);
    BOOST_TEST(contains(shell("rdiff --rev art --all"), "folderAsset"));
}

BOOST_AUTO_TEST_CASE(the_workflow_of_the_guide_posts_one_comment_and_then_edits_it) {
    write("../steps.py", R"(
import json, sys
workflow = json.load(sys.stdin)["changes"][0]["new"]
print("".join(step.get("run", "") for step in workflow["jobs"]["review"]["steps"])))");
    const std::string output = shell(R"(
        sed -n '/^```yaml/,/^```$/{/```/!p}' $TESTDATA/../man/reflectdiff-guide.7.md > ../workflow.yaml
        rdiff <(echo null) ../workflow.yaml --format json | python3 ../steps.py > ../steps.sh
        gh() { if [ $2 = --paginate ]; then echo $OLD_COMMENT; else echo "$*"; fi; }; export -f gh
        export GITHUB_STEP_SUMMARY=summary GITHUB_REPOSITORY=o/r NUMBER=5
        RANGE=main...main bash -e ../steps.sh
        RANGE=main...fight bash -e ../steps.sh
        RANGE=main...fight OLD_COMMENT=77 bash -e ../steps.sh; grep -e hp -e rdiff review.md
        RANGE=main...none bash -e ../steps.sh 2>/dev/null; echo $?)");
    BOOST_TEST(output == R"(api --silent repos/o/r/issues/5/comments --field body=@review.md
api --silent --method PATCH repos/o/r/issues/comments/77 --field body=@review.md
! hp: 1 -> 2
<!-- rdiff -->
1
)");
}

BOOST_AUTO_TEST_SUITE_END()

struct RecordingSandbox : Sandbox {
    /// Ticks 1 to 120 on both sides, which differ from tick 9 on.
    RecordingSandbox() {
        run(R"(mkdir a b; for n in {1..120}; do
                 echo "{\"x\":$n}" > a/tick-$n.json; echo "{\"x\": $((n < 9 ? n : -n))}" > b/tick-$n.json; done)");
    }
};

BOOST_FIXTURE_TEST_SUITE(first_difference, RecordingSandbox)

BOOST_AUTO_TEST_CASE(tick_9_comes_before_tick_10) {
    const Outcome outcome = run("echo '{' > b/tick-10.json; rdiff a b --first");
    BOOST_TEST(outcome.out == R"(a/tick-9.json -> b/tick-9.json

~ x: 9 -> -9

1 change: 1 modified

the first to differ is file 9 of 120
)");
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(run("rdiff a b --first --format json | grep -c file.:").out == "1\n");
    BOOST_TEST(run("rdiff a a --first; echo $?").out == "0\n");
}

BOOST_AUTO_TEST_CASE(numbers_of_any_length_are_ordered_by_their_values) {
    run("mkdir c d; for n in t{99999999999999999999999,100000000000000000000000,007,10,8} t8-{10,9}; do "
        "echo [1] > c/${n}_.json; echo [2] > d/${n}_.json; done");
    BOOST_TEST(run(R"(while name=$(rdiff c d --first --format tree | head -n 1); [ "$name" ]; do
                        echo $name; rm {c,d}/$name; done)")
                   .out ==
               "t007_.json\nt8-9_.json\nt8-10_.json\nt8_.json\nt10_.json\n"
               "t99999999999999999999999_.json\nt100000000000000000000000_.json\n");
}

BOOST_AUTO_TEST_CASE(a_file_with_no_partner_counts_only_if_no_pair_differs) {
    BOOST_TEST(run("rm b/tick-2.json; rdiff a b --first | sed -n '1p;$p'").out ==
               "a/tick-9.json -> b/tick-9.json\n"
               "the first to differ is file 9 of 120; 1 file before it could not be paired or read\n");
    BOOST_TEST(run("cp -r a c; rm c/tick-1??.json; rdiff a c --first; echo $?").out ==
               "only in a: tick-100.json\n\nthe first to differ is file 100 of 120\n1\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_tick_ends_the_search) {
    BOOST_TEST(run("echo '{' > b/tick-3.json; rdiff a b --first | head -n 1; echo ${PIPESTATUS[0]}").out ==
               "tick-3.json could not be compared\n2\n");
    BOOST_TEST(run("rdiff a/tick-1.json b --first").err == "rdiff: error: --first is for two folders, or for --rev\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
