#include <algorithm>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "ecs/access/manifest/declared_writer.hpp"
#include "ecs/access/report/formats.hpp"
#include "ecs/access/rust/reader.hpp"
#include "ecs/access/snapshot.hpp"
#include "report/escape.hpp"
#include "schema/presets.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"

namespace reflectdiff::cli {
namespace {

struct CheckArguments {
    std::string manifest;
    std::string world;
    std::string schema;
    std::string syntax;
    std::string rules;
    std::string format = "text";
    std::string output;
    std::string baseline;
    std::string new_baseline;
    std::string committed_manifest;
    std::vector<std::string> features;
    bool has_all_features = false;
    bool has_no_default_features = false;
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
        apply_project_settings(settings, path_from(arguments.world));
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
    if (arguments.manifest.empty())
        throw Error("PATH is required", "'rcheck .' checks the Cargo project in this folder; see 'rcheck --help'");
    std::vector inputs{arguments.manifest, arguments.world, arguments.schema};
    check_output("--write-baseline", arguments.new_baseline, inputs);
    inputs.push_back(arguments.baseline);
    check_output("-o", arguments.output, inputs);
    check_inputs(inputs);
    for (const std::string& output : {arguments.output, arguments.new_baseline}) {
        if (access::rust::is_source_path(path_from(arguments.manifest)) &&
            access::rust::is_source_path(path_from(output)))
            throw Error(fmt::format("'{}' would replace source that rcheck reads", output), "name another file");
    }
    if (arguments.output.empty() || arguments.new_baseline.empty()) return;
    const auto place = [](const std::string& file) { return real_path(path_from(file)); };
    if (place(arguments.output) == place(arguments.new_baseline))
        throw Error("-o and --write-baseline name the same file");
}

/// As with Cargo, commas or spaces part the names.
access::rust::Features features_of(const CheckArguments& arguments) {
    access::rust::Features features{.has_all = arguments.has_all_features,
                                    .has_default = !arguments.has_no_default_features};
    const std::string list = replace_all(join(arguments.features, ","), " ", ",");
    for (const std::string_view name : split(list, ',')) {
        if (!name.empty()) features.named.emplace_back(name);
    }
    return features;
}

access::Manifest read_systems(const CheckArguments& arguments) {
    std::optional<access::Rules> rules;
    const auto named = std::ranges::find(access::rules_names, arguments.rules);
    if (named != access::rules_names.end()) rules = static_cast<access::Rules>(named - access::rules_names.begin());
    const access::rust::Features features = features_of(arguments);
    if (access::rust::is_source_path(path_from(arguments.manifest)))
        return access::manifest_of(access::rust::read_game(path_from(arguments.manifest), features), rules);
    access::Manifest manifest = access::read_manifest(Source::open(path_from(arguments.manifest)), rules, features);
    if (!manifest.coverage && features != access::rust::Features())
        throw Error("features apply to Rust source, and the manifest includes none");
    return manifest;
}

CheckInputs load(const CheckArguments& arguments) {
    check_files(arguments);
    CheckInputs inputs{read_systems(arguments)};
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
        report.baseline = access::apply_baseline(Source::open(path_from(arguments.baseline)), analysis);
    }
    const std::string text = render_report(report, arguments, console.palette(arguments.output));
    progress.reset();

