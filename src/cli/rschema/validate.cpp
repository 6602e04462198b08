#include "schema/validate.hpp"

#include <algorithm>
#include <limits>
#include <memory>

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rschema/commands.hpp"
#include "schema/integrity.hpp"
#include "schema/settings.hpp"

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
    std::string schema;
    std::vector<Diagnostic> mismatches{};
    std::vector<Diagnostic> warnings{};
};

Verdict judge(const std::string& file, const ValidateArguments& arguments) {
    const Progress progress("checking " + file);
    Settings settings{.options = arguments.options, .syntax = syntax_named(arguments.syntax)};
    apply_project_settings(settings, file);
    const Document document = Document::parse(open_input(file), settings.syntax);
    const std::shared_ptr<const Reflector> reflector = make_reflector(settings, {&document, 1});
    if (settings.options.schema != "none" && !reflector->root_type) {
        if (reflector->name.empty()) {
            throw Error(Diagnostic{.message = "no schema is named for this file, and no preset recognises it",
                                   .place = {.file = document.source().name()},
                                   .hint = "name one with --schema; '--schema none' checks the syntax alone"});
        }
        if (reflector->rules.rules().empty()) {
            throw Error(Diagnostic{.message = "the schema has no 'root', so it does not say what a file holds",
                                   .place = {.file = reflector->name},
                                   .hint = "add one, or name a type with --type"});
        }
    }

    Verdict verdict{document.source().name(), reflector->name.empty() ? settings.options.type : reflector->name};
    verdict.warnings = find_repeated_keys(document, true);
    if (document.root().shape() == Shape::absent) {
        verdict.warnings.push_back({.message = "the file holds no value, so there is nothing to check",
                                    .place = {.file = verdict.file},
                                    .severity = Severity::warning});
    }
    for (Diagnostic& found : validate(document, *reflector, std::numeric_limits<std::size_t>::max()))
        (found.severity == Severity::error ? verdict.mismatches : verdict.warnings).push_back(std::move(found));
    for (Defect& defect : check_integrity(document, *reflector))
        verdict.mismatches.push_back(std::move(defect.diagnostic));
    std::ranges::stable_sort(verdict.mismatches, {}, [](const Diagnostic& mismatch) {
        return std::pair(mismatch.place.line, mismatch.place.column);
    });
    return verdict;
}

std::string show_verdict(const Verdict& verdict, Palette palette) {
    std::string text;
    for (const Diagnostic& mismatch : verdict.mismatches) text += render(mismatch, palette, "rschema");
    const std::string outcome = verdict.mismatches.empty()
                                    ? palette(Ink::green, "valid")
                                    : palette(Ink::red, count_of(verdict.mismatches.size(), "mismatch", "mismatches"));
    return text + fmt::format("{} {}{}\n", palette(Ink::bold, verdict.file + ':'), outcome,
                              verdict.schema.empty() ? "" : palette(Ink::faint, " (" + verdict.schema + ')'));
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
        if (!verdict.mismatches.empty()) status = std::max(status, Exit::different);
        if (arguments.quiet) continue;
        console.report(verdict.warnings);
        console.print(show_verdict(verdict, console.palette()));
    }
    return status;
}

}  // namespace

void add_validate_command(Command& rschema) {
    const auto arguments = std::make_shared<ValidateArguments>();
    Command& command = rschema.subcommand("validate", "List every place where files do not fit a schema");
    command.argument("FILE", arguments->files, "JSON, YAML or RON files; - is standard input")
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
