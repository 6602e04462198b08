#include <algorithm>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/commands.hpp"

namespace reflectdiff::cli {
namespace {

struct ApplyArguments {
    std::string file;
    std::vector<std::string> patches;
    std::string output;
    std::string format;
    SnapshotOptions snapshots;
    bool in_place = false;
    bool reverse = false;
    bool exact = false;
    bool check = false;
};

/// `previous` is the last patch in our own format that was applied. Its result may be laid out differently from the
/// file that it was made to give, so `--exact` asks only that the next patch was made from that file.
Snapshot apply_one(const ApplyArguments& arguments, const std::string& patch_path, const Snapshot& snapshot,
                   std::optional<Patch>& previous) {
    const PatchFile file = parse_patch_file(open_input(patch_path), format_named(arguments.format));
    if (!file.is_native()) {
        if (arguments.reverse || arguments.exact) {
            throw Error(Diagnostic{
                .message = "--reverse and --exact need a patch in rdiff's own format, which knows the old file",
                .place = {.file = file.name()}});
        }
        return apply(file, snapshot);
    }
    const Patch patch = arguments.reverse ? file.patch().inverse() : file.patch();
    if (arguments.exact) {
        if (!previous || !patch.follows(*previous)) patch.require_exact_base(snapshot);
        previous = patch;
    }
    return apply(patch, snapshot);
}

void check_files(const ApplyArguments& arguments) {
    if (arguments.in_place && !arguments.output.empty()) throw Error("--in-place and -o exclude each other");
    if (arguments.in_place && arguments.file == "-") throw Error("--in-place needs a file, not standard input");
    if (arguments.in_place && is_device_or_pipe(path_from(arguments.file)))
        throw Error("--in-place needs a file, not a pipe or a device");
    std::vector<std::string> inputs = arguments.patches;
    if (!arguments.check) check_output("-o", arguments.output, inputs);
    inputs.push_back(arguments.file);
    check_inputs(inputs);
}

Exit run_apply(ApplyArguments arguments, Console& console) {
    check_files(arguments);
    const std::string& output = arguments.in_place ? arguments.file : arguments.output;
    if (!arguments.check) console.lock_if_input(output, {arguments.file});
    if (arguments.reverse) std::ranges::reverse(arguments.patches);
    std::optional<Diagnostic> note;
    const Snapshot result = [&] {
        const Progress progress("applying");
        const std::array files{arguments.file};
        Snapshot snapshot = load_snapshots(files, arguments.snapshots.settings_for(files).syntax)[0];
        note = snapshot.leniency_note();
        std::optional<Patch> previous;
        for (const std::string& patch : arguments.patches) snapshot = apply_one(arguments, patch, snapshot, previous);
        return snapshot;
    }();
    if (note) console.report(*note);
    if (arguments.check) return Exit::clean;
    console.write_data(output, result.is_utf8() ? result.text() : std::string_view(result.bytes()));
    return Exit::clean;
}

}  // namespace

void add_apply_command(Command& program) {
    const auto arguments = std::make_shared<ApplyArguments>();
    Command& command =
        program.subcommand("apply", "Apply patches to a file, changing only the bytes of the values that they touch");
    command.argument("FILE", arguments->file, "The file to patch; - is standard input")
        .files("PATCH", arguments->patches, "The patches, in order")
        .option("-o,--output", "OUT", arguments->output, "Write here (default: standard output)")
        .flag("-i,--in-place", arguments->in_place, "Replace the file, atomically")
        .flag("-R,--reverse", arguments->reverse, "Take the patches back, the last one first")
        .flag("--exact", arguments->exact, "Demand the very file that the patch was made from")
        .flag("--check", arguments->check, "Only say whether the patches fit")
        .choice("--format", {"patch", "binary", "json-patch", "merge-patch"}, arguments->format,
                "The patches' format; only merge-patch is not recognised without this")
        .examples({"rpatch apply old.json change.rpatch -o new.json",
                   "rpatch apply save.yaml one.rpatch two.rpatch --in-place",
                   "rpatch apply new.json change.rpatch --reverse"})
        .action([arguments](Console& console) { return run_apply(*arguments, console); });
    declare_syntax(command, arguments->snapshots.syntax, "FILE");
}

}  // namespace reflectdiff::cli
