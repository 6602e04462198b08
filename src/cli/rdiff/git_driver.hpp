#pragma once

namespace reflectdiff::cli {

/// The whole of `rdiff --git`, which takes the arguments that git gives an external diff program.
[[nodiscard]] int run_git_driver(int argc, const char* const* argv);

}  // namespace reflectdiff::cli
