#include <boost/test/unit_test.hpp>

#include "base/file_lock.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct TwoEdits : Sandbox {
    TwoEdits() {
        write("old.yaml", "a: 1\nb: 1\n");
        write("a.yaml", "a: 2\nb: 1\n");
        write("b.yaml", "a: 1\nb: 2\n");
        run("rdiff old.yaml a.yaml -o a.rpatch; rdiff old.yaml b.yaml -o b.rpatch; cp old.yaml save.yaml");
    }

    /// Runs `command`, which reads standard input after its other inputs. While it waits there, `meanwhile` runs, and
    /// then it gets the file `late`. The empty lines in front are more than a pipe holds, so writing them ends only
    /// once the command reads. A named pipe would not do: Wine takes one that is still empty for one that has ended.
    Outcome interrupt(const std::string& command, const std::string& meanwhile, const std::string& late) const {
        write("empty-lines", std::string(std::size_t{2} << 20, '\n'));
        return run("{ cat empty-lines; " + meanwhile + "; cat " + late + "; exec >&-; wait; } | " + command);
    }

    static std::string refusal(const std::string& file) {
        return file +
               ": error: another program changed the file after it was read, so nothing was written\n"
               "  hint: run the command again\n";
    }
};

BOOST_FIXTURE_TEST_SUITE(lost_update, TwoEdits)

BOOST_AUTO_TEST_CASE(two_writers_at_once_both_land) {
    run("mkdir links; ln -s ../save.yaml links/save.yaml");
    for (const std::string second :
         {"apply save.yaml b.rpatch -i", "apply links/save.yaml b.rpatch -i",
          "apply save.yaml b.rpatch -o links/save.yaml", "merge old.yaml save.yaml b.yaml -o ./save.yaml"}) {
        const Outcome outcome =
            run("for i in {1..5}; do cp old.yaml save.yaml; rpatch apply save.yaml a.rpatch -i & rpatch " + second +
                "; wait; cat save.yaml; done | sort -u");
        BOOST_TEST(outcome.out + outcome.err == "a: 2\nb: 2\n", second);
    }
}

BOOST_AUTO_TEST_CASE(a_queue_of_writers_follows_the_file_through_each_replacement) {
    const Outcome outcome = run(R"(echo '[]' > list.json; echo '[{"op":"add","path":"/-","value":1}]' > add.json
                                   for i in {1..8}; do rpatch apply list.json add.json -i & done; wait; tr -cd 1 < list.json)");
    BOOST_TEST(outcome.out + outcome.err == "11111111");
}

BOOST_AUTO_TEST_CASE(a_change_by_another_program_is_never_overwritten) {
    for (const std::string change : {"cat b.yaml > save.yaml", "cp b.yaml next; mv next save.yaml"}) {
        for (const auto& [command, late] : {std::pair("rpatch apply save.yaml - -i", "a.rpatch"),
                                            {"rpatch apply save.yaml - -o save.yaml", "a.rpatch"},
                                            {"rpatch merge old.yaml save.yaml - -o save.yaml", "a.yaml"}}) {
            run("cp old.yaml save.yaml");
            const Outcome outcome = interrupt(command, change, late);
            BOOST_TEST(outcome.status == 2);
            BOOST_TEST(outcome.err == refusal("save.yaml"));
            BOOST_TEST(read("save.yaml") == read("b.yaml"));
        }
    }
    BOOST_TEST(run("ls -A | grep -c tmp").out == "0\n");
}

BOOST_AUTO_TEST_CASE(a_deleted_file_is_not_brought_back) {
    BOOST_TEST(interrupt("rpatch apply save.yaml - -i", "rm save.yaml", "a.rpatch").err == refusal("save.yaml"));
    BOOST_TEST(!std::filesystem::exists(path("save.yaml")));
}

BOOST_AUTO_TEST_CASE(a_file_that_an_editor_has_moved_aside_to_save_it_is_guarded) {
    run("mv b.rpatch b.rpatch~");
    BOOST_TEST(interrupt("rpatch compose - b.rpatch -o b.rpatch", "cp b.rpatch~ b.rpatch", "a.rpatch").err ==
               refusal("b.rpatch"));
    BOOST_TEST(read("b.rpatch") == read("b.rpatch~"));
}

BOOST_AUTO_TEST_CASE(a_patch_that_is_written_over_is_guarded_too) {
    BOOST_TEST(interrupt("rpatch compose a.rpatch - -o a.rpatch", "echo >> a.rpatch", "b.rpatch").err ==
               refusal("a.rpatch"));
    const std::string patch = read("b.rpatch");
    BOOST_TEST(run("for i in {1..6}; do rpatch invert b.rpatch -o b.rpatch & done; wait").err == "");
    BOOST_TEST(read("b.rpatch") == patch);
}

BOOST_AUTO_TEST_CASE(an_undo_waits_for_a_writer_and_then_keeps_its_edit) {
    run("rpatch record save.yaml; cp a.yaml save.yaml; rpatch record save.yaml");
    const Outcome outcome = interrupt("rpatch apply save.yaml - -i",
                                      "(exec >/dev/null; rpatch undo save.yaml; echo $? > undone) & :", "b.rpatch");
    BOOST_TEST(outcome.status == 0, outcome.err);
    BOOST_TEST(read("save.yaml") == "a: 2\nb: 2\n");
    BOOST_TEST(read("undone") == "1\n");
}

BOOST_AUTO_TEST_CASE(a_script_that_holds_its_own_flock_does_not_block_us) {
    BOOST_TEST(run("flock save.yaml rpatch apply save.yaml a.rpatch -i").status == 0);
    BOOST_TEST(read("save.yaml") == read("a.yaml"));
}

BOOST_AUTO_TEST_CASE(a_stamp_notices_a_new_file_and_a_write_in_the_same_instant) {
    const FileStamp absent(path("new"));
    BOOST_TEST(error_of([&] { absent.require_unchanged(); }) == "");
    write("new", "1");
    const FileStamp present(path("new"));
    write("new", "2");
    BOOST_TEST(error_of([&] { absent.require_unchanged(); }) == refusal(path("new")));
    BOOST_TEST(error_of([&] { present.require_unchanged(); }) == refusal(path("new")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
