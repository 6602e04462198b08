// What the machine can do to a run. Each fault must end in a clear message and status 2, with every file as it was.
#include <cstdio>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

/// Inputs for every program.
struct FaultSandbox : Sandbox {
    FaultSandbox() {
        run(R"sh(cp $TESTDATA/schemas/registry.json $TESTDATA/world/{old,new,theirs}.json .; chmod u+w *
                 for i in {1..9}; do echo "- {name: system_$i, writes: [A]}"; done | cat <(echo systems:) - > m.yaml
                 rdiff old.json new.json -o p; echo kept > out
                 cp old.json s.json; rpatch record s.json; cp new.json s.json; rpatch record s.json; echo >> s.json)sh");
    }

    /// Runs a command that must exit 2 and change no file, and returns its messages. They come through a pipe, which
    /// a limit on file sizes does not reach.
    std::string trouble(const std::string& command) const {
        const std::string list = "find . -type f | sort | xargs cksum";
        const std::string files = run(list).out;
        const Outcome outcome = run("set -o pipefail; (" + command + ") 2>&1 >/dev/null | cat");
        BOOST_TEST(outcome.status == 2, command << " exits " << outcome.status);
        BOOST_TEST(run(list).out == files, command << " changes files");
        return outcome.out;
    }

    /// Says why the test is skipped if `probe` fails.
    [[nodiscard]] bool allows(const std::string& probe, const char* reason) const {
        if (run(probe).status == 0) return true;
        std::printf("SKIPPED: %s\n", reason);
        return false;
    }

    /// Every command that takes `-o`.
    const std::vector<std::string> writers{"rdiff old.json new.json",
                                           "rpatch apply old.json p",
                                           "rpatch invert p",
                                           "rpatch compose p",
                                           "rpatch convert p",
                                           "rpatch merge old.json new.json theirs.json",
                                           "rschema infer registry.json",
                                           "rschema import registry.json",
                                           "rcheck m.yaml",
                                           "rsim delta --set entities=9 --set ticks=2 --storage hash --format json"};
};

BOOST_FIXTURE_TEST_SUITE(faults, FaultSandbox)

BOOST_AUTO_TEST_CASE(a_write_that_runs_out_of_room_leaves_the_old_file) {
    for (const std::string& command : writers)
        BOOST_TEST(trouble("ulimit -f 0; " + command + " -o out") == "out: error: cannot write: File too large\n");
    BOOST_TEST(trouble("ulimit -f 0; rcheck m.yaml --write-baseline out") ==
               "out: error: cannot write: File too large\n");
    BOOST_TEST(trouble("ulimit -f 0; rpatch record s.json") ==
               "s.json.rhistory: error: cannot write: File too large\n");
    run("cp new.json s.json");
    BOOST_TEST(trouble("ulimit -f 0; rpatch undo s.json") == "s.json.rhistory: error: cannot write: File too large\n");
}

BOOST_AUTO_TEST_CASE(a_full_device_is_reported_and_no_baseline_is_written_without_its_report) {
    if (!allows("test -c /dev/full", "there is no /dev/full")) return;
    for (const std::string& command : writers)
        BOOST_TEST(trouble(command + " >/dev/full") == "<stdout>: error: cannot write: No space left on device\n");
    BOOST_TEST(trouble("rcheck m.yaml --write-baseline out -o /dev/full") ==
               "/dev/full: error: cannot write: No space left on device\n");
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_is_reported_and_fails_only_what_was_not_done) {
    run("mkfifo pipe; cp new.json s.json");
    const std::string closed = "exec 3<>pipe 4>pipe 3<&-; ";
    for (const std::string command : {"rdiff old.json new.json", "rpatch log s.json", "rschema show",
                                      "rschema validate old.json --schema none", "rcheck plan m.yaml", "rsim --help"})
        BOOST_TEST(trouble(closed + command + " >&4") == "<stdout>: error: cannot write: Broken pipe\n");
    const Outcome undone = run(closed + "rpatch undo s.json >&4");
    BOOST_TEST(undone.status == 0);
    BOOST_TEST(undone.err == "<stdout>: warning: cannot write: Broken pipe\n");
    BOOST_TEST(read("s.json") == read("old.json"));
}

BOOST_AUTO_TEST_CASE(read_only_files_and_folders_are_respected) {
    // Root first gives up its right to pass over permissions.
    const std::string user = run("id -u").out == "0\n" ? "setpriv --bounding-set -dac_override,-dac_read_search " : "";
    if (!allows("chmod a-w out; " + user + "test ! -w out", "permissions do not bind this user")) return;
    for (const std::string& command : writers)
        BOOST_TEST(trouble(user + command + " -o out") == "out: error: cannot write: Permission denied\n");
    run("cp new.json s.json; chmod a-w s.json");
    BOOST_TEST(trouble(user + "rpatch undo s.json") == "s.json: error: cannot write: Permission denied\n");

    run("mkdir -p a/secret b; cp old.json a; chmod a-w a; chmod 0 a/secret");
    const auto in_a = [&](const std::string& command) { return run(user + command + " 2>&1; echo $?").out; };
    BOOST_TEST(in_a("rpatch apply a/old.json p -i") ==
               "a/old.json: error: cannot write in its folder: Permission denied\n2\n");
    BOOST_TEST(in_a("rpatch record a/old.json") ==
               "a/old.json.rhistory: error: cannot write in its folder: Permission denied\n2\n");
    BOOST_TEST(in_a("rdiff a b") == "a/secret: error: Permission denied\n2\n");
    run("chmod -R u+rwx a");
    BOOST_TEST(read("a/old.json") == read("old.json"));

    run("git init -q; touch .gitattributes; chmod a-w .gitattributes");
    BOOST_TEST(
        trouble(user + "rpatch git-setup").ends_with("/.gitattributes: error: cannot write: Permission denied\n"));
}

