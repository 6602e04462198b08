#pragma once

#include <string_view>

namespace reflectdiff {

/// Whether the name of one file or folder matches a shell pattern with `*`, `?`, `[a-z]`, `[!a]`, `[[:digit:]]` and
/// `\`. It goes by bytes, and the case of ASCII letters does not count. Windows has no `fnmatch`, which does the same.
[[nodiscard]] bool file_name_matches(std::string_view pattern, std::string_view name);

}  // namespace reflectdiff
