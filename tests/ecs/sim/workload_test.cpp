#include "ecs/sim/workload.hpp"

#include <boost/test/unit_test.hpp>

#include "ecs/sim/machine.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(sim_workload)

using namespace sim;

struct Walk {
    enum class Gait { stroll, march };

    std::uint64_t steps = 100;
    double slope = 0;
    Gait gait = Gait::stroll;

    std::vector<Key> keys() {
        return {whole_key("steps", steps, 1, 1000), real_key("slope", slope, 0, 1),
                choice_key("gait", gait, {"stroll", "march"})};
    }
};

std::string refusal(const WorkloadRequest& request) {
    return error_of([&] { return read_plan<Walk>(request); });
}

BOOST_AUTO_TEST_CASE(a_sweep_overrides_settings_which_override_the_file) {
    const auto plan = read_plan<Walk>({.file = Source("w.yaml", "{version: 1, steps: 5, gait: march}"),
                                       .settings = {"steps=7", "slope=1"},
                                       .sweep = "slope=0.25, 0.5"});
    BOOST_REQUIRE(plan.workloads.size() == 2U);
    BOOST_TEST(plan.workloads[1].steps == 7U);
    BOOST_TEST(plan.workloads[0].slope == 0.25);
    BOOST_TEST(sweep_position(plan.swept_values, 1) == 0.5);
    BOOST_TEST((plan.workloads[1].gait == Walk::Gait::march));
    BOOST_TEST(plan.settings.size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_workload_may_name_its_json_schema) {
    const auto plan = read_plan<Walk>({.file = Source("w.json", R"({"$schema": "walk.schema.json", "steps": 5})")});
    BOOST_TEST(plan.workloads.at(0).steps == 5U);
}

BOOST_AUTO_TEST_CASE(an_unknown_key_is_pointed_at) {
    BOOST_TEST(refusal({.file = Source("w.yaml", "stepz: 5\n")}) ==
               "w.yaml:1:1: error: unknown key 'stepz'\n"
               "    1 | stepz: 5\n"
               "      | ^~~~~\n"
               "  hint: did you mean 'steps'?\n");
}

BOOST_AUTO_TEST_CASE(options_are_held_to_the_same_ranges) {
    BOOST_TEST(
        refusal({.sweep = "slope=0.5,2"}).ends_with("--sweep slope: expected a number from 0 to 1, found '2'\n"));
    BOOST_TEST(refusal({.sweep = "slope="}).ends_with("--sweep slope: expected a number from 0 to 1, found ''\n"));
    BOOST_TEST(refusal({.settings = {"steps"}}).ends_with("--set: expected KEY=VALUE, found 'steps'\n"));
    BOOST_TEST(refusal({.settings = {"gate=march"}}).find("--set: unknown key 'gate'") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_size_beyond_memory_is_refused) {
    BOOST_TEST(error_of([] { require_memory(1e6, "lower steps"); }).empty());
    BOOST_TEST(error_of([] { require_memory(0x1p50, "lower steps"); }).find("needs about 1.00 PiB") !=
               std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
