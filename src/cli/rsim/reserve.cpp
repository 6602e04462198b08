#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/rsim/commands.hpp"
#include "sim/reserve/study.hpp"

namespace reflectdiff::cli {
namespace {

struct ReserveOptions {
    SimulatorOptions simulator;
    std::string allocator;
    bool explore = false;
    std::string plant;
};

std::vector<std::string> design_names(std::span<const sim::reserve::Design> designs) {
    std::vector<std::string> names;
    for (const sim::reserve::Design& design : designs) names.push_back(design.name);
    return names;
}

/// All of `designs` if `name` is empty.
std::vector<sim::reserve::Design> designs_named(std::vector<sim::reserve::Design> designs, const std::string& name) {
    std::erase_if(designs, [&](const sim::reserve::Design& design) { return !name.empty() && design.name != name; });
    return designs;
}

sim::Results explore_allocators(const ReserveOptions& options, const sim::reserve::Announce& announce) {
    const sim::WorkloadRequest request = options.simulator.request();
    if (request.file || !request.settings.empty() || !request.sweep.empty()) {
        throw Error("--explore runs scenarios of its own, and takes no workload, --set or --sweep");
    }
    std::optional<sim::reserve::Hazard> hazard;
    if (!options.plant.empty()) {
        const std::vector<std::string> names = sim::reserve::hazard_names();
        hazard = static_cast<sim::reserve::Hazard>(std::ranges::find(names, options.plant) - names.begin());
    }
    const std::vector<sim::reserve::Design> available = sim::reserve::controlled_designs(hazard);
    const std::vector<sim::reserve::Design> chosen = designs_named(available, options.allocator);
    if (chosen.empty()) {
        throw Error(fmt::format("--plant breaks a free stack, and {} has none", options.allocator),
                    "try --allocator " + join(design_names(available), " or "));
    }
    return sim::reserve::explore_designs(chosen, hazard, announce);
}

sim::Results study_allocators(const ReserveOptions& options) {
    Progress progress("starting");
    const auto announce = [&](const std::string& stage) { progress.set_stage(stage); };
    if (options.explore) return explore_allocators(options, announce);
    if (!options.plant.empty()) throw Error("--plant needs --explore");
    return sim::reserve::compare_designs(sim::read_plan<sim::reserve::Workload>(options.simulator.request()),
                                         designs_named(sim::reserve::native_designs(), options.allocator), announce);
}

}  // namespace

void add_reserve_command(Command& rsim) {
    const auto options = std::make_shared<ReserveOptions>();
    Command& command = rsim.subcommand("reserve", "Compare entity allocators under local and remote reservation");
    options->simulator.declare(command);
    command
        .choice("--allocator", design_names(sim::reserve::native_designs()), options->allocator,
                "Run this one alone; the default is all")
        .flag("--explore", options->explore, "Check every interleaving of small scenarios instead of measuring")
        .choice("--plant", sim::reserve::hazard_names(), options->plant,
                "With --explore: break the free stack this way, to see the schedule that fails")
        .examples({"rsim reserve", "rsim reserve --set id_bits=14 -o reserve.html",
                   "rsim reserve streaming.yaml --sweep remote_threads=0,1,2,4 --format csv", "rsim reserve --explore",
                   "rsim reserve --explore --allocator atomic --plant no-version"})
        .action(
            [options](Console& console) { return options->simulator.deliver(console, study_allocators(*options)); });
}

}  // namespace reflectdiff::cli
