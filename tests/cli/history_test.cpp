#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct HistorySandbox : Sandbox {
    static constexpr std::string_view fresh = "health: 100\nmana: 100\n";
    static constexpr std::string_view hurt = "health: 75  # a trap\nmana: 100\n";
    static constexpr std::string_view tired = "health: 75  # a trap\nmana: 65\n";

    HistorySandbox() {
        record(fresh, "new game");
        record(hurt, "trap");
        record(tired, "spell");
    }

    void record(std::string_view text, const std::string& message) const {
        write("s.yaml", text);
        BOOST_REQUIRE(run("rpatch record s.yaml -m '" + message + "'").status == 0);
    }

    /// Without the times.
    std::string log(const std::string& options = {}) const {
        return run("rpatch log s.yaml " + options + " | sed -E 's/  [0-9-]{10} [0-9:]{8}//'").out;
    }
};

BOOST_FIXTURE_TEST_SUITE(history, HistorySandbox)

BOOST_AUTO_TEST_CASE(undo_undo_redo_ends_at_health_75_and_mana_100) {
    BOOST_TEST(run("rpatch undo s.yaml; rpatch undo s.yaml").out ==
               "now at version 2: trap\nnow at version 1: new game\n");
    BOOST_TEST(read("s.yaml") == fresh);
    BOOST_TEST(run("rpatch redo s.yaml").out == "now at version 2: trap\n");
    BOOST_TEST(read("s.yaml") == hurt);
    BOOST_TEST(log() == "    3  1 change      spell\n*   2  1 change      trap\n    1  start         new game\n");
}

BOOST_AUTO_TEST_CASE(the_log_can_show_each_patch) {
    BOOST_TEST(log("-p | grep '^~'") == "~ mana: 100 -> 65\n~ health: 100 -> 75\n");
}

BOOST_AUTO_TEST_CASE(recording_after_an_undo_drops_the_redo_tail) {
    run("rpatch undo s.yaml; rpatch undo s.yaml");
    record("health: 1\nmana: 0\n", "boss");
    BOOST_TEST(log() == "*   2  2 changes     boss\n    1  start         new game\n");
    BOOST_TEST(run("rpatch redo s.yaml 2>&1; echo $?").out == "s.yaml: error: there is nothing to redo\n1\n");
}

BOOST_AUTO_TEST_CASE(recording_an_unchanged_file_keeps_the_redo_tail) {
    BOOST_TEST(run("rpatch undo s.yaml >/dev/null; rpatch record s.yaml; rpatch redo s.yaml").out ==
               "nothing to record: the file has not changed\nnow at version 3: spell\n");
}

BOOST_AUTO_TEST_CASE(unrecorded_edits_are_never_overwritten) {
    run("rpatch undo s.yaml; echo '# mine' >> s.yaml");
    for (const std::string command : {"undo", "redo"}) {
        const Outcome outcome = run("rpatch " + command + " s.yaml");
        BOOST_TEST(outcome.status == 1);
        BOOST_TEST(outcome.err ==
                   "s.yaml: error: the file has unrecorded edits, which would be lost\n"
                   "  hint: 'rpatch record' keeps them\n");
    }
    BOOST_TEST(read("s.yaml") == std::string(hurt) + "# mine\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_file_or_history_changes_nothing) {
    const std::string stored = read("s.yaml.rhistory");
    write("s.yaml", "health: [");
    BOOST_TEST(run("rpatch record s.yaml").status == 2);
    BOOST_TEST(read("s.yaml.rhistory") == stored);
    write("s.yaml", tired);
    for (const std::string& damaged :
         {stored.substr(0, stored.size() / 2), replace_all(stored, "mana: 100", "mana: 101")}) {
        write("s.yaml.rhistory", damaged);
        BOOST_TEST(run("rpatch undo s.yaml").status == 2);
        BOOST_TEST(read("s.yaml") == tired);
    }
}

BOOST_AUTO_TEST_CASE(commands_at_once_take_turns) {
    const auto six_at_once = [&](const std::string& command) {
        return run("for i in {1..6}; do rpatch " + command + " s.yaml & done | grep version | sort; wait").out;
    };
    BOOST_TEST(six_at_once("undo") == "now at version 1: new game\nnow at version 2: trap\n");
    BOOST_TEST(six_at_once("redo") == "now at version 2: trap\nnow at version 3: spell\n");
    write("s.yaml", "health: 0\n");
    BOOST_TEST(six_at_once("record") == "recorded version 4\n");
}

BOOST_AUTO_TEST_CASE(a_kill_at_any_moment_loses_nothing) {
    // The kills are spread over the time that a whole command takes. Wherever one falls, the file must be the version
    // that the log calls current, and a version must be recorded once or not at all.
    write("kills.sh", R"sh(
        start=${EPOCHREALTIME/[.,]/}; rpatch undo s.yaml; micros=$((${EPOCHREALTIME/[.,]/} - start))
        rpatch redo s.yaml
        interrupt() { timeout -s KILL "$((micros * i / 16))e-6" rpatch "$@"; }
        texts=('' '' 'mana: 100' 'mana: 65')
        for i in {1..20}; do
            interrupt undo s.yaml
            at=$(rpatch log s.yaml | awk '/^\*/ {print $2}')
            [[ $(tail -1 s.yaml) == "${texts[at]}" ]] || exit 1
            ((at == 3)) || rpatch redo s.yaml || exit 1
        done
        for i in {1..20}; do
            echo "health: $i" > s.yaml
            interrupt record s.yaml
            rpatch record s.yaml || exit 1
        done
        for i in {1..22}; do rpatch undo s.yaml || exit 1; done)sh");
    const Outcome outcome = run("bash kills.sh");
    BOOST_TEST(outcome.status == 0, outcome.err);
    BOOST_TEST(read("s.yaml") == fresh);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
