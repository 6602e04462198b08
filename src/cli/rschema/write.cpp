// The commands whose result is a schema.
#include <memory>

#include <fmt/core.h>

#include "cli/rschema/commands.hpp"
#include "schema/excerpt.hpp"
#include "schema/import.hpp"
#include "schema/infer.hpp"
#include "schema/loader.hpp"
#include "schema/presets.hpp"

namespace reflectdiff::cli {
namespace {

struct WriteOptions {
    std::vector<std::string> inputs;
    std::string input;
    std::string type;
    std::string syntax;
    std::string output;
};

void refuse_to_overwrite(const std::string& input, const std::string& output) {
    std::error_code missing;
    if (output == "-" || !std::filesystem::equivalent(input, output, missing)) return;
    throw Error(fmt::format("-o: '{}' is also an input", output), "write the schema to another file");
}

std::string infer_from_files(const WriteOptions& options) {
    Progress progress("reading");
    std::vector<Document> samples;
    for (const std::string& file : options.inputs) {
        refuse_to_overwrite(file, options.output);
        samples.push_back(
            Document::parse(Source::open(file, FileAccess::map), syntax_named(options.syntax), Folding::never));
    }
    progress.set_stage("inferring");
    return infer_schema(samples);
}

std::string list_presets(Palette palette) {
    std::string text;
    for (const std::string& name : preset_names()) {
        const Config preset = read_preset(name).value();
        const Config* description = preset.find("description");
        text += fmt::format("{} {}\n", palette(Ink::bold, fmt::format("{:<11}", name)),
                            palette(Ink::plain, description ? description->text() : preset.source().name()));
    }
    return text;
}

std::string show_schema(const std::string& name, const std::string& type) {
    const Config schema = read_schema(name);
    if (!type.empty()) return excerpt_schema(schema, type);
    static_cast<void>(load_schema(schema));  // Only a valid schema is shown.
    return std::string(schema.source().body());
}

}  // namespace

void add_infer_command(Command& rschema) {
    const auto options = std::make_shared<WriteOptions>();
    rschema.subcommand("infer", "Write a schema that sample files fit")
        .argument("FILE", options->inputs, "Samples of one kind of file; the more, the better the schema")
        .option("-o,--output", "OUT", options->output, "Write the schema here, not to standard output")
        .choice("--syntax", {"json", "yaml", "ron"}, options->syntax, "By default it is found from the content")
        .examples({"rschema infer saves/*.json -o game.yaml"})
        .action([options](Console& console) {
            console.write(options->output, infer_from_files(*options));
            return Exit::clean;
        });
}

void add_import_command(Command& rschema) {
    const auto options = std::make_shared<WriteOptions>();
    rschema.subcommand("import", "Write the schema for a Bevy type registry")
        .argument("REGISTRY", options->input, "The reply to registry.schema, or Blenvy's registry.json")
        .option("-o,--output", "OUT", options->output, "Write the schema here, not to standard output")
        .examples({"rschema import registry.json -o game.yaml"})
        .action([options](Console& console) {
            refuse_to_overwrite(options->input, options->output);
            console.write(options->output, import_registry(Document::parse(Source::open(options->input))));
            return Exit::clean;
        });
}

void add_show_command(Command& rschema) {
    const auto options = std::make_shared<WriteOptions>();
    rschema.subcommand("show", "List the presets, or print a schema or one of its types")
        .argument("SCHEMA", options->input, "A preset, a schema file or a Bevy registry", Command::Need::optional)
        .argument("TYPE", options->type, "Print only this type and those that it uses", Command::Need::optional)
        .examples({"rschema show", "rschema show tiled > my-editor.yaml", "rschema show registry.json Transform"})
        .action([options](Console& console) {
            console.print(options->input.empty() ? list_presets(console.palette())
                                                 : show_schema(options->input, options->type));
            return Exit::clean;
        });
}

}  // namespace reflectdiff::cli
