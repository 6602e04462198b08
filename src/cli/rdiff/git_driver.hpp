#pragma once

#include <span>
#include <string>

namespace reflectdiff::cli {

/// The whole of `rdiff --git`, which takes the arguments that git gives an external diff program.
[[nodiscard]] int run_git_driver(std::span<const std::string> words);

}  // namespace reflectdiff::cli
