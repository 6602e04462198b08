// The commands that work on patches alone, with no snapshot.
#include "api/sources.hpp"
#include "cli/common/inputs.hpp"
#include "cli/rpatch/commands.hpp"

namespace reflectdiff::cli {
namespace {

struct PatchArguments {
    std::string patch;
    std::vector<std::string> patches;
    std::string output;
    std::string format;
    bool one_way = false;
    bool all = false;
};

Patch load_patch(const std::string& file) {
    return parse_patch_file(open_input(file)).patch();
}

Exit save_patch(const PatchArguments& arguments, Patch patch, Console& console) {
    if (arguments.one_way) patch = patch.one_way();
    console.write_data(arguments.output, arguments.format == "binary" ? patch.binary() : patch.text());
    return Exit::clean;
}

Command& with_output_options(Command& command, PatchArguments& arguments) {
    return command.option("-o,--output", "OUT", arguments.output, "Write here (default: standard output)")
        .choice("--format", {"patch", "binary"}, arguments.format, "The form to write (default: patch)")
        .flag("--one-way", arguments.one_way, "Leave the old values out");
}

/// It goes by halves, since to join each patch to all those before it would copy them again each time.
Patch load_composed(std::span<const std::string> files, Console& console) {
    if (files.size() > 1) {
        Patch first = load_composed(files.first(files.size() / 2), console);
        Patch second = load_composed(files.subspan(files.size() / 2), console);
        for (const bool is_first : {true, false}) {
            if (!(is_first ? first : second).has_exact_edits()) continue;
            console.report({.message = "the composed patch changes values only, without this one's comments and layout",
                            .place = {.file = is_first ? files.front() : files.back()},
                            .hint = "to keep those, give 'rpatch apply' the patches one after another",
                            .severity = Severity::warning});
        }
        return compose(std::move(first), std::move(second));
    }
    return load_patch(files[0]);
}

}  // namespace

void add_patch_commands(Command& program) {
    const auto arguments = std::make_shared<PatchArguments>();
    program.subcommand("show", "List what a patch changes")
        .argument("PATCH", arguments->patch, "The patch; - is standard input")
        .flag("-a,--all", arguments->all, "Show long values whole")
        .examples({"rpatch show change.rpatch"})
        .action([arguments](Console& console) {
            console.print(
                load_patch(arguments->patch).report({.color = console.palette().colored, .all = arguments->all}));
            return Exit::clean;
        });
    with_output_options(program.subcommand("invert", "Write the patch that takes a patch back"), *arguments)
        .argument("PATCH", arguments->patch, "The patch")
        .examples({"rpatch invert change.rpatch -o undo.rpatch"})
        .action([arguments](Console& console) {
            console.lock_if_input(arguments->output, {arguments->patch});
            return save_patch(*arguments, load_patch(arguments->patch).inverse(), console);
        });
    with_output_options(program.subcommand("compose", "Write one patch that does what several do in turn"), *arguments)
        .files("PATCH", arguments->patches, "The patches, in order")
        .examples({"rpatch compose monday.rpatch tuesday.rpatch -o both.rpatch"})
        .action([arguments](Console& console) {
            check_inputs(arguments->patches);
            console.lock_if_input(arguments->output, arguments->patches);
            return save_patch(*arguments, load_composed(arguments->patches, console), console);
        });
    with_output_options(program.subcommand("convert", "Write a patch in its readable or its binary form"), *arguments)
        .argument("PATCH", arguments->patch, "The patch, in either form")
        .examples({"rpatch convert change.rpatch --format binary --one-way -o change.bin", "rpatch convert change.bin"})
        .action([arguments](Console& console) {
            console.lock_if_input(arguments->output, {arguments->patch});
            return save_patch(*arguments, load_patch(arguments->patch), console);
        });
}

}  // namespace reflectdiff::cli
