#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rschema/commands.hpp"
#include "reflectdiff/schema.hpp"

namespace reflectdiff::cli {
namespace {

struct ValidateArguments {
    std::vector<std::string> files;
    Options options;
    std::string syntax;
    bool quiet = false;
};

struct Verdict {
    std::string file;
    Validation validation;
};

Verdict judge(const std::string& file, const ValidateArguments& arguments) {
    const Progress progress("checking " + file);
    Settings settings{.options = arguments.options, .syntax = syntax_named(arguments.syntax)};
    apply_project_settings(settings, path_from(file));
    const Snapshot snapshot = parse_snapshot(open_input(file), settings.syntax);
    return {snapshot.name(), validate(snapshot, settings.options)};
}

std::string show_verdict(const Verdict& verdict, Palette palette) {
    const Validation& validation = verdict.validation;
    std::string text;
    for (const Diagnostic& mismatch : validation.mismatches) text += render(mismatch, palette, "rschema");
    const std::string outcome =
        validation.mismatches.empty()
            ? palette(Ink::green, "valid")
            : palette(Ink::red, count_of(validation.mismatches.size(), "mismatch", "mismatches"));
    return text + fmt::format("{} {}{}\n", palette(Ink::bold, verdict.file + ':'), outcome,
                              validation.schema.empty() ? "" : palette(Ink::faint, " (" + validation.schema + ')'));
}

/// A file that cannot be read does not keep the others from being checked.
Exit validate_files(Console& console, const ValidateArguments& arguments) {
    std::vector<std::string> inputs = arguments.files;
    inputs.push_back(arguments.options.schema);
    check_inputs(inputs);
    Exit status = Exit::clean;
    std::string last_error;
    for (const std::string& file : arguments.files) {
        Verdict verdict;
        try {
            verdict = judge(file, arguments);
        } catch (const Error& error) {
            // A faulty schema fails for every file, in the same words.
            if (last_error != error.what()) console.report(error.diagnostics());
            last_error = error.what();
            status = Exit::trouble;
            continue;
        }
        if (!verdict.validation.mismatches.empty()) status = std::max(status, Exit::different);
        if (arguments.quiet) continue;
        console.report(verdict.validation.warnings);
        console.print(show_verdict(verdict, console.palette()));
    }
    return status;
}

}  // namespace

void add_validate_command(Command& rschema) {
    const auto arguments = std::make_shared<ValidateArguments>();
    Command& command = rschema.subcommand("validate", "List every place where files do not fit a schema");
    command.files("FILE", arguments->files, "JSON, YAML or RON files; - is standard input")
        .option("--schema", "FILE|PRESET|none", arguments->options.schema,
                "The types to check against (default: from .rdiff.yaml, or a recognised preset)")
        .option("--type", "NAME", arguments->options.type, "The type of each file, in place of the schema's root")
        .flag("-q,--quiet", arguments->quiet, "Print nothing; the exit code tells")
        .examples({"rschema validate saves/*.json --schema game.yaml", "rschema validate Assets/Main.unity",
                   "rschema validate unit.ron --schema registry.json --type game::Unit"})
        .action([arguments](Console& console) { return validate_files(console, *arguments); });
    declare_syntax(command, arguments->syntax, "the files");
}

}  // namespace reflectdiff::cli
