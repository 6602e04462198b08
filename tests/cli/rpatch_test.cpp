#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

/// Three versions of a file; `ab` and `bc` are the patches between them.
struct PatchSandbox : Sandbox {
    static constexpr std::string_view a = "# hero\nhp: 3  # max 9\n\nmp: 1\n";
    static constexpr std::string_view b = "# hero\nhp: 3  # max 9\n\nmp: 2\n";
    static constexpr std::string_view c = "# hero\nhp: 4  # max 9\n\nmp: 5\n";

    PatchSandbox() {
        write("a.yaml", a);
        write("b.yaml", b);
        write("c.yaml", c);
        run("rdiff a.yaml b.yaml -o ab; rdiff b.yaml c.yaml -o bc");
    }

    /// Runs a command that must fail with `status` and leave every file as it was, and returns its messages.
    std::string refusal(int status, const std::string& command) const {
        const std::string list = "ls -A | xargs cksum";
        const std::string files = run(list).out;
        const Outcome outcome = run(command);
        BOOST_TEST(outcome.status == status, command);
        BOOST_TEST(outcome.out == "");
        BOOST_TEST(run(list).out == files);
        return outcome.err;
    }
};

BOOST_FIXTURE_TEST_SUITE(rpatch, PatchSandbox)

BOOST_AUTO_TEST_CASE(apply_prints_the_result_and_leaves_the_file) {
    const Outcome outcome = run("rpatch apply a.yaml ab");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == b);
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(read("a.yaml") == a);
    BOOST_TEST(run("cat a.yaml | rpatch apply - ab -o out; cat out").out == b);
}

BOOST_AUTO_TEST_CASE(several_patches_apply_in_order_and_reverse_backwards) {
    BOOST_TEST(run("rpatch apply a.yaml ab bc --exact").out == c);
    BOOST_TEST(run("rpatch apply c.yaml ab bc --exact --reverse").out == a);
}

