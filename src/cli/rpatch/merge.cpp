#include "merge/merge.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/commands.hpp"

namespace reflectdiff::cli {
namespace {

struct MergeArguments {
    std::array<std::string, 3> files;  ///< Base, ours and theirs.
    std::string output;
    std::string prefer;
    std::string name;
    std::string marker_size = "7";
    SnapshotOptions snapshots;
    bool or_text = false;
};

MergeResult merge_by_value(const MergeArguments& arguments, std::size_t marker_size) {
    const Settings settings = arguments.snapshots.settings_for(std::array{arguments.name, arguments.files[1]});
    MergeOptions options{.match = settings.options.match.value_or(Match::automatic), .marker_size = marker_size};
    if (!arguments.prefer.empty()) options.prefer = arguments.prefer == "ours" ? Side::ours : Side::theirs;
    const Progress progress("merging");
    const std::vector<Document> documents = load_documents(arguments.files, settings.syntax, arguments.name);
    return merge({documents[0], documents[1], documents[2]}, make_reflector(settings, documents), options);
}

Exit merge_by_line(const MergeArguments& arguments, Console& console) {
    const auto& [base, ours, theirs] = arguments.files;
    std::vector<std::string> command{"merge-file", "--stdout", "--marker-size=" + arguments.marker_size};
    if (!arguments.prefer.empty()) command.push_back("--" + arguments.prefer);
    command.insert(command.end(), {"-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs});
    constexpr int most_conflicts = 127;  // Git's exit code counts them.
    const auto [conflicts, text] = run_git(std::move(command), most_conflicts);
    console.write_data(arguments.output, text);
    return conflicts == 0 ? Exit::clean : Exit::different;
}

Exit run_merge(const MergeArguments& arguments, Console& console) {
    const std::size_t marker_size = parse_unsigned(arguments.marker_size).value_or(0);
    if (marker_size == 0 || marker_size > 200)
        throw Error("--marker-size: expected a number from 1 to 200, found '" + arguments.marker_size + "'");
    const auto& [base, ours, theirs] = arguments.files;
    check_inputs({base, ours, theirs, arguments.snapshots.options.schema});
    check_output("-o", arguments.output, {arguments.snapshots.options.schema});
    // A pipe would be empty when git came to read it again, and the merge would then drop that side.
    const auto can_be_read_twice = [](const std::string& file) { return std::filesystem::is_regular_file(file); };
    MergeResult result;
    try {
        result = merge_by_value(arguments, marker_size);
    } catch (const Error& error) {
        if (!arguments.or_text || !std::ranges::all_of(arguments.files, can_be_read_twice)) throw;
        report_fallback(console, error, arguments.name.empty() ? arguments.files[1] : arguments.name,
                        "it cannot be merged by value, so this is a text merge");
        return merge_by_line(arguments, console);
    }
    console.write_data(arguments.output, result.bytes);
    console.report(result.messages);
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
        .flag("--or-text", arguments->or_text, "If a file cannot be read by value, let git merge the lines")
        .examples({"rpatch merge base.json ours.json theirs.json -o merged.json",
                   "rpatch merge base.ron ours.ron theirs.ron --prefer theirs"})
        .action([arguments](Console& console) { return run_merge(*arguments, console); });
    arguments->snapshots.declare(command);
}

}  // namespace reflectdiff::cli