    console.report(analysis.warnings);
    if (arguments.format == "sarif" && analysis.findings.size() > check_report::sarif_result_limit) {
        console.note(fmt::format("the report has {} of the {} findings, since GitHub takes no more",
                                 with_commas(check_report::sarif_result_limit), with_commas(analysis.findings.size())));
    }
    std::vector<FileContent> outputs;
    if (!new_baseline.empty()) outputs.push_back({path_from(arguments.new_baseline), new_baseline});
    if (arguments.new_baseline != "-" || !arguments.output.empty())
        outputs.push_back({path_from(arguments.output), text});
    console.write(outputs);
    return analysis.findings.empty() ? Exit::clean : Exit::different;
}

Exit run_plan(Console& console, const CheckArguments& arguments) {
    std::optional<Progress> progress("planning " + arguments.manifest);
    const CheckInputs inputs = load(arguments);
    const access::Analysis analysis = access::check_structure(inputs.manifest, inputs.options(arguments));
    std::vector<access::Plan> plans;
    for (const access::Schedule& schedule : inputs.manifest.schedules) {
        if (!schedule.is_standalone && analysis.order_of(schedule).errors().empty())
            plans.push_back(access::make_plan(analysis, schedule));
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

/// An error at the first line of `committed` that is not the same in `fresh`. Line ends do not count.
std::optional<Error> first_stale_line(const Source& committed, std::string_view fresh) {
    const std::vector<std::string_view> found = split(committed.body(), '\n');
    const std::vector<std::string_view> wanted = split(fresh, '\n');
    for (std::size_t index = 0; index < std::max(found.size(), wanted.size()); ++index) {
        std::string_view line = index < found.size() ? found[index] : found.back().substr(found.back().size());
        if (line.ends_with('\r')) line.remove_suffix(1);
        const std::string_view expected = index < wanted.size() ? wanted[index] : "";
        if (line == expected) continue;
        return committed.error(committed.span_of(line),
                               expected.empty() ? "the manifest is stale: the source no longer has this"
                                                : fmt::format("the manifest is stale: the source now gives '{}' here",
                                                              abbreviate(trim(expected), 100)),
                               "write it again, with -o in place of --check");
    }
    return std::nullopt;
}

Exit run_extract(Console& console, const CheckArguments& arguments) {
    check_files(arguments);
    if (!access::rust::is_source_path(path_from(arguments.manifest)))
        throw Error(fmt::format("expected a folder, a Cargo.toml or a .rs file, found '{}'", arguments.manifest));
    if (!arguments.output.empty() && !arguments.committed_manifest.empty())
        throw Error("--check writes nothing, so it cannot be given with -o");
    std::optional<Progress> progress("reading " + arguments.manifest);
    const access::DeclaredGame game = access::rust::read_game(path_from(arguments.manifest), features_of(arguments));
    const std::string manifest = access::write_manifest(game);
    progress.reset();

    console.report(game.warnings);
    if (arguments.committed_manifest.empty()) {
        console.write_data(arguments.output, manifest);
        return Exit::clean;
    }
    const std::optional<Error> stale =
        first_stale_line(Source::open(path_from(arguments.committed_manifest)), manifest);
    if (stale) console.report(stale->diagnostics());
    return stale ? Exit::different : Exit::clean;
}

Command& declare_features(Command& command, CheckArguments& arguments) {
    return command.option("--features", "F,...", arguments.features, "Read the source with these Cargo features on")
        .flag("--all-features", arguments.has_all_features, "Read it with every feature on")
        .flag("--no-default-features", arguments.has_no_default_features, "Read it without the default features");
}

Command& declare_inputs(Command& command, CheckArguments& arguments) {
    command
        .argument("PATH", arguments.manifest,
                  "A folder of Rust source, a Cargo.toml, a .rs file, a manifest, or Bevy's schedule export",
                  Command::Need::optional)
        .option("--world", "SNAPSHOT", arguments.world,
                "Tell the conflicts that happen in this world from those that could")
        .option("--schema", "FILE|PRESET|none", arguments.schema,
                "Check component names against this schema, and read the world with it")
        .choice("--rules", {access::rules_names.begin(), access::rules_names.end()}, arguments.rules,
                fmt::format("Whose verdicts to give (default: the game's release, or {})",
                            access::name_of(access::newest_release)))
        .option("-o,--output", "FILE", arguments.output, "Write here (default: standard output)");
    declare_syntax(command, arguments.syntax, "the world");
    return declare_features(command, arguments);
}

}  // namespace
}  // namespace reflectdiff::cli

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    CheckArguments arguments;
    Program program(
        "rcheck",
        "Find access conflicts in a game's ECS systems, from its Rust source or a manifest, without building it.\n"
        "Exits 0 if there are no findings, 1 if there are, and 2 on trouble.");
    declare_inputs(program.command(), arguments)
        .choice("--format", {"text", "json", "sarif", "github", "junit", "dot"}, arguments.format,
                "What to write (default: text)")
        .option("--baseline", "FILE", arguments.baseline, "Report only the findings that this file does not accept")
        .option("--write-baseline", "FILE", arguments.new_baseline, "Accept all present findings, in this file")
        .flag("--pairs", arguments.shows_pairs, "Explain each ambiguous pair on its own, not in groups")
        .flag("--recompute", arguments.recomputes,
              "Judge an export by its systems' access, not by Bevy's list of conflicts")
        .examples({"rcheck .", "rcheck . --features dev --rules exact", "rcheck systems.yaml --world level1.scn.ron",
                   "rcheck app_data.ron --write-baseline rcheck.baseline.json",
                   "rcheck app_data.ron --baseline rcheck.baseline.json --format github",
                   "rcheck systems.yaml --format dot | dot -Tsvg > schedule.svg"})
        .action([&](Console& console) { return run_check(console, arguments); });
    declare_inputs(program.command().subcommand("plan", "Show which systems can run at once, and the longest chain"),
                   arguments)
        .choice("--format", {"text", "json"}, arguments.format, "What to write (default: text)")
        .examples({"rcheck plan systems.yaml --world level1.scn.ron"})
        .action([&](Console& console) { return run_plan(console, arguments); });
    Command& extract = program.command().subcommand("extract", "Write the manifest of a game's Rust source");
    extract
        .argument("PATH", arguments.manifest, "A folder of Rust source, a Cargo.toml or a .rs file",
                  Command::Need::optional)
        .option("-o,--output", "FILE", arguments.output, "Write here (default: standard output)")
        .option("--check", "FILE", arguments.committed_manifest, "Write nothing, and exit 1 if this manifest is stale");
    declare_features(extract, arguments)
        .examples({"rcheck extract . -o systems.yaml", "rcheck extract . --check systems.yaml"})
        .action([&](Console& console) { return run_extract(console, arguments); });
    return program.run(command_line(argc, argv));
}
