#include <fmt/format.h>

#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "cli/rdiff/git_driver.hpp"
#include "cli/rdiff/revision_files.hpp"

namespace reflectdiff::cli {
namespace {

/// `format` is empty if the user named none.
void choose_format(DiffArguments& arguments, const std::string& format, bool has_many_files) {
    const bool is_for_reading = arguments.output.empty() || has_many_files;
    arguments.format = format_named(format).value_or(is_for_reading ? Format::text : Format::patch);
    if (has_many_files && is_patch_format(arguments.format)) {
        throw Error(fmt::format("--format {} is for one pair of files", format),
                    "folders and revisions can be shown as text, stat, tree, json, html or markdown");
    }
    if (arguments.first && !has_many_files) throw Error("--first is for two folders, or for --rev");
    const Options& options = arguments.snapshots.options;
    if (arguments.exact && (!options.only.empty() || !options.ignore.empty() || !options.tolerance.empty()))
        throw Error("--exact leaves nothing out, so it excludes --only, --ignore and --tolerance");
    if ((arguments.one_way || arguments.exact) && arguments.format != Format::patch &&
        arguments.format != Format::binary) {
        throw Error(arguments.one_way ? "--one-way is for a patch" : "--exact is for a patch",
                    "add -o FILE, or --format patch or binary");
    }
}

/// With `--rev`, every positional argument is a path in the repository.
Exit run_revision_diff(DiffArguments arguments, const std::string& format, const std::string& range,
                       std::vector<std::string> paths, Console& console) {
    choose_format(arguments, format, true);
    paths.insert(paths.begin(), {arguments.old_path, arguments.new_path});
    std::erase(paths, "");
    check_output("-o", arguments.output, {arguments.snapshots.options.schema});
    const RevisionRange revisions = resolve_range(range);
    arguments.snapshots.options.project_files = std::make_shared<RevisionFiles>(revisions);
    return diff_file_set(arguments, files_of_revisions(revisions, paths, console), console);
}

Exit run_diff(DiffArguments arguments, const std::string& format, Console& console) {
    const bool old_is_folder = is_folder(path_from(arguments.old_path));
    const bool new_is_folder = is_folder(path_from(arguments.new_path));
    choose_format(arguments, format, old_is_folder && new_is_folder);
    // As with diff, a folder beside a file stands for the file of that name in it.
    if (old_is_folder && !new_is_folder)
        arguments.old_path = path_text(path_from(arguments.old_path) / path_from(arguments.new_path).filename());
    if (new_is_folder && !old_is_folder)
        arguments.new_path = path_text(path_from(arguments.new_path) / path_from(arguments.old_path).filename());
    const std::vector inputs{arguments.old_path, arguments.new_path, arguments.snapshots.options.schema};
    check_inputs(inputs);
    check_output("-o", arguments.output, inputs);
    if (!old_is_folder || !new_is_folder) return diff_files(arguments, console);
    return diff_file_set(arguments, files_of_folders(arguments.old_path, arguments.new_path), console);
}

void require_two_files(const DiffArguments& arguments, std::span<const std::string> more_paths) {
    const std::string hint = "see 'rdiff --help'";
    if (arguments.old_path.empty()) throw Error("OLD is required", hint);
    if (arguments.new_path.empty()) throw Error("NEW is required", hint);
    if (!more_paths.empty()) throw Error(fmt::format("unexpected argument '{}'", more_paths.front()), hint);
}

}  // namespace
}  // namespace reflectdiff::cli

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    const std::vector<std::string> words = command_line(argc, argv);
    if (words.size() > 1 && words[1] == "--git") return run_git_driver(std::span(words).subspan(1));
    DiffArguments arguments;
    std::string format;
    std::string range;
    std::vector<std::string> more_paths;
    Program program("rdiff",
                    "Show what changed between two JSON, YAML or RON files, or write it as a patch.\nExits 0 if they "
                    "are equal, 1 if they differ, and 2 on trouble.");
    Command& command = program.command();
    constexpr auto optional = Command::Need::optional;
    command.argument("OLD", arguments.old_path, "The old file or folder; - is standard input", optional)
        .argument("NEW", arguments.new_path, "The new one", optional)
        .argument("PATH", more_paths, "With --rev, in place of OLD and NEW: only these files and folders", optional)
        .option("--rev", "A..B", range, "Compare two git revisions; A...B is a branch's own work, and C one commit")
        .flag("--first", arguments.first, "Of many files, show only the first pair that differs")
        .option("-o,--output", "FILE", arguments.output, "Write here, and make the default format a patch")
        .choice("--format", reflectdiff::format_names(), format, "What to write (default: text)")
        .flag("-q,--quiet", arguments.quiet, "Print nothing; the exit code tells")
        .flag("-a,--all", arguments.all, "Show derived changes too, and cut or sum up nothing")
        .flag("--one-way", arguments.one_way, "Leave the old values out of the patch")
        .flag("--exact", arguments.exact, "Have the patch give NEW byte for byte, with its comments and layout");
    arguments.snapshots.declare(command);
    arguments.snapshots.declare_project(command);
    command
        .examples({"rdiff old.json new.json", "rdiff old.scn.ron new.scn.ron -o change.rpatch",
                   "rdiff a.yaml b.yaml --key units=id --ignore '**.cache' --tolerance 0.001",
                   "rdiff old.unity new.unity --format html -o changes.html",
                   "rdiff saves/before saves/after --format stat", "rdiff server/ticks client/ticks --first",
                   "rdiff --rev main...HEAD Assets --format markdown", "GIT_EXTERNAL_DIFF='rdiff --git --' git diff"})
        .action([&](Console& console) {
            if (!range.empty()) return run_revision_diff(arguments, format, range, more_paths, console);
            require_two_files(arguments, more_paths);
            return run_diff(arguments, format, console);
        });
    return program.run(words);
}
