#include <algorithm>

#include <fmt/core.h>

#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "ecs/access/report/formats.hpp"
#include "ecs/access/snapshot.hpp"
#include "report/escape.hpp"
#include "schema/presets.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

struct CheckArguments {
    std::string manifest;
    std::string world;
    std::string schema;
    std::string syntax;
    std::string rules{access::name_of(access::newest_release)};
    std::string format = "text";
    std::string output;
    std::string baseline;
    std::string new_baseline;
    bool shows_pairs = false;
    bool recomputes = false;
};

/// The files of one run, which an Analysis points into.
struct CheckInputs {
    access::Manifest manifest;
    std::optional<access::World> world{};

    [[nodiscard]] access::CheckOptions options(const CheckArguments& arguments) const {
        return {.world = world ? &*world : nullptr, .ignores_listed_conflicts = arguments.recomputes};
    }
};

void read_world_and_schema(const CheckArguments& arguments, CheckInputs& inputs) {
    access::Manifest& manifest = inputs.manifest;
    Settings settings{.options = {.schema = arguments.schema}, .syntax = syntax_named(arguments.syntax)};
    std::vector<Document> snapshots;
    if (!arguments.world.empty()) {
        apply_project_settings(settings, arguments.world);
        snapshots.push_back(Document::parse(open_input(arguments.world), settings.syntax));
    }
    const std::shared_ptr<const Reflector> reflector = make_reflector(settings, snapshots);
    if (!arguments.schema.empty() && arguments.schema != "none") {
        const bool is_preset = std::ranges::count(preset_names(), arguments.schema) > 0;
        for (Diagnostic& warning :
             manifest.names.check_against(reflector->types.names(), !is_preset, manifest.unreflected)) {
            manifest.warnings.push_back(std::move(warning));
        }
    }
    if (snapshots.empty()) return;
    enforce(snapshots.front(), *reflector);
    inputs.world = access::read_world(snapshots.front(), *reflector, manifest);
}

void check_files(const CheckArguments& arguments) {
    if (arguments.manifest.empty()) throw Error("MANIFEST is required", "see 'rcheck --help'");
    std::vector inputs{arguments.manifest, arguments.world, arguments.schema};
    check_output("--write-baseline", arguments.new_baseline, inputs);
    inputs.push_back(arguments.baseline);
    check_output("-o", arguments.output, inputs);
    check_inputs(inputs);
    if (arguments.output.empty() || arguments.new_baseline.empty()) return;
    const auto place = [](const std::string& file) { return fs::weakly_canonical(fs::absolute(file)); };
    if (place(arguments.output) == place(arguments.new_baseline))
        throw Error("-o and --write-baseline name the same file");
}

CheckInputs load(const CheckArguments& arguments) {
    check_files(arguments);
    const auto rules = std::ranges::find(access::rules_names, arguments.rules) - access::rules_names.begin();
    CheckInputs inputs{access::read_manifest(Source::open(arguments.manifest), static_cast<access::Rules>(rules))};
    if (!arguments.world.empty() || !arguments.schema.empty()) read_world_and_schema(arguments, inputs);
    return inputs;
}

std::string render_report(const check_report::Report& report, const CheckArguments& arguments, Palette palette) {
    using check_report::Grouping;
    if (arguments.format == "json") return as_json(report);
    if (arguments.format == "sarif") return as_sarif(report, version());
    if (arguments.format == "github") return as_github(report);
    if (arguments.format == "junit") return as_junit(report);
    if (arguments.format == "dot") return as_dot(report);
    return as_text(report, arguments.shows_pairs ? Grouping::pairs : Grouping::by_data, palette);
}

