#include "ecs/sim/results.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "ecs/sim/report/formats.hpp"
#include "ecs/sim/report/scale.hpp"
#include "ecs/sim/timing.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(sim_results)

using namespace sim;

Results race(const std::string& second_name) {
    Results results{.title = "race", .machine = "2 cores", .workload = {{"laps", std::uint64_t{1000}}}};
    results.runs = {.columns = {{"name"}, {"ns", "time", Unit::nanoseconds, Best::lowest}, {"done"}},
                    .rows = {{"hare", 1250.5, true}, {second_name, std::nan(""), false}}};
    results.tables = {results.runs.excerpt("Times", {"name", "ns"})};
    results.charts = {{.title = "Times", .series = {{second_name, {{1, 2}, {2, std::nan("")}}}}}};
    results.recommendation = {"Back the hare."};
    return results;
}

std::string tick_labels(const Axis& axis, const std::vector<double>& values) {
    const Scale scale(axis, values);
    std::vector<std::string> labels;
    for (const Scale::Tick& tick : scale.ticks()) labels.push_back(tick.label);
    return join(labels, "; ");
}

BOOST_AUTO_TEST_CASE(figures_have_three_digits_and_a_unit) {
    BOOST_TEST(format_figure(999.6, Unit::nanoseconds) == "1.00 µs");
    BOOST_TEST(format_figure(64e6, Unit::bytes) == "61.0 MiB");
    BOOST_TEST(format_figure(12.5e6, Unit::per_second) == "12.5 M/s");
    BOOST_TEST(format_figure(0.25, Unit::share) == "25.0%");
    BOOST_TEST(format_figure(0.001, Unit::plain) == "0.001");
    BOOST_TEST(format_figure(1e6, Unit::plain) == "1,000,000");
}

BOOST_AUTO_TEST_CASE(percentiles_are_nearest_ranks) {
    Samples samples;
    BOOST_TEST(std::isnan(samples.percentile(50)));
    for (int value = 200; value > 0; --value) samples.add(value);
    BOOST_TEST(samples.percentile(0) == 1);
    BOOST_TEST(samples.percentile(50) == 100);
    BOOST_TEST(samples.percentile(99) == 198);
    BOOST_TEST(samples.mean() == 100.5);
}

BOOST_AUTO_TEST_CASE(text_aligns_numbers_and_ends_with_the_recommendation) {
    BOOST_TEST(to_text(race("tortoise")) ==
               "race (2 cores)\nlaps: 1000\n\n"
               "Times\n"
               "  name         time\n"
               "  hare      1.25 µs\n"
               "  tortoise        -\n\n"
               "Recommendation\nBack the hare.\n");
}

BOOST_AUTO_TEST_CASE(names_stay_text_in_every_format) {
    const Results results = race("=<b>,\"\x1b");
    BOOST_TEST(to_csv(results) == "name,ns,done\nhare,1250.5,true\n\"'=<b>,\"\"" + printable("\x1b") + "\",,false\n");
    BOOST_TEST(!contains(to_text(results), '\x1b'));
    BOOST_TEST(!contains(to_html(results), "<b>"));
    BOOST_TEST(!contains(to_html(results), "nan"));
    BOOST_TEST(contains(to_json(results), R"("ns": null)"));
}

BOOST_AUTO_TEST_CASE(an_interval_is_a_whisker_that_the_axis_holds) {
    for (const Chart::Kind kind : {Chart::Kind::lines, Chart::Kind::bars}) {
        const std::string page = to_html(
            {.charts = {{.kind = kind, .categories = {"lap"}, .series = {{"hare", {median_point(0, {2, 4, 10})}}}}}});
        // From a fifth of the plot's height up to its top.
        BOOST_TEST(contains(page, R"(<path class="whisker" d="M308.0 220.4V14.0m)"), page);
        BOOST_TEST(contains(page, "hare, lap: 4 (2 to 10)"));
    }
}

BOOST_AUTO_TEST_CASE(axes_end_on_round_numbers) {
    BOOST_TEST(tick_labels({.unit = Unit::nanoseconds}, {300, 2400}) == "0 ns; 500 ns; 1 µs; 1.5 µs; 2 µs; 2.5 µs");
    BOOST_TEST(tick_labels({.logarithmic = true}, {0.001, 0.1}) == "0.001; 0.01; 0.1");
    BOOST_TEST(tick_labels({.unit = Unit::bytes, .logarithmic = true}, {3000, 9000}) == "2 KiB; 4 KiB; 8 KiB; 16 KiB");
    BOOST_TEST(tick_labels({.logarithmic = true}, {0, 0}) == "0; 0.2; 0.4; 0.6; 0.8; 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