BOOST_AUTO_TEST_CASE(the_example_worlds_go_both_ways_in_every_form) {
    run("cp $TESTDATA/world/* .");
    for (const std::string kind : {"json", "scn.ron"}) {
        for (const std::string format : {"patch", "binary"}) {
            run(fmt::format("rdiff old.{0} new.{0} -o p --format {1}", kind, format));
            BOOST_TEST(run("rpatch apply old." + kind + " p").out == read("new." + kind));
            BOOST_TEST(run("rpatch apply new." + kind + " p -R").out == read("old." + kind));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_standard_formats_apply_but_do_not_reverse) {
    BOOST_TEST(run("rdiff a.yaml c.yaml -o p --format json-patch; rpatch apply a.yaml p").out == c);
    BOOST_TEST(refusal(2, "rpatch apply c.yaml p -R") ==
               "p: error: --reverse and --exact need a patch in rdiff's own format, which knows the old file\n");
    BOOST_TEST(run("rdiff a.yaml c.yaml -o p --format merge-patch; rpatch apply a.yaml p --format merge-patch").out ==
               c);
    BOOST_TEST(contains(refusal(2, "rpatch apply a.yaml p"), "--format merge-patch"));
}

BOOST_AUTO_TEST_CASE(in_place_keeps_the_mode_and_a_symbolic_link) {
    BOOST_TEST(run("chmod 640 a.yaml; ln -s a.yaml link; rpatch apply link ab --in-place; readlink link;"
                   "stat -c %a a.yaml; ls -A | xargs")
                   .out == "a.yaml\n640\na.yaml ab b.yaml bc c.yaml link\n");
    BOOST_TEST(read("a.yaml") == b);
}

BOOST_AUTO_TEST_CASE(a_write_that_fails_leaves_the_file) {
    write("a.yaml", std::string(a) + "# " + std::string(5000, 'x') + '\n');
    BOOST_TEST(contains(refusal(2, "ulimit -f 1; rpatch apply a.yaml ab --in-place"), "File too large"));
}

BOOST_AUTO_TEST_CASE(a_file_keeps_its_encoding_and_line_ends) {
    const std::string recode = R"(recode() { printf '\377\376'; sed 's/$/\r/' $1 | iconv -t UTF-16LE; }; )";
    BOOST_TEST(
        run(recode + "recode a.yaml > w.yaml; rpatch apply w.yaml ab -i && recode b.yaml | cmp - w.yaml").status == 0);
}

BOOST_AUTO_TEST_CASE(check_writes_nothing) {
    BOOST_TEST(refusal(0, "rpatch apply a.yaml ab --check --in-place") == "");
    BOOST_TEST(contains(refusal(1, "rpatch apply c.yaml ab --check"), "expected 1, found 5"));
}

BOOST_AUTO_TEST_CASE(a_patch_serves_another_save_unless_exact) {
    write("other.json", R"({"mp": 1, "gold": 7})");
    BOOST_TEST(run("rpatch apply other.json ab").out == R"({"mp": 2, "gold": 7})");
    BOOST_TEST(refusal(1, "rpatch apply other.json ab --exact -i") ==
               "other.json: error: expected the very file that the patch was made from, found another\n"
               "  hint: without --exact it applies wherever the values that it touches fit\n");
}

BOOST_AUTO_TEST_CASE(a_misfit_lists_every_failing_path) {
    write("other.yaml", "hp: 8\nmp: 9\n");
    BOOST_TEST(refusal(1, "rpatch apply other.yaml bc -i") == R"(other.yaml:1:5: error: expected 3, found 8
    1 | hp: 8
      |     ^
  at: hp
other.yaml:2:5: error: expected 2, found 9
    2 | mp: 9
      |     ^
  at: mp
)");
}

BOOST_AUTO_TEST_CASE(a_second_patch_that_does_not_fit_undoes_the_first) {
    BOOST_TEST(contains(refusal(1, "rpatch apply a.yaml ab ab -i"), "note: the patch is already applied\n"));
}

BOOST_AUTO_TEST_CASE(a_newer_or_damaged_patch_is_refused) {
    write("newer", replace_all(read("ab"), "\"rpatch\":1", "\"rpatch\":99"));
    write("cut", read("ab").substr(0, read("ab").size() - 4));
    write("empty", "");
    BOOST_TEST(
        refusal(2, "rpatch apply a.yaml newer -i")
            .starts_with("newer:1:11: error: this patch has version 99, and this release reads up to version 2\n"));
    BOOST_TEST(contains(refusal(2, "rpatch apply a.yaml cut -i"), "cut off"));
    BOOST_TEST(refusal(2, "rpatch apply a.yaml empty -i").starts_with("empty"));
    BOOST_TEST(refusal(2, "rpatch apply ab a.yaml -i").starts_with("a.yaml"));
}

BOOST_AUTO_TEST_CASE(wrong_usage_changes_nothing) {
    BOOST_TEST(refusal(2, "rpatch apply a.yaml ab -i -o out") ==
               "rpatch: error: --in-place and -o exclude each other\n");
    BOOST_TEST(refusal(2, "rpatch apply - ab -i") == "rpatch: error: --in-place needs a file, not standard input\n");
    BOOST_TEST(refusal(2, "rpatch apply - -") == "rpatch: error: only one file can be standard input\n");
    BOOST_TEST(refusal(2, "rpatch aply") ==
               "rpatch: error: unexpected argument 'aply'\n  hint: did you mean 'apply'?\n");
}

BOOST_AUTO_TEST_CASE(invert_and_compose_need_no_snapshot) {
    run("rm *.yaml");
    BOOST_TEST(run("rpatch invert ab | rpatch show -").out == "~ mp: 2 -> 1\n\n1 change: 1 modified\n");
    BOOST_TEST(run("rpatch invert ab | rpatch invert -").out == read("ab"));
    BOOST_TEST(run("rpatch compose ab bc | rpatch show - | grep '^~' | sort").out == "~ hp: 3 -> 4\n~ mp: 1 -> 5\n");
    BOOST_TEST(run("rpatch invert ab | rpatch compose ab -").out.ends_with("\"changes\":[]}\n"));
    BOOST_TEST(contains(refusal(1, "rpatch compose bc ab -o out"), "mp"));
}

BOOST_AUTO_TEST_CASE(convert_goes_between_the_two_forms) {
    BOOST_TEST(run("rpatch convert bc --format binary").out == run("rdiff b.yaml c.yaml --format binary").out);
    BOOST_TEST(run("rpatch convert bc --format binary | rpatch convert -").out == read("bc"));
    BOOST_TEST(run("rpatch convert bc --one-way").out == run("rdiff b.yaml c.yaml --one-way -o -").out);
}

BOOST_AUTO_TEST_CASE(a_one_way_patch_still_refuses_a_wrong_base) {
    BOOST_TEST(run("rdiff a.yaml b.yaml --one-way -o p; rpatch apply a.yaml p").out == b);
    BOOST_TEST(!contains(read("p"), "\"old\""));
    BOOST_TEST(refusal(1, "rpatch apply c.yaml p -i").starts_with("c.yaml"));
    BOOST_TEST(refusal(2, "rpatch apply b.yaml p -R -i") ==
               "rpatch: error: a one-way patch cannot be reversed: it has no old values\n"
               "  hint: write the patch again without --one-way\n");
}

BOOST_AUTO_TEST_CASE(a_binary_patch_cut_or_altered_at_any_byte_is_refused) {
    const std::string whole = run("rpatch convert ab --format binary").out;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string altered = whole;
        altered[at] = static_cast<char>(altered[at] ^ (1 << (at % 8)));
        write("bad/altered" + std::to_string(at), altered);
        write("bad/cut" + std::to_string(at), whole.substr(0, at));
    }
    write("bad/longer", whole + '\n');
    BOOST_TEST(run("for p in bad/*; do rpatch apply a.yaml $p -i; echo $?; done | uniq -c | xargs").out ==
               std::to_string(2 * whole.size() + 1) + " 2\n");
    BOOST_TEST(read("a.yaml") == a);
}

BOOST_AUTO_TEST_CASE(a_conflict_written_over_ours_is_a_whole_file) {
    BOOST_TEST(run("rpatch merge a.yaml b.yaml c.yaml --prefer theirs").out == c);
    const Outcome outcome = run("rpatch merge a.yaml b.yaml c.yaml -o b.yaml --marker-size 3");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(contains(outcome.err, "  at: mp\n"), outcome.err);
    BOOST_TEST(read("b.yaml") == "# hero\nhp: 4  # max 9\n\n<<< ours\nmp: 2\n===\nmp: 5\n>>> theirs\n");
}

BOOST_AUTO_TEST_CASE(a_merge_that_cannot_start_leaves_ours) {
    write("bad.yaml", "[ hero\nhp: 3  # max 9\n\nmp: 1\n");
    BOOST_TEST(refusal(2, "rpatch merge a.yaml b.yaml bad.yaml -o b.yaml").starts_with("bad.yaml:"));
    BOOST_TEST(refusal(2, "rpatch merge a.yaml b.yaml - -o b.yaml --or-text < bad.yaml").starts_with("<stdin>:"));
    BOOST_TEST(run("rpatch merge a.yaml b.yaml bad.yaml --or-text").out == "[ hero\nhp: 3  # max 9\n\nmp: 2\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
