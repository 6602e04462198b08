#pragma once

#include <string>
#include <vector>

#include "cli/common/console.hpp"

namespace reflectdiff::cli {

struct GitResult {
    int status = 0;
    std::string output;
};

/// Runs the `git` on the PATH, with no shell between. Its messages go to our standard error. Throws if it cannot be
/// run, or if its exit code is over `worst_status`.
GitResult run_git(std::vector<std::string> arguments, int worst_status = 0);

/// Says why `file` is left to git's line-based `treatment`, as in "merging it as text".
void report_fallback(Console& console, const Error& cause, const std::string& file, std::string_view treatment);

}  // namespace reflectdiff::cli
