// The commands whose result is a schema.
#include <memory>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rschema/commands.hpp"
#include "reflectdiff/schema.hpp"

namespace reflectdiff::cli {
namespace {

struct WriteArguments {
    std::vector<std::string> inputs;
    std::string input;
    std::string type;
    std::string syntax;
    std::string output;
};

std::string infer_from_files(const WriteArguments& arguments) {
    check_inputs(arguments.inputs);
    check_output("-o", arguments.output, arguments.inputs);
    Progress progress("reading");
    std::vector<Snapshot> samples;
    for (const std::string& file : arguments.inputs) {
        samples.push_back(parse_snapshot_in_full(open_input(file), syntax_named(arguments.syntax)));
    }
    progress.set_stage("inferring");
    return infer_schema(samples);
}

std::string table_of_presets(Palette palette) {
    std::string text;
    for (const PresetSummary& preset : list_presets()) {
        text += fmt::format("{} {}\n", palette(Ink::bold, fmt::format("{:<11}", preset.name)),
                            palette(Ink::plain, preset.description));
    }
    return text;
}

}  // namespace

void add_infer_command(Command& rschema) {
    const auto arguments = std::make_shared<WriteArguments>();
    Command& command = rschema.subcommand("infer", "Write a schema that sample files fit");
    command.files("FILE", arguments->inputs, "Samples of one kind of file; the more, the better the schema")
        .option("-o,--output", "OUT", arguments->output, "Write here (default: standard output)")
        .examples({"rschema infer saves/*.json -o game.yaml"})
        .action([arguments](Console& console) {
            console.write_data(arguments->output, infer_from_files(*arguments));
            return Exit::clean;
        });
    declare_syntax(command, arguments->syntax, "the files");
}

void add_import_command(Command& rschema) {
    const auto arguments = std::make_shared<WriteArguments>();
    rschema.subcommand("import", "Write the schema for a Bevy type registry")
        .argument("REGISTRY", arguments->input, "The reply to registry.schema, or Blenvy's registry.json")
        .option("-o,--output", "OUT", arguments->output, "Write here (default: standard output)")
        .examples({"rschema import registry.json -o game.yaml"})
        .action([arguments](Console& console) {
            check_output("-o", arguments->output, {arguments->input});
            console.write_data(arguments->output, import_registry(Snapshot::load(path_from(arguments->input))));
            return Exit::clean;
        });
}

void add_show_command(Command& rschema) {
    const auto arguments = std::make_shared<WriteArguments>();
    rschema.subcommand("show", "List the presets, or print a schema or one of its types")
        .argument("SCHEMA", arguments->input, "A preset, a schema file or a Bevy registry", Command::Need::optional)
        .argument("TYPE", arguments->type, "Print only this type and those that it uses", Command::Need::optional)
        .examples({"rschema show", "rschema show tiled > my-editor.yaml", "rschema show registry.json Transform"})
        .action([arguments](Console& console) {
            if (arguments->input.empty()) {
                console.print(table_of_presets(console.palette()));
            } else {
                console.write_data({}, schema_text({.schema = arguments->input, .type = arguments->type}));
            }
            return Exit::clean;
        });
}

}  // namespace reflectdiff::cli
