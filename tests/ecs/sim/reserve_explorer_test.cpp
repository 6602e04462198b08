#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "ecs/sim/reserve/explore/explorer.hpp"
#include "ecs/sim/reserve/explore/subjects.hpp"

namespace reflectdiff::sim::reserve {

BOOST_AUTO_TEST_SUITE(reserve_explorer)

Scenario scenario_named(std::string_view name) {
    const std::vector<Scenario> all = scenarios();
    return *std::ranges::find(all, name, &Scenario::name);
}

BOOST_AUTO_TEST_CASE(every_allocator_passes_every_scenario) {
    for (const Design& design : controlled_designs()) {
        for (const Scenario& scenario : scenarios()) {
            const Exploration found = explore(design, scenario);
            BOOST_TEST(found.fault.empty(), design.name << ", " << scenario.name << ": " << found.fault << '\n'
                                                        << join(found.steps, "\n"));
        }
    }
}

BOOST_AUTO_TEST_CASE(any_of_three_can_win_the_last_index_of_two_sided) {
    const Exploration found = explore(controlled_designs().at(1), scenario_named("last-id"));
    const std::set<std::vector<std::vector<Entity>>> expected{
        {{{31, 1}}, {}, {}}, {{}, {{31, 2}}, {}}, {{}, {}, {{31, 2}}}};
    BOOST_TEST((found.outcomes == expected));
}

BOOST_AUTO_TEST_CASE(each_planted_hazard_is_caught_in_both_designs_that_have_a_stack) {
    const std::array catchers{std::pair{Hazard::claim_before_read, "push"}, std::pair{Hazard::no_version, "full-space"},
                              std::pair{Hazard::no_busy_bit, "push"}};
    for (const auto& [hazard, scenario] : catchers) {
        const std::vector<Design> designs = controlled_designs(hazard);
        BOOST_TEST(designs.size() == 2U);
        for (const Design& design : designs) {
            const std::string fault = explore(design, scenario_named(scenario)).fault;
            BOOST_TEST(contains(fault, "is handed out twice"), design.name << ", " << scenario << ": " << fault);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_planted_hazard_does_no_harm_without_a_push_beside_a_remote_pop) {
    for (const Hazard hazard : {Hazard::claim_before_read, Hazard::no_version, Hazard::no_busy_bit}) {
        BOOST_TEST(explore(controlled_designs(hazard).front(), scenario_named("systems")).fault == "");
    }
}

BOOST_AUTO_TEST_CASE(the_reduced_search_finds_every_outcome_of_the_exhaustive_one) {
    using enum Act;
    // Any longer, and the exhaustive search takes minutes.
    const Scenario small{.recycled = 1, .actors = {{Actor::Role::owner, {reserve}}, {Actor::Role::loader, {reserve}}}};
    for (const Design& design : controlled_designs()) {
        const Exploration all = explore(design, small, Scheduler::Search::exhaustive);
        const Exploration reduced = explore(design, small);
        BOOST_TEST_CONTEXT(design.name) {
            BOOST_TEST(all.fault == "");
            BOOST_TEST((reduced.outcomes == all.outcomes));
            BOOST_TEST(reduced.schedules < all.schedules);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::sim::reserve
