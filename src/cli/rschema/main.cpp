#include "cli/rschema/commands.hpp"

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    Program program("rschema", "Checks files against a schema, and writes schemas from samples or a type registry.");
    program.command().examples(
        {"rschema infer saves/*.json -o game.yaml", "rschema validate save.json --schema game.yaml", "rschema show"});
    add_validate_command(program.command());
    add_infer_command(program.command());
    add_import_command(program.command());
    add_show_command(program.command());
    return program.run(argc, argv);
}
