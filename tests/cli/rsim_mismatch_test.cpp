// No workload makes a shipped storage go wrong, so this runs rsim's own output code on a study with a marked run.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/rsim/commands.hpp"
#include "ecs/sim/report/delta_report.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(rsim_mismatch, Sandbox)

/// The exit status of a child process that delivers `results` to `report`, with its messages in the file `messages`.
int deliver_in_child(const sim::Results& results, const std::string& report, const std::string& messages) {
    const pid_t child = ::fork();
    if (child == 0) {
        ::dup2(::open(messages.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        cli::Program program("rsim", {});
        cli::SimulatorOptions options;
        options.declare(program.command());
        program.command().action([&](cli::Console& console) { return options.deliver(console, results); });
        const std::array<std::string, 3> words{"rsim", "-o", report};
        ::_exit(program.run(words));
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

BOOST_AUTO_TEST_CASE(a_storage_that_differs_from_full_copies_exits_1_and_is_named) {
    using namespace sim::delta;
    Study study = carry_out({.workloads = {{.entities = 20, .ticks = 5, .threads = 1}}},
                            {.contenders = {all_contenders()[1]}, .strategies = {all_strategies().back()}});
    BOOST_TEST(deliver_in_child(describe(study, nullptr), path("r.json"), path("messages")) == 0);
    study.runs[0][0].mismatch = 2;
    BOOST_TEST(deliver_in_child(describe(study, nullptr), path("r.json"), path("messages")) == 1);
    BOOST_TEST(read("messages") == "rsim: error: hash under auto differs from full copies in tick 3\n");
    BOOST_TEST(contains(read("r.json"), R"("verified": false)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
