#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/git_sandbox.hpp"

namespace reflectdiff::test {

struct MergeSandbox : GitSandbox {
    /// Leaves the configuration that release 1.0.0 wrote.
    static constexpr const char* older_setup =
        "git config --unset merge.reflectdiff.recursive; git config --remove-section merge.reflectdiff-base; ";

    /// Two branches change s.json to `first[0]` and `first[1]`, and merge each other, with `second` as the results.
    void criss_cross(std::string_view base, const std::array<std::string, 2>& first,
                     const std::array<std::string, 2>& second) const {
        edit("s.json", base, first[1]);
        shell("git checkout -qB other; save; git checkout -q main");
        write("s.json", first[0]);
        shell("save; git tag -f first; git merge --no-commit -s ours other");
        write("s.json", second[0]);
        shell("save; git checkout -q other; git merge --no-commit -s ours first");
        write("s.json", second[1]);
        BOOST_TEST(shell("save; git checkout -q main; git merge-base --all main other | wc -l") == "2\n");
    }

    static std::string abc(int a, int b, int c) {
        return R"({"a": )" + std::to_string(a) + R"(, "b": )" + std::to_string(b) + R"(, "c": )" + std::to_string(c) +
               "}\n";
    }

    static std::string lfs_pointer(char digit) {
        return "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, digit) + "\nsize 12\n";
    }
};

BOOST_FIXTURE_TEST_SUITE(git_merge, MergeSandbox)

BOOST_AUTO_TEST_CASE(a_criss_cross_keeps_an_edit_that_goes_back_to_the_oldest_value) {
    criss_cross(abc(1, 1, 1), {abc(2, 1, 1), abc(1, 2, 1)}, {abc(2, 2, 3), abc(1, 2, 1)});
    BOOST_TEST(shell("git merge -q --no-edit other; echo $?") == "Auto-merging s.json\n0\n");
    BOOST_TEST(read("s.json") == abc(1, 2, 3));
}

BOOST_AUTO_TEST_CASE(ancestors_that_conflict_do_no_harm_if_both_branches_settled_it_alike) {
    criss_cross(abc(1, 1, 1), {abc(2, 1, 1), abc(3, 1, 1)}, {abc(3, 5, 1), abc(3, 1, 6)});
    BOOST_TEST(shell("git -c merge.conflictStyle=diff3 merge -q --no-edit other; echo $?") ==
               "Auto-merging s.json\n0\n");
    BOOST_TEST(read("s.json") == abc(3, 5, 6));
    shell(std::string(older_setup) + "git reset -q --hard HEAD^; git merge -q --no-edit other");
    BOOST_TEST(read("s.json") == abc(3, 5, 6));
}

BOOST_AUTO_TEST_CASE(branches_that_settled_it_differently_always_conflict) {
    for (const auto& [ours, theirs] : {std::pair(2, 3), {3, 2}, {1, 2}, {3, 1}, {2, 4}}) {
        shell("git reset -q --hard");
        criss_cross(abc(1, 1, 1), {abc(2, 1, 1), abc(3, 1, 1)}, {abc(ours, 1, 1), abc(theirs, 1, 1)});
        BOOST_TEST(shell("git merge -q --no-edit other; echo $?").ends_with("\n1\n"));
        BOOST_TEST(read("s.json") ==
                   "<<<<<<< ours\n" + abc(ours, 1, 1) + "=======\n" + abc(theirs, 1, 1) + ">>>>>>> theirs\n");
    }
    shell("git reset -q --hard; git -c reflectdiff.prefer=theirs merge -q --no-edit other");
    BOOST_TEST(read("s.json") == abc(4, 1, 1));
}

BOOST_AUTO_TEST_CASE(a_setting_does_what_the_strategy_option_cannot) {
    BOOST_TEST(merge("s.json", abc(1, 1, 1), abc(2, 5, 1), abc(3, 1, 6)).ends_with("exit 1\n"));
    const std::string again = "git reset -q --hard; git -c reflectdiff.prefer=";
    BOOST_TEST(shell(again + "theirs merge -q --no-edit -X theirs other; echo $?").ends_with("\n0\n"));
    BOOST_TEST(read("s.json") == abc(3, 5, 6));
    BOOST_TEST(shell("git reset -q HEAD^; " + again + "ours merge -q --no-edit other; echo $?").ends_with("\n0\n"));
    BOOST_TEST(read("s.json") == abc(2, 5, 6));
    BOOST_TEST(contains(shell("git reset -q HEAD^; " + again + "mine merge other"),
                        "rpatch: error: reflectdiff.prefer: expected ours or theirs, found 'mine'\n"));
    BOOST_TEST(contains(shell(older_setup + again + "ours merge other"), "hint: run 'rpatch git-setup' again\n"));
}

BOOST_AUTO_TEST_CASE(conflicts_show_the_base_when_asked_to) {
    const std::string with_base = "<<<<<<< ours\nhp: 2\n||||||| base\nhp: 1\n=======\nhp: 3\n>>>>>>> theirs\n";
    const std::string plain = "<<<<<<< ours\nhp: 2\n=======\nhp: 3\n>>>>>>> theirs\n";
    shell("git config merge.conflictStyle zdiff3");
    merge("s.yaml", "hp: 1\n", "hp: 2\n", "hp: 3\n");
    BOOST_TEST(read("s.yaml") == with_base);
    shell(std::string(older_setup) + "git merge --abort; git -c merge.conflictStyle=diff3 merge other");
    BOOST_TEST(read("s.yaml") == with_base);
    shell("for n in 1 2 3; do echo hp: $n > $n.yaml; done");
    for (const std::string option : {"--diff3", "--conflict-style diff3", "--conflict-style zdiff3"})
        BOOST_TEST(run("rpatch merge 1.yaml 2.yaml 3.yaml " + option).out == with_base);
    BOOST_TEST(run("rpatch merge 1.yaml 2.yaml 3.yaml").out == plain);
    BOOST_TEST(run("rpatch merge 1.yaml 2.yaml 3.yaml --conflict-style merge").out == plain);
}

BOOST_AUTO_TEST_CASE(the_text_fallback_follows_the_conflict_style) {
    const std::string with_base = "<<<<<<< ours\n[2\n||||||| base\n[1\n=======\n[3\n>>>>>>> theirs\n";
    shell("git config merge.conflictStyle diff3");
    merge("s.json", "[1\n", "[2\n", "[3\n");
    BOOST_TEST(read("s.json") == with_base);
    const std::string command = "rpatch merge 1.json 2.json 3.json --or-text 2>/dev/null ";
    shell("for n in 1 2 3; do echo [$n > $n.json; done");
    BOOST_TEST(shell(command + "--conflict-style merge") == "<<<<<<< ours\n[2\n=======\n[3\n>>>>>>> theirs\n");
    BOOST_TEST(shell("git config --unset merge.conflictStyle; " + command + "--diff3") == with_base);
}

BOOST_AUTO_TEST_CASE(setup_leaves_paths_in_lfs_alone) {
    const std::string rules =
        "[attr]lfs filter=lfs diff=lfs merge=lfs -text\n*.png lfs\nBig*.asset lfs\n"
        "\"my maps/*.json\"\tfilter=lfs -merge\n";
    shell("mkdir 'sub dir'; echo '*.mat filter=lfs diff=lfs merge=lfs' > 'sub dir/.gitattributes'");
    for (const std::string setup : {"rpatch git-setup", "rpatch git-setup --local"}) {
        write(".gitattributes", rules);
        BOOST_TEST(contains(shell(setup),
                            "rpatch: note: files in Git LFS are left alone: \"/sub dir/**/*.mat\", "
                            "\"my maps/*.json\", 'Big*.asset'\n"));
        BOOST_TEST(shell("git check-attr merge Big1.asset a.asset 'my maps/a.json' 'sub dir/x/a.mat' a.mat") ==
                   "Big1.asset: merge: lfs\na.asset: merge: reflectdiff\nmy maps/a.json: merge: unset\n"
                   "sub dir/x/a.mat: merge: lfs\na.mat: merge: reflectdiff\n");
        const std::string once = shell("cat .gitattributes .git/info/attributes");
        BOOST_TEST(shell(setup + " &>/dev/null; cat .gitattributes .git/info/attributes") == once);
        shell("rpatch git-setup --undo");
        BOOST_TEST(read(".gitattributes") == rules);
    }
}

BOOST_AUTO_TEST_CASE(an_lfs_pointer_is_never_read_as_yaml) {
    const std::string complaint = "expected the file's content, found a Git LFS pointer\n";
    const std::string said = merge("s.asset", lfs_pointer('1'), lfs_pointer('2'), lfs_pointer('3'));
    BOOST_TEST(contains(said, "s.asset: warning: " + complaint));
    BOOST_TEST(said.ends_with("exit 1\n"));
    BOOST_TEST(read("s.asset").starts_with("version https://git-lfs.github.com/spec/v1\n<<<<<<< ours\noid"));
    BOOST_TEST(contains(shell("git diff main other"), complaint));
    write("pointer", lfs_pointer('1'));
    BOOST_TEST(run("rpatch merge pointer pointer pointer").status == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
