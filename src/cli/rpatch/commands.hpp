#pragma once

#include "cli/common/program.hpp"

/// Each function adds its subcommands to the program.
namespace reflectdiff::cli {

void add_apply_command(Command& program);
void add_migrate_command(Command& program);
void add_patch_commands(Command& program);
void add_merge_command(Command& program);
void add_resolve_command(Command& program);
void add_history_commands(Command& program);
void add_git_setup_command(Command& program, const std::string& started_as);
void add_git_replay_command(Command& program);

}  // namespace reflectdiff::cli