BOOST_AUTO_TEST_CASE(a_bad_output_is_refused_before_any_work) {
    BOOST_TEST(trouble("rsim delta --set ticks=1e6 -o no/such") ==
               "no/such: error: cannot write: No such file or directory\n");
    BOOST_TEST(trouble("rsim reserve -o .") == ".: error: cannot write: Is a directory\n");
    BOOST_TEST(trouble("rcheck m.yaml --write-baseline ./m.yaml") ==
               "rcheck: error: --write-baseline would overwrite the input m.yaml\n");
    BOOST_TEST(trouble("rcheck m.yaml --write-baseline x -o ./x") ==
               "rcheck: error: -o and --write-baseline name the same file\n");
    for (const std::string command :
         {"rcheck out", "rcheck m.yaml --baseline out", "rsim reserve out", "rsim delta --replay p out",
          "rpatch apply old.json out", "rdiff old.json new.json --schema out"})
        BOOST_TEST(trouble(command + " -o out").ends_with(": error: -o would overwrite the input out\n"));
    BOOST_TEST(trouble("rpatch record -") == "rpatch: error: a history needs a file, not a pipe or a device\n");
    BOOST_TEST(trouble("rpatch apply /dev/null p -i") ==
               "rpatch: error: --in-place needs a file, not a pipe or a device\n");
    for (const std::string command : {"rpatch compose - -", "rschema infer - -", "rdiff - new.json --schema -"})
        BOOST_TEST(trouble(command).ends_with(": error: only one file can be standard input\n"));
}

BOOST_AUTO_TEST_CASE(a_history_is_as_private_as_its_file) {
    BOOST_TEST(run("umask 022; chmod 600 old.json; rpatch record old.json >&2; stat -c %a old.json.rhistory").out ==
               "600\n");
}

BOOST_AUTO_TEST_CASE(a_mapped_input_that_changes_spoils_no_output) {
    std::string world = "[";
    for (int i = 0; i < 3000; ++i)
        world += fmt::format(R"({{"id": {}, "hp": 1, "tags": ["a tag to fill up the line"]}},)", i);
    world.back() = ']';
    write("big.json", world);
    run(R"(sed 's/2999, "hp": 1/2999, "hp": 2/' big.json | rdiff big.json - -o hit; mkfifo pipe)");
    // rpatch opens the patch after it has mapped the file, so the pipe tells when to strike.
    const auto apply_after = [&](const std::string& change) {
        write("big.json", world);
        return run("{ " + change + "; cat hit; } > pipe & rpatch apply big.json pipe -o out 2>&1; echo $?; wait").out;
    };
    for (const std::string change : {"truncate -s 0 big.json", "truncate -s -9 big.json",
                                     "tr '{1' '(7' < big.json > x; echo >> x; cat x > big.json"}) {
        BOOST_TEST(apply_after(change) == "big.json: error: the file changed while it was being read\n2\n");
        BOOST_TEST(read("out") == "kept\n");
    }
    BOOST_TEST(apply_after("echo 1 > x; mv x big.json") == "0\n");
    BOOST_TEST(read("out") == replace_all(world, R"(2999, "hp": 1)", R"(2999, "hp": 2)"));
}

BOOST_AUTO_TEST_CASE(running_out_of_memory_is_named) {
    if (!allows("ulimit -v 100000; rdiff --version", "sanitizers need all the address space")) return;
    BOOST_TEST(trouble("ulimit -v 100000; yes 2>&- | rdiff - new.json -o out") ==
               "<stdin>: error: the memory limit is reached: there is no room for a file of 64 MiB or more\n");
    run("{ echo [; yes 0, | head -4000000; echo 0]; } > wide.json");
    BOOST_TEST(trouble("ulimit -v 102400; rschema infer wide.json -o out") ==
               "rschema: error: the memory limit is reached\n  hint: 'ulimit -v' allows 100 MiB\n");
    // Wherever in a run the memory ends, also inside a library, it must be no crash.
    run(R"(for i in {1..90}; do echo "- {name: s$i, writes: [A]}"; done | cat <(echo systems:) - > m.yaml)");
    BOOST_TEST(run("for kb in {12000..20000..2000}; do (ulimit -v $kb; rcheck m.yaml --format sarif >/dev/null 2>&1);"
                   "echo $?; done | grep -vxE '1|2|127'")
                   .out == "");
}

BOOST_AUTO_TEST_CASE(without_threads_a_diff_goes_on_and_a_simulation_says_why_it_cannot) {
    const std::string no_room = "ulimit -s 2000000 -v 1000000 && ";
    if (!allows(no_room + "rdiff --version", "the stack limit cannot be raised, or sanitizers need the room")) return;
    run("for last in 1 2; do { echo [; yes 0, | head -99999; echo $last]; } > $last.json; done");
    BOOST_TEST(run(no_room + "rdiff 1.json 2.json | grep '~'").out == "~ [99999]: 1 -> 2\n");
    for (const std::string command : {"rsim delta --set entities=9", "rsim reserve --set frames=2"})
        BOOST_TEST(trouble(no_room + command + " -o out").starts_with("rsim: error: cannot start "));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
