#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(rsim_delta, Sandbox)

const std::string small = "rsim delta --rounds 2 --set entities=200 --set ticks=12 ";

/// The note that says what was replayed, from its second sentence.
std::string replayed(const Sandbox& sandbox, const std::string& arguments) {
    const Outcome outcome =
        sandbox.run("rsim delta --rounds 1 --set ticks=9 --set rollback_every=2 --format json " + arguments);
    BOOST_TEST(outcome.status == 0, outcome.err);
    const std::size_t start = outcome.out.find("The first has");
    return start == std::string::npos ? outcome.err
                                      : outcome.out.substr(start, outcome.out.find(" on average") - start);
}

BOOST_AUTO_TEST_CASE(json_has_a_run_for_each_storage_and_strategy_with_one_checksum) {
    write("check.py", R"(
import json, sys
runs = json.load(sys.stdin)["runs"]
print(len({(run["storage"], run["strategy"]) for run in runs}), len({run["checksum"] for run in runs}),
      all(run["verified"] and run["ns_per_tick"] > 0 and run["peak_bytes"] > 200 * 64 for run in runs))
)");
    for (const std::string scenario : {"rollback", "discrete-event", "lookahead"}) {
        write("w.yaml", "{version: 1, scenario: " + scenario + ", churn: 0.1, versions: 3, seed: 7}");
        BOOST_TEST(run(small + "w.yaml --format json | python3 check.py").out == "12 1 True\n");
    }
}

BOOST_AUTO_TEST_CASE(json_recommends_the_fastest_and_all_whose_interval_meets_its) {
    write("check.py", R"(
import json, sys
report = json.load(sys.stdin)
runs = sorted(report["runs"], key=lambda run: run["ns_per_tick"])
best_of = {}
for run in runs: best_of.setdefault(run["storage"], run)
tied = [name for name, run in best_of.items()
        if run["tick_low_ns"] <= runs[0]["tick_high_ns"] or run["ns_per_tick"] < 1.1 * runs[0]["ns_per_tick"]]
print(report["recommended"] == tied, all(run["recommended"] == (run["storage"] in tied) for run in runs),
      all(run["tick_low_ns"] <= run["ns_per_tick"] <= run["tick_high_ns"] for run in runs), runs[0]["rounds"] >= 5)
)");
    BOOST_TEST(run("rsim delta --set entities=50 --set ticks=4 --strategy auto --format json | python3 check.py").out ==
               "True True True True\n");
}

BOOST_AUTO_TEST_CASE(a_sweep_has_a_line_for_each_value) {
    BOOST_TEST(
        run(small + "--storage tree --strategy auto --sweep component_bytes=10,100 --format csv | cut -d, -f1-3,5")
            .out == "component_bytes,storage,strategy,verified\n16,tree,auto,true\n128,tree,auto,true\n");
}

BOOST_AUTO_TEST_CASE(text_ends_with_a_recommendation) {
    BOOST_TEST(contains(run(small + "--storage paged --strategy redirect").out,
                        "\nRecommendation\nUse paged with the redirect strategy: "));
}

BOOST_AUTO_TEST_CASE(the_page_charts_churn_unasked_and_needs_no_other_file) {
    BOOST_TEST(run(small + "-o page.html").status == 0);
    const std::string page = read("page.html");
    BOOST_TEST(contains(page, "<h2>Mean tick by churn</h2>"));
    BOOST_TEST(contains(page, R"(<path class="whisker")"));
    for (const char* reference : {"<script", "href=", "src=", "url(", "nan"}) BOOST_TEST(!contains(page, reference));
}

BOOST_AUTO_TEST_CASE(the_example_workloads_run) {
    BOOST_TEST(run("for w in $TESTDATA/workloads/delta*; do " + small + "$w --set ticks=3 | grep -c ^Use; done").out ==
               "1\n1\n1\n");
}

BOOST_AUTO_TEST_CASE(a_bad_workload_is_refused_and_nothing_is_written) {
    write("w.yaml", "entities: 10\nchurn: 1.5\n");
    const Outcome outcome = run("rsim delta w.yaml -o out.txt");
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(outcome.err ==
               "w.yaml:2:8: error: expected a number from 0 to 1, found '1.5'\n"
               "    2 | churn: 1.5\n"
               "      |        ^~~\n");
    // The first value would run for hours, so this also shows that the second is checked before it starts.
    const Outcome huge = run("rsim delta --set ticks=1e6 --set versions=64 --sweep entities=1e5,4e9 -o out.txt");
    BOOST_TEST(huge.status == 2);
    BOOST_TEST(huge.err.starts_with("rsim: error: this workload needs about "));
    BOOST_TEST(run("ls").out == "w.yaml\n");
}

