#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reflectdiff {

/// Merges three texts line by line, as git does. Nothing if the sides changed the same or neighbouring lines
/// differently.
[[nodiscard]] std::optional<std::string> merge_lines(std::string_view base, std::string_view ours,
                                                     std::string_view theirs);

}  // namespace reflectdiff