Exit run_check(Console& console, const CheckArguments& arguments) {
    std::optional<Progress> progress("checking " + arguments.manifest);
    const CheckInputs inputs = load(arguments);
    access::Analysis analysis = access::check(inputs.manifest, inputs.options(arguments));
    check_report::Report report{analysis};
    std::string new_baseline;
    if (!arguments.new_baseline.empty()) {
        new_baseline = printable_json(access::write_baseline(analysis));
        report.baseline = access::apply_baseline(Source(arguments.new_baseline, new_baseline), analysis);
    } else if (!arguments.baseline.empty()) {
        report.baseline = access::apply_baseline(Source::open(arguments.baseline), analysis);
    }
    const std::string text = render_report(report, arguments, console.palette(arguments.output));
    progress.reset();

    console.report(analysis.warnings);
    std::vector<FileContent> outputs;
    if (!new_baseline.empty()) outputs.push_back({arguments.new_baseline, new_baseline});
    if (arguments.new_baseline != "-" || !arguments.output.empty()) outputs.push_back({arguments.output, text});
    console.write(outputs);
    return analysis.findings.empty() ? Exit::clean : Exit::different;
}

Exit run_plan(Console& console, const CheckArguments& arguments) {
    std::optional<Progress> progress("planning " + arguments.manifest);
    const CheckInputs inputs = load(arguments);
    const access::Analysis analysis = access::check_structure(inputs.manifest, inputs.options(arguments));
    std::vector<access::Plan> plans;
    for (const access::Schedule& schedule : inputs.manifest.schedules) {
        if (analysis.order_of(schedule).errors().empty()) plans.push_back(access::make_plan(analysis, schedule));
    }
    progress.reset();

    console.report(analysis.warnings);
    for (const access::Finding& finding : analysis.findings)
        console.report(check_report::as_diagnostic(analysis, finding));
    console.write(arguments.output, arguments.format == "json"
                                        ? check_report::plans_as_json(plans)
                                        : check_report::plans_as_text(plans, console.palette(arguments.output)));
    return analysis.findings.empty() ? Exit::clean : Exit::different;
}

Command& declare_inputs(Command& command, CheckArguments& arguments) {
    command
        .argument("MANIFEST", arguments.manifest, "A manifest in YAML or JSON, or Bevy's schedule export",
                  Command::Need::optional)
        .option("--world", "SNAPSHOT", arguments.world,
                "Tell the conflicts that happen in this world from those that could")
        .option("--schema", "FILE|PRESET|none", arguments.schema,
                "Check component names against this schema, and read the world with it")
        .choice("--rules", {access::rules_names.begin(), access::rules_names.end()}, arguments.rules,
                fmt::format("Whose verdicts to give (default: {})", arguments.rules))
        .option("-o,--output", "FILE", arguments.output, "Write here (default: standard output)");
    declare_syntax(command, arguments.syntax, "the world");
    return command;
}

}  // namespace
}  // namespace reflectdiff::cli

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    CheckArguments arguments;
    Program program("rcheck",
                    "Find access conflicts in a declared set of ECS systems, without building the game.\n"
                    "Exits 0 if there are no findings, 1 if there are, and 2 on trouble.");
    declare_inputs(program.command(), arguments)
        .choice("--format", {"text", "json", "sarif", "github", "junit", "dot"}, arguments.format,
                "What to write (default: text)")
        .option("--baseline", "FILE", arguments.baseline, "Report only the findings that this file does not accept")
        .option("--write-baseline", "FILE", arguments.new_baseline, "Accept all present findings, in this file")
        .flag("--pairs", arguments.shows_pairs, "Explain each ambiguous pair on its own, not in groups")
        .flag("--recompute", arguments.recomputes,
              "Judge an export by its systems' access, not by Bevy's list of conflicts")
        .examples({"rcheck systems.yaml", "rcheck systems.yaml --world level1.scn.ron",
                   "rcheck app_data.ron --write-baseline rcheck.baseline.json",
                   "rcheck app_data.ron --baseline rcheck.baseline.json --format github",
                   "rcheck systems.yaml --format dot | dot -Tsvg > schedule.svg"})
        .action([&](Console& console) { return run_check(console, arguments); });
    declare_inputs(program.command().subcommand("plan", "Show which systems can run at once, and the longest chain"),
                   arguments)
        .choice("--format", {"text", "json"}, arguments.format, "What to write (default: text)")
        .examples({"rcheck plan systems.yaml --world level1.scn.ron"})
        .action([&](Console& console) { return run_plan(console, arguments); });
    return program.run(argc, argv);
}
