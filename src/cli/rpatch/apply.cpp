#include "patch/apply.hpp"

#include <algorithm>

#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/commands.hpp"
#include "patch/format.hpp"
#include "patch/standard.hpp"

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

/// `promised` is the hash of the file that the patch before this one was made to give.
Document apply_one(const ApplyArguments& arguments, const Document& patch, const Document& document,
                   std::optional<Hash>& promised) {
    const bool is_merge_patch = arguments.format == "merge-patch";
    if (is_merge_patch || arguments.format == "json-patch" || (arguments.format.empty() && patch.root().is_list())) {
        if (arguments.reverse || arguments.exact) {
            throw Error(Diagnostic{
                .message = "--reverse and --exact need a patch in rdiff's own format, which knows the old file",
                .place = {.file = patch.source().name()}});
        }
        return is_merge_patch ? apply_merge_patch(patch, document) : apply_json_patch(patch, document);
    }
    Script script = read_patch(patch, patch.root());
    if (arguments.reverse) script = inverse(std::move(script));
    if (arguments.exact && (!promised || promised != script.old_hash)) require_exact_base(script, document.source());
    promised = script.new_hash;
    return apply(script, document);
}

void check_files(const ApplyArguments& arguments) {
    if (arguments.in_place && !arguments.output.empty()) throw Error("--in-place and -o exclude each other");
    if (arguments.in_place && arguments.file == "-") throw Error("--in-place needs a file, not standard input");
    if (std::error_code missing; arguments.in_place && std::filesystem::is_other(arguments.file, missing))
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
    const Document result = [&] {
        const Progress progress("applying");
        const std::array files{arguments.file};
        Document document = load_documents(files, arguments.snapshots.settings_for(files).syntax)[0];
        std::optional<Hash> promised;
        for (const std::string& patch : arguments.patches)
            document = apply_one(arguments, open_patch(open_input(patch)), document, promised);
        return document;
    }();
    if (arguments.check) return Exit::clean;
    const Source& source = result.source();
    const bool is_utf8 = source.encoding() == Encoding::utf8;  // Then its bytes need no copy.
    console.write_data(output, is_utf8 ? source.text() : std::string_view(source.bytes()));
    return Exit::clean;
}

}  // namespace

void add_apply_command(Command& program) {
    const auto arguments = std::make_shared<ApplyArguments>();
    Command& command =
        program.subcommand("apply", "Apply patches to a file, changing only the bytes of the values that they touch");
    command.argument("FILE", arguments->file, "The file to patch; - is standard input")
        .argument("PATCH", arguments->patches, "The patches, in order")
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