BOOST_AUTO_TEST_CASE(replay_follows_entities_through_spawns_moves_and_syntaxes) {
    write("1.json",
          R"({"map": {"size": [4, 4]}, "units": [{"id": 1, "hp": 9}, {"id": 2, "hp": 9}, {"id": 3, "hp": 9}]})");
    write("2.yaml", "map: {size: [4, 4]}\nunits: [{id: 3, hp: 9}, {id: 1, hp: 5}, {id: 4, hp: 1}, {id: 5, hp: 1}]\n");
    write("3.json",
          R"({"map": {"size": [4, 5]}, "units": [{"id": 3, "hp": 8}, {"id": 1, "hp": 4}, {"id": 4, "hp": 1}]})");
    for (const std::string scenario : {"rollback", "discrete-event", "lookahead"}) {
        BOOST_TEST(replayed(*this, "--set scenario=" + scenario + " --replay 1.json 2.yaml 3.json") ==
                   "The first has 3 entities at units; a step modifies 1.5, spawns 1 and despawns 1");
    }
    BOOST_TEST(replayed(*this, "--entities map --replay 2.yaml 3.json") ==
               "The first has 1 entity at map; a step modifies 1, spawns 0 and despawns 0");
}

BOOST_AUTO_TEST_CASE(replay_takes_the_entities_and_what_to_ignore_from_a_schema) {
    write("schema.yaml", "rules:\n- {path: npcs, defines: entities}\n- {path: npcs.*.cache, ignore: true}\n");
    write("1.json", R"({"tiles": [[], [], []], "npcs": {"7": {"hp": 1, "cache": 1}, "8": {"hp": 2, "cache": 1}}})");
    write("2.json", R"({"tiles": [[], [], []], "npcs": {"7": {"hp": 1, "cache": 2}, "8": {"hp": 3, "cache": 2}}})");
    BOOST_TEST(replayed(*this, "--schema schema.yaml --replay 1.json 2.json") ==
               "The first has 2 entities at npcs; a step modifies 1, spawns 0 and despawns 0");
}

BOOST_AUTO_TEST_CASE(the_checksum_of_a_replay_depends_on_the_snapshots) {
    run(R"(for hp in 1 2 3; do echo "[{\"id\": 1, \"hp\": $hp}, {\"id\": 2, \"hp\": 0}]" > $hp.json; done)");
    const std::string replay = "rsim delta --rounds 1 --set ticks=5 --format csv --replay 1.json ";
    BOOST_TEST(run("(" + replay + "2.json; " + replay + "3.json) | grep true | cut -d, -f3 | uniq -c | wc -l").out ==
               "2\n");
}

BOOST_AUTO_TEST_CASE(replay_reads_snapshots_in_the_syntax_that_is_named) {
    write("a.json", "units: [{id: 1}]");
    BOOST_TEST(replayed(*this, "--syntax yaml --replay a.json a.json").starts_with("The first has 1 entity at units"));
    BOOST_TEST(run("rsim delta --syntax json --replay a.json a.json").err.starts_with("a.json:1:1: error: "));
}

BOOST_AUTO_TEST_CASE(replay_says_what_it_cannot_use) {
    write("a.json", R"({"units": [{"id": 1}]})");
    write("b.json", R"({"score": 1})");
    BOOST_TEST(run("rsim delta --replay a.json").err ==
               "rsim: error: --replay: expected two or more successive snapshots, found 1\n");
    BOOST_TEST(run("rsim delta --replay a.json b.json").err ==
               "b.json: error: cannot replay this snapshot: expected a list or map of entities at 'units'\n"
               "  hint: name their list or map with --entities PATH\n");
    BOOST_TEST(run("rsim delta --replay b.json b.json")
                   .err.starts_with("b.json: error: cannot replay this snapshot: found no entities"));
    BOOST_TEST(run("rsim delta --sweep churn=0,1 --replay a.json a.json")
                   .err.starts_with("rsim: error: --sweep: with --replay, the snapshots decide 'churn'\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
