#include "ecs/sim/rounds.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "ecs/sim/random.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(sim_rounds)

using namespace sim;

/// The candidates' numbers in the order of their turns, with a space between rounds.
std::string turns_of(const std::vector<double>& costs, const Pace& pace) {
    std::vector<std::string> rounds;
    const Conditions conditions = take_turns(costs.size(), pace, 1, [&](std::size_t candidate, unsigned round) {
        rounds.resize(round + 1);
        rounds.back() += std::to_string(candidate);
        return costs[candidate];
    });
    BOOST_TEST(conditions.rounds == rounds.size());
    return join(rounds, " ");
}

BOOST_AUTO_TEST_CASE(each_round_starts_with_another_candidate) {
    BOOST_TEST(turns_of({1, 1, 9}, {.rounds = 4, .budget_ns = 0}) == "012 120 201 012");
}

BOOST_AUTO_TEST_CASE(slow_rounds_stop_at_five_and_leave_out_the_hopeless_after_three) {
    BOOST_TEST(turns_of({1, 1.9, 2.1}, {.budget_ns = 0}) == "012 120 201 01 10");
}

BOOST_AUTO_TEST_CASE(quick_rounds_go_on_to_twenty_one) {
    BOOST_TEST(turns_of({1, 9}, {.budget_ns = 1e18}).size() == 21U * 3 - 1);
}

BOOST_AUTO_TEST_CASE(an_interval_has_the_ranks_of_the_sign_test) {
    for (const auto& [count, lowest_rank] : {std::pair(1, 1), {5, 1}, {7, 1}, {8, 2}, {11, 3}, {21, 7}, {100, 42}}) {
        Samples samples;
        for (int rank = count; rank > 0; --rank) samples.add(rank);
        BOOST_TEST(samples.estimate().low == lowest_rank);
        BOOST_TEST(samples.estimate().high == count + 1 - lowest_rank);
    }
}

BOOST_AUTO_TEST_CASE(nine_intervals_in_ten_hold_the_true_median_of_skewed_times) {
    Random random(1);
    for (const int count : {5, 9, 21}) {
        int held = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            Samples samples;
            for (int round = 0; round < count; ++round) samples.add(1 / (1 - random.fraction()));
            const Estimate estimate = samples.estimate();
            if (estimate.low <= 2 && 2 <= estimate.high) ++held;
        }
        BOOST_TEST(held >= 1800);
        BOOST_TEST(held < 1960);
    }
}

BOOST_AUTO_TEST_CASE(a_busy_machine_is_named_once_and_first) {
    Results results{.recommendation = {"Back the hare."}};
    warn_if_busy(results, {.rounds = 5, .lost_share = 0.05}, {100, 90, 120});
    BOOST_TEST(!results.busy);
    warn_if_busy(results, {.rounds = 2}, {100, 90, 200});
    BOOST_TEST(!results.busy);
    Results unsteady = results;
    for (int time = 0; time < 2; ++time) warn_if_busy(results, {.lost_share = 0.33}, {100, 90, 120});
    BOOST_TEST(results.busy);
    BOOST_TEST(join(results.recommendation, " ") ==
               "The machine was too busy to judge: other work took 33% of the time. Run this again when it is idle. "
               "Back the hare.");
    warn_if_busy(unsteady, {.rounds = 5}, {100, 90, 200});
    BOOST_TEST(contains(unsteady.recommendation.front(), "the same work took from 90.0 ns to 200 ns"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
