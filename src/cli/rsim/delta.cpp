#include <memory>

#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rsim/commands.hpp"
#include "ecs/sim/delta/replay.hpp"
#include "ecs/sim/report/delta_report.hpp"

namespace reflectdiff::cli {
namespace {

struct DeltaArguments {
    SimulatorOptions shared;
    std::string storage;
    std::string strategy;
    std::vector<std::string> snapshots;
    std::string schema;
    std::string syntax;
    std::string entities;
};

std::optional<sim::delta::Recording> read_snapshots(const DeltaArguments& arguments, Progress& progress) {
    if (arguments.snapshots.empty()) {
        if (arguments.schema.empty() && arguments.syntax.empty() && arguments.entities.empty()) return std::nullopt;
        throw Error("--schema, --syntax and --entities describe the snapshots of --replay, and none were given");
    }
    const auto open = [&](std::size_t number) {
        progress.set_stage("reading " + arguments.snapshots[number]);
        return open_input(arguments.snapshots[number]);
    };
    Settings settings{.options = {.schema = arguments.schema}, .syntax = syntax_named(arguments.syntax)};
    apply_project_settings(settings, path_from(arguments.snapshots.front()));
    return sim::delta::record({arguments.snapshots.size(), open, settings, arguments.entities});
}

sim::Results study_deltas(const DeltaArguments& arguments) {
    using namespace sim::delta;
    std::vector<std::string> inputs = arguments.snapshots;
    inputs.push_back(arguments.schema);
    const auto plan = sim::read_plan<Workload>(arguments.shared.request(inputs));
    Progress progress("starting");
    const std::optional<Recording> recording = read_snapshots(arguments, progress);
    Experiment experiment{.recording = recording ? &*recording : nullptr,
                          .pace = arguments.shared.pace(),
                          .on_stage = [&progress](const std::string& stage) { progress.set_stage(stage); }};
    keep_only(experiment.contenders, arguments.storage);
    keep_only(experiment.strategies, arguments.strategy);

    const Study study = carry_out(plan, experiment);
    // A page should show where the winners cross even if the user has not said along what.
    std::optional<Study> survey;
    if (arguments.shared.format() == "html" && plan.swept_key.empty() && arguments.storage.empty() &&
        !experiment.recording) {
        survey = survey_churn(plan.workloads.front(), experiment);
    }
    return describe(study, experiment.recording, survey);
}

}  // namespace

void add_delta_command(Command& rsim) {
    const auto arguments = std::make_shared<DeltaArguments>();
    Command& command =
        rsim.subcommand("delta", "Compare ways to keep past and possible versions of a component storage");
    command.choice("--storage", names_in(sim::delta::all_contenders()), arguments->storage, "Measure only this storage")
        .choice("--strategy", names_in(sim::delta::all_strategies()), arguments->strategy, "Use only this strategy")
        .list("--replay", "SNAPSHOT", arguments->snapshots,
              "Drive the storages with the diffs of these successive snapshots")
        .option("--schema", "FILE|PRESET|none", arguments->schema, "How to read them, as for rdiff")
        .option("--entities", "PATH", arguments->entities, "The list or map in them that holds the entities");
    declare_syntax(command, arguments->syntax, "them");
    arguments->shared.declare(command);
    command
        .examples({"rsim delta", "rsim delta --set scenario=lookahead --set entities=20000",
                   "rsim delta game.yaml --sweep churn=0.001,0.01,0.1 -o report.html",
                   "rsim delta --replay frames/*.json --set versions=16"})
        .action([arguments](Console& console) { return arguments->shared.deliver(console, study_deltas(*arguments)); });
}

}  // namespace reflectdiff::cli
