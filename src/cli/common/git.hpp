#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "cli/common/console.hpp"

namespace reflectdiff::cli {

struct GitResult {
    int status = 0;
    std::string output;
};

/// Runs the `git` on the PATH, with no shell between. Its messages go to our standard error. Throws if it cannot be
/// run, or if its exit code is over `worst_status`.
GitResult run_git(std::vector<std::string> arguments, int worst_status = 0);

/// The same with `input` as git's standard input.
GitResult run_git_with_input(std::vector<std::string> arguments, std::string_view input);

/// From now on, git does not fetch the objects that a partial clone lacks.
void forbid_git_downloads();

/// The exit code of `git merge-file` counts the conflicts, up to this.
inline constexpr int most_line_conflicts = 127;

/// Git's merge of the lines of three texts, with markers; nothing if they are binary. It writes no file.
[[nodiscard]] std::optional<GitResult> merge_of_lines(std::string_view base, std::string_view ours,
                                                      std::string_view theirs);

/// The same text, and nothing if it has conflicts.
[[nodiscard]] std::optional<std::string> clean_line_merge(std::string_view base, std::string_view ours,
                                                          std::string_view theirs);

/// Says why `file` is left to git's line-based `treatment`, as in "merging it as text".
void report_fallback(Console& console, const Error& cause, const std::string& file, std::string_view treatment);

}  // namespace reflectdiff::cli
