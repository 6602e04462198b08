#pragma once

#include <string_view>

namespace reflectdiff::platform {

/// Whether the name of one file or folder matches a shell pattern with `*`, `?` and `[a-z]`. Letter case does not
/// count.
[[nodiscard]] bool file_name_matches(std::string_view pattern, std::string_view name);

}  // namespace reflectdiff::platform
