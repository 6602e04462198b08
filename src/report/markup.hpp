#pragma once

#include <string>
#include <string_view>

namespace reflectdiff {

/// `text` made safe for an HTML or XML element or quoted attribute. Control characters become visible escapes.
[[nodiscard]] std::string escape_markup(std::string_view text);

}  // namespace reflectdiff
