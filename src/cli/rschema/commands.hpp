#pragma once

#include "cli/common/program.hpp"

namespace reflectdiff::cli {

/// Each adds one subcommand to `rschema`.
void add_validate_command(Command& rschema);
void add_diff_command(Command& rschema);
void add_infer_command(Command& rschema);
void add_import_command(Command& rschema);
void add_show_command(Command& rschema);

}  // namespace reflectdiff::cli
