#include "cli/rschema/commands.hpp"

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    Program program("rschema",
                    "Check files against a schema, compare schemas, and write them from samples or a type registry.\n"
                    "Exits 0 when valid or done, 1 on mismatches or breaking changes, and 2 on trouble.");
    program.command().examples(
        {"rschema infer saves/*.json -o game.yaml", "rschema validate save.json --schema game.yaml", "rschema show"});
    add_validate_command(program.command());
    add_diff_command(program.command());
    add_infer_command(program.command());
    add_import_command(program.command());
    add_show_command(program.command());
    return program.run(command_line(argc, argv));
}
