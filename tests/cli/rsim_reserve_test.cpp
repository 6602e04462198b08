#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(rsim_reserve, Sandbox)

/// A pipe that prints a Python expression of each of the JSON report's runs, `r`.
std::string for_each_run(const std::string& expression) {
    return " --rounds 2 --format json | python3 -c \"import json, sys\nfor r in json.load(sys.stdin)['runs']: print(" +
           expression + ")\"";
}

BOOST_AUTO_TEST_CASE(two_sided_runs_out_of_14_bits_and_the_others_go_on) {
    const Outcome outcome =
        run("rsim reserve $TESTDATA/workloads/reserve-14-bits.yaml --set frames=100 --set lookups_per_frame=10" +
            for_each_run("r['allocator'], r['duplicates'], r['leaks'], r['exhausted'], r['exhaustion'], "
                         "r['exhaustion_frame'], r['indices_used'] == 2**14"));
    BOOST_TEST(outcome.out ==
               "flush 0 0 False None None False\n"
               "two-sided 0 0 True reached 77 True\n"
               "locked 0 0 False None None False\n"
               "paged 0 0 False None None False\n"
               "atomic 0 0 False None None False\n"
               "batched 0 0 False None None False\n");
}

BOOST_AUTO_TEST_CASE(a_sweep_runs_each_value_and_labels_a_projection) {
    const Outcome outcome =
        run("rsim reserve --allocator two-sided --set frames=40 --sweep remote_threads=0,1,2" +
            for_each_run("r['remote_threads'], r['indices_used'], r['exhausted'], r['exhaustion']"));
    BOOST_TEST(outcome.out == "0 1100 False None\n1 5100 False projected\n2 9100 False projected\n");
}

BOOST_AUTO_TEST_CASE(the_report_says_when_threads_outnumber_cores) {
    const std::string command =
        "taskset -c \"$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')\" "
        "rsim reserve --rounds 1 --allocator atomic --set frames=3 --set remote_threads=";
    BOOST_TEST(contains(run(command + "2").out, "Threads outnumber cores (3 on 1)"));
    const Outcome alone = run(command + "0");
    BOOST_TEST(alone.status == 0);
    BOOST_TEST(!contains(alone.out, "outnumber"));
}

BOOST_AUTO_TEST_CASE(a_core_that_is_shared_with_other_programs_is_too_busy_to_judge) {
    const Outcome outcome = run(R"(core=$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')
        for hog in 1 2 3; do taskset -c $core timeout 60 sh -c 'while :; do :; done' & done
        taskset -c $core rsim reserve --rounds 3 --allocator atomic --set frames=3 --set remote_threads=0 --format json
        kill $(jobs -p))");
    BOOST_TEST(contains(outcome.out, R"("busy": true)"), outcome.out);
    BOOST_TEST(contains(outcome.out, "The machine was too busy to judge: "));
}

BOOST_AUTO_TEST_CASE(the_page_plots_id_space_and_latency) {
    BOOST_TEST(run("rsim reserve --allocator two-sided --set id_bits=12 -o page.html").status == 0);
    const std::string page = read("page.html");
    for (const char* part :
         {"<h2>Id space over time", "<h2>Local latency", "<h2>Remote latency", "two-sided runs out"}) {
        BOOST_TEST(contains(page, part), part);
    }
}

BOOST_AUTO_TEST_CASE(a_bad_request_is_refused_before_anything_is_written) {
    write("typo.yaml", "version: 1\nid_bit: 14\n");
    write("wide.yaml", "id_bits: 33\n");
    const std::pair<std::string, std::string> cases[] = {
        {"typo.yaml", "did you mean 'id_bits'?"},
        {"wide.yaml", "wide.yaml:1:10: error: "},
        {"--sweep lifetime=5,0", "--sweep lifetime: "},
        {"--set frames=1e8 --set remote_per_frame=1e8", "this workload needs about"},
        {"--rounds 0", "--rounds: expected a number from 1 to 1000, found '0'"},
        {"--explore --rounds 3", "takes no workload"},
        {"--explore wide.yaml", "takes no workload"},
        {"--plant no-version", "--plant needs --explore"},
        {"--explore --plant no-version --allocator paged", "paged has none"},
    };
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = run("rsim reserve -o out.txt " + arguments);
        BOOST_TEST(outcome.status == 2, arguments);
        BOOST_TEST(contains(outcome.err, message), arguments << ": " << outcome.err);
        BOOST_TEST(!std::filesystem::exists(path("out.txt")));
    }
}

BOOST_AUTO_TEST_CASE(exploring_passes_and_says_what_it_leaves_out) {
    const Outcome outcome = run("rsim reserve --explore --allocator paged");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(contains(outcome.out, "schedules passed"));
    BOOST_TEST(contains(outcome.out, "This covers interleavings, not weak memory orders"));
}

BOOST_AUTO_TEST_CASE(a_planted_hazard_exits_1_with_its_schedule) {
    const Outcome outcome = run("rsim reserve --explore --allocator atomic --plant claim-before-read");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.out.substr(outcome.out.find("Failed\n")) == R"(Failed
atomic, scenario push: 2v2 is handed out twice, as reserving the rest of the id space shows
   1  owner     has freed 2v1
   2  loader    loads stack: (length 2, version 0)
   3  loader    compare-exchanges stack: (length 2, version 0) -> (length 1, version 1)
   4  owner     loads stack: (length 1, version 1)
   5  owner     sets a bit of stack: (length 1, version 1) -> (length 1, version 1, busy)
   6  owner     stores slot: 1v2 -> 2v2
   7  owner     stores stack: (length 1, version 1, busy) -> (length 2, version 1)
   8  owner     has flushed
   9  loader    loads slot: 2v2
  10  loader    gets 2v2
)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
