#include "cli/rsim/commands.hpp"

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    Program program("rsim",
                    "Measure delta storages and entity allocators on a workload of your choosing.\n"
                    "Exits 0 if every check passes, 1 if one fails, and 2 on trouble.");
    program.command().examples({"rsim delta --sweep churn=0.001,0.01,0.1 -o delta.html", "rsim reserve"});
    add_delta_command(program.command());
    add_reserve_command(program.command());
    return program.run(command_line(argc, argv));
}
