#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/common/progress.hpp"
#include "cli/rsim/commands.hpp"
#include "ecs/sim/reserve/study.hpp"

namespace reflectdiff::cli {
namespace {

struct ReserveArguments {
    SimulatorOptions shared;
    std::string allocator;
    bool explore = false;
    std::string plant;
};

sim::Results explore_allocators(const ReserveArguments& arguments, const sim::reserve::Announce& announce) {
    const sim::WorkloadRequest request = arguments.shared.request();
    if (request.file || !request.settings.empty() || !request.sweep.empty() || arguments.shared.pace().rounds) {
        throw Error("--explore runs scenarios of its own, and takes no workload, --set, --sweep or --rounds");
    }
    std::optional<sim::reserve::Hazard> hazard;
    if (!arguments.plant.empty()) {
        const std::vector<std::string> names = sim::reserve::hazard_names();
        hazard = static_cast<sim::reserve::Hazard>(std::ranges::find(names, arguments.plant) - names.begin());
    }
    const std::vector<sim::reserve::Design> available = sim::reserve::controlled_designs(hazard);
    std::vector<sim::reserve::Design> chosen = available;
    keep_only(chosen, arguments.allocator);
    if (chosen.empty()) {
        throw Error(fmt::format("--plant breaks a free stack, and {} has none", arguments.allocator),
                    "try --allocator " + join(names_in(available), " or "));
    }
    return sim::reserve::explore_designs(chosen, hazard, announce);
}

sim::Results study_allocators(const ReserveArguments& arguments) {
    Progress progress("starting");
    const auto announce = [&](const std::string& stage) { progress.set_stage(stage); };
    if (arguments.explore) return explore_allocators(arguments, announce);
    if (!arguments.plant.empty()) throw Error("--plant needs --explore");
    std::vector<sim::reserve::Design> chosen = sim::reserve::native_designs();
    keep_only(chosen, arguments.allocator);
    return sim::reserve::compare_designs(sim::read_plan<sim::reserve::Workload>(arguments.shared.request()), chosen,
                                         arguments.shared.pace(), announce);
}

}  // namespace

void add_reserve_command(Command& rsim) {
    const auto arguments = std::make_shared<ReserveArguments>();
    Command& command = rsim.subcommand("reserve", "Compare entity allocators under local and remote reservation");
    arguments->shared.declare(command);
    command
        .choice("--allocator", names_in(sim::reserve::native_designs()), arguments->allocator,
                "Measure only this allocator")
        .flag("--explore", arguments->explore, "Check every interleaving of small scenarios instead of measuring")
        .choice("--plant", sim::reserve::hazard_names(), arguments->plant,
                "With --explore: break the free stack this way, to see the schedule that fails")
        .examples({"rsim reserve", "rsim reserve --set id_bits=14 -o reserve.html",
                   "rsim reserve streaming.yaml --sweep remote_threads=0,1,2,4 --format csv", "rsim reserve --explore",
                   "rsim reserve --explore --allocator atomic --plant no-version"})
        .action(
            [arguments](Console& console) { return arguments->shared.deliver(console, study_allocators(*arguments)); });
}

}  // namespace reflectdiff::cli
