#include <memory>

#include "cli/common/inputs.hpp"
#include "cli/common/schemas.hpp"
#include "cli/rschema/commands.hpp"
#include "reflectdiff/migrate.hpp"

namespace reflectdiff::cli {
namespace {

struct DiffArguments {
    std::string old_schema;
    std::string new_schema;
    std::string format = "text";
};

Exit run_diff(const DiffArguments& arguments, Console& console) {
    check_inputs({arguments.old_schema, arguments.new_schema});
    const reflect::Schema before = open_schema(arguments.old_schema);
    const SchemaDiff changes = diff_schemas(before, open_schema(arguments.new_schema));
    console.print(changes.write(format_named(arguments.format).value(), {.color = console.palette().colored}));
    return changes.breaks_files() ? Exit::different : Exit::clean;
}

}  // namespace

void add_diff_command(Command& rschema) {
    const auto arguments = std::make_shared<DiffArguments>();
    rschema.subcommand("diff", "Show what changed between two schemas, and exit 1 if that may break old files")
        .argument("OLD", arguments->old_schema, "The schema that the files fit: a file, a Bevy registry or a preset")
        .argument("NEW", arguments->new_schema, "Its next version")
        .choice("--format", {"text", "json"}, arguments->format, "The form of the report (default: text)")
        .examples({"rschema diff v1.yaml v2.yaml", "git show main:registry.json | rschema diff - registry.json"})
        .action([arguments](Console& console) { return run_diff(*arguments, console); });
}

}  // namespace reflectdiff::cli
