#include "reflectdiff/merge.hpp"

#include <algorithm>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/commands.hpp"
#include "cli/rpatch/virtual_base.hpp"
#include "reflectdiff/pattern_check.hpp"

namespace reflectdiff::cli {
namespace {

struct MergeArguments {
    std::array<std::string, 3> files;  ///< Base, ours and theirs.
    std::string output;
    std::string prefer;
    std::string conflict_style;
    std::string name;
    std::string marker_size = "7";
    SnapshotOptions snapshots;
    bool or_text = false;
    bool diff3 = false;
    bool virtual_base = false;
};

/// Git names the copies that it hands to a merge driver in this way.
bool is_run_by_git(const MergeArguments& arguments) {
    return path_text(path_from(arguments.files[1]).filename()).starts_with(".merge_file_");
}

/// Empty if it is not set. Git passes its `-c` options on to us, and so to this call.
std::string git_setting(const std::string& name) {
    return std::string(trim(run_git({"config", "--get", name}, 1).output));
}

/// Git tells a driver neither its conflict style nor its -X options, so we ask its configuration.
void follow_git_settings(MergeArguments& arguments, Console& console) {
    if (arguments.conflict_style.empty()) arguments.conflict_style = git_setting("merge.conflictStyle");
    const std::string prefer = arguments.prefer.empty() ? git_setting("reflectdiff.prefer") : "";
    if (prefer.empty()) return;
    if (prefer != "ours" && prefer != "theirs")
        throw Error("reflectdiff.prefer: expected ours or theirs, found '" + prefer + "'");
    // Without that setting we also merge the common ancestors of a criss-cross, where no side may be preferred.
    if (git_setting("merge.reflectdiff.recursive").empty()) {
        console.report({.message = "reflectdiff.prefer is ignored, since an older release set up this clone",
                        .hint = "run 'rpatch git-setup' again",
                        .severity = Severity::warning});
        return;
    }
    arguments.prefer = prefer;
}

ConflictOptions conflict_options_of(const MergeArguments& arguments, std::size_t marker_size) {
    ConflictOptions options{.marker_size = marker_size, .show_base = arguments.conflict_style.ends_with("diff3")};
    if (!arguments.prefer.empty()) options.prefer = arguments.prefer == "ours" ? Prefer::ours : Prefer::theirs;
    return options;
}

/// For a base with conflicts of its own; see virtual_base.hpp.
MergeOutcome merge_against_both_bases(const Source& base, std::span<const Snapshot> sides, const Settings& settings,
                                      const ConflictOptions& options) {
    if (const auto bases = sides_of_conflicts(base.text(), options.marker_size + 1)) {
        const auto merge_against = [&](const std::string& text) {
            return merge(parse_snapshot(base.with_text(text), settings.syntax), sides[0], sides[1], settings.options,
                         options);
        };
        MergeOutcome first = merge_against((*bases)[0]);
        const MergeOutcome second = merge_against((*bases)[1]);
        if (first.bytes == second.bytes && first.is_clean() == second.is_clean()) return first;
    }
    throw Error(
        Diagnostic{.message = "the branches' common ancestors conflict, and the branches settled that differently",
                   .place = {.file = base.name()}});
}

MergeOutcome merge_by_value(const MergeArguments& arguments, std::size_t marker_size) {
    const Settings settings = arguments.snapshots.settings_for(std::array{arguments.name, arguments.files[1]});
    const ConflictOptions options = conflict_options_of(arguments, marker_size);
    const Progress progress("merging");
    const bool is_driver = is_run_by_git(arguments);
    if (is_driver) {
        const Source base = open_input(arguments.files[0]);
        if (has_conflict_markers(base.text(), marker_size + 1)) {
            return merge_against_both_bases(
                arguments.name.empty() ? base : base.with_name(arguments.name),
                load_snapshots(std::span(arguments.files).subspan(1), settings.syntax, arguments.name), settings,
                options);
        }
    }
    const std::vector<Snapshot> snapshots = load_snapshots(arguments.files, settings.syntax, arguments.name);
    MergeOutcome result = merge(snapshots[0], snapshots[1], snapshots[2], settings.options, options);
    // A driver's patterns are meant for many files, and need not match in each.
    PatternCheck patterns(is_driver ? Options() : arguments.snapshots.options);
    patterns.look_in(snapshots);
    const std::vector<Diagnostic> warnings = patterns.warnings("any of the three files");
    result.messages.insert(result.messages.begin(), warnings.begin(), warnings.end());
    return result;
}

Exit merge_by_line(const MergeArguments& arguments, Console& console) {
    const auto& [base, ours, theirs] = arguments.files;
    std::vector<std::string> command{"merge-file", "--stdout", "--marker-size=" + arguments.marker_size};
    if (!arguments.prefer.empty()) command.push_back("--" + arguments.prefer);
    if (!arguments.conflict_style.empty())
        command.push_back(arguments.conflict_style == "merge" ? "--no-diff3" : "--" + arguments.conflict_style);
    command.insert(command.end(), {"-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs});
    const auto [conflicts, text] = run_git(std::move(command), most_line_conflicts);
    console.write_data(arguments.output, text);
    return conflicts == 0 ? Exit::clean : Exit::different;
}

Exit run_merge(MergeArguments arguments, Console& console) {
    const std::size_t marker_size = parse_count("--marker-size", arguments.marker_size, 200);
    if (arguments.diff3 && arguments.conflict_style == "merge")
        throw Error("--diff3 and --conflict-style merge exclude each other");
    if (arguments.diff3 && arguments.conflict_style.empty()) arguments.conflict_style = "diff3";
    if (arguments.virtual_base) {
        arguments.prefer.clear();
    } else if (is_run_by_git(arguments)) {
        follow_git_settings(arguments, console);
    }
    const auto& [base, ours, theirs] = arguments.files;
    check_inputs({base, ours, theirs, arguments.snapshots.options.schema});
    check_output("-o", arguments.output, {arguments.snapshots.options.schema});
    console.lock_if_input(arguments.output, {base, ours, theirs});
    // A pipe would be empty when git came to read it again, and the merge would then drop that side.
    const auto can_be_read_twice = [](const std::string& file) { return is_file(path_from(file)); };
    MergeOutcome result;
    try {
        result = merge_by_value(arguments, marker_size);
    } catch (const Error& error) {
        if (!arguments.or_text || !std::ranges::all_of(arguments.files, can_be_read_twice)) throw;
        if (arguments.virtual_base) return merge_by_line(arguments, console);
        report_fallback(console, error, arguments.name.empty() ? arguments.files[1] : arguments.name,
                        "it cannot be merged by value, so this is a text merge");
        return merge_by_line(arguments, console);
    }
    console.write_data(arguments.output, result.bytes);
    if (!arguments.virtual_base) console.report(result.messages);
    return result.is_clean() ? Exit::clean : Exit::different;
}

}  // namespace

void add_merge_command(Command& program) {
    const auto arguments = std::make_shared<MergeArguments>();
    Command& command = program.subcommand("merge", "Merge the changes that two sides made to one file");
    command.argument("BASE", arguments->files[0], "The version that both started from")
        .argument("OURS", arguments->files[1], "The version whose text is kept")
        .argument("THEIRS", arguments->files[2], "The version whose changes are spliced in")
        .option("-o,--output", "OUT", arguments->output, "Write here, which may be OURS (default: standard output)")
        .choice("--prefer", {"ours", "theirs"}, arguments->prefer, "Settle every conflict for this side")
        .option("--name", "PATH", arguments->name, "The file's real name, when the three are temporary copies")
        .option("--marker-size", "N", arguments->marker_size, "The length of conflict markers (default: 7)")
        .choice("--conflict-style", {"merge", "diff3", "zdiff3"}, arguments->conflict_style,
                "Whether conflicts show the base too (default: merge; under git, its merge.conflictStyle)")
        .flag("--diff3", arguments->diff3, "The same as --conflict-style diff3")
        .flag("--virtual-base", arguments->virtual_base,
              "For git's merge of common ancestors: prefer no side, and list no conflicts")
        .flag("--or-text", arguments->or_text, "If a file cannot be read by value, let git merge the lines")
        .examples({"rpatch merge base.json ours.json theirs.json -o merged.json",
                   "rpatch merge base.ron ours.ron theirs.ron --prefer theirs"})
        .action([arguments](Console& console) { return run_merge(*arguments, console); });
    arguments->snapshots.declare(command);
}

}  // namespace reflectdiff::cli
