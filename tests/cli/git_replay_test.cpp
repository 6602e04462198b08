#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/git_sandbox.hpp"

namespace reflectdiff::test {

struct ReplaySandbox : GitSandbox {
    /// Each argument is a command that makes the files of that commit.
    void commit_merge(const std::string& base, const std::string& ours, const std::string& theirs,
                      const std::string& result) const {
        shell(base + "; save; git checkout -qB other; " + theirs + "; save; git checkout -q main; " + ours +
              "; save; git merge --no-commit -s ours other; " + result +
              "; git add -A; git commit -qm $'Join \\e[1m' --date=2020-01-02T12:00");
    }

    /// The report, with the commits' ids masked.
    std::string replay(const std::string& arguments = {}) const {
        return shell("{ rpatch git-replay " + arguments + "; echo exit $?; } | sed -E 's/[0-9a-f]{10,}/ID/'");
    }
};

BOOST_FIXTURE_TEST_SUITE(git_replay, ReplaySandbox)

BOOST_AUTO_TEST_CASE(each_file_is_compared_with_git_and_with_the_commit) {
    commit_merge(
        "echo '{a: 1, b: 1}' | tee kept.yaml lost.yaml > notes.txt; echo 'a: 1' > both.yaml; seq 5 | sed 's/.*/k&: 0/' "
        "> far.yaml",
        "sed -i 's/a: 1/a: 2/; s/k1: 0/k1: 1/' *", "sed -i 's/b: 1/b: 2/; s/^a: 1/a: 3/; s/k5: 0/k5: 1/' *",
        "sed -i 's/b: 1/b: 2/; s/k5: 0/k5: 1/' kept.yaml far.yaml");
    const std::string state = "find . -type f -printf '%p %s %T@\\n' | sort";
    const std::string before = shell(state);
    const std::string report = replay();
    BOOST_TEST(report.starts_with("ID  2020-01-02  Join \\u001b[1m\n  conflict      both.yaml\n                a: "));
    BOOST_TEST(report.substr(report.find("  settled")) == R"(  settled       kept.yaml
                the commit has the same bytes
! settled       lost.yaml
                the commit has other values

1 merge, with 4 JSON, YAML or RON files that both sides changed
      1  same          clean, with the same bytes as git's merge
      2  settled       clean, where git has conflicts
      1  conflict      conflicts, as in git
The driver settles 2 of the 3 files in which git has conflicts.
Review the file marked '!'.
exit 1
)");
    BOOST_TEST(shell(state) == before);
    BOOST_TEST(shell("git clone -q --bare . ../bare; cd ../bare; rpatch git-replay") == shell("rpatch git-replay"));
    BOOST_TEST(replay("HEAD^") == "0 merges, with 0 JSON, YAML or RON files that both sides changed\nexit 0\n");
}

BOOST_AUTO_TEST_CASE(a_renamed_file_is_followed_and_json_says_the_same) {
    commit_merge("seq 20 | sed 's/.*/k&: 0/' > old.yaml", "sed -i 1s/0/1/ old.yaml",
                 R"(sed -i 2s/0/1/ old.yaml; mv old.yaml 'a "b".yaml')",
                 R"(sed '2s/0/1/; $a # done' old.yaml > 'a "b".yaml'; rm old.yaml)");
    BOOST_TEST(shell("rpatch git-replay --format json | tr -d ' \\n' | sed -E 's/[0-9a-f]{40,}/ID/'") ==
               R"({"version":1,"summary":{"merges":1,"octopus":0,"files":1,"review":0,"same":0,"settled":1,)"
               R"("conflict":0,"new-conflict":0,"different":0,"text":0,"skipped":0},"merges":[{"commit":"ID",)"
               R"("date":"2020-01-02","subject":"Join\u001B[1m","files":[{"path":"a\"b\".yaml","outcome":"settled",)"
               R"("committed":"same-values","review":false}]}]})");
}

BOOST_AUTO_TEST_CASE(a_conflict_that_git_misses_and_an_unreadable_file_are_listed) {
    commit_merge("seq 5 | sed 's/.*/k&: 0/' > s.yaml; echo [1 > bad.json",
                 "sed -i '1i x: 1' s.yaml; echo [2 > bad.json", "echo 'x: 2' >> s.yaml; echo [3 > bad.json", ":");
    const std::string report = replay();
    BOOST_TEST(contains(report, "\n  text          bad.json\n"));
    BOOST_TEST(contains(report, "\n! new conflict  s.yaml\n"));
    BOOST_TEST(report.ends_with("exit 1\n"));
}

BOOST_AUTO_TEST_CASE(blobs_that_the_clone_lacks_do_not_end_the_replay) {
    commit_merge("echo 'a: 1' > s.yaml; seq 9 > old.txt", "echo 'a: 2' > s.yaml; rm old.txt; seq 10 > new.txt",
                 "echo 'a: 3' > s.yaml", ":");
    shell("for name in s.yaml old.txt; do rm -f .git/objects/$(git rev-parse HEAD~2:$name | sed 's|..|&/|'); done");
    const std::string report = replay();
    BOOST_TEST(contains(report, "  skipped       s.yaml\n                this clone lacks a version of the file\n"));
    BOOST_TEST(report.ends_with("exit 0\n"));
}

BOOST_AUTO_TEST_CASE(a_range_is_never_taken_for_an_option) {
    BOOST_TEST(shell("rpatch git-replay -- --output=made; echo $?; ls")
                   .ends_with("rpatch: error: git cannot list the commits of '--output=made'\n"
                              "  hint: run this in a clone, with a range such as 'main' or 'v1.0..main'\n2\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
