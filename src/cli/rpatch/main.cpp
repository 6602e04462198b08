#include "cli/common/inputs.hpp"
#include "cli/rpatch/commands.hpp"

int main(int argc, char** argv) {
    using namespace reflectdiff::cli;
    const std::vector<std::string> words = command_line(argc, argv);
    expect_to_replace_inputs();
    Program program("rpatch",
                    "Apply, combine and merge changes to JSON, YAML and RON files.\nExits 0 when done, 1 if a patch "
                    "does not fit or a merge has conflicts, and 2 on trouble.");
    Command& command = program.command();
    add_apply_command(command);
    add_migrate_command(command);
    add_patch_commands(command);
    add_merge_command(command);
    add_resolve_command(command);
    add_history_commands(command);
    add_git_setup_command(command, words.at(0));
    add_git_replay_command(command);
    command.examples({"rpatch apply save.json change.rpatch --in-place",
                      "rpatch merge base.unity ours.unity theirs.unity -o merged.unity",
                      "rpatch record save.json -m 'before the boss'", "rpatch git-setup"});
    return program.run(words);
}
