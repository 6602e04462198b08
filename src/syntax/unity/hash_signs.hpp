#pragma once

#include <string_view>
#include <vector>

namespace reflectdiff::unity {

/// The `#` signs that YAML would take for comments, and that are text to Unity, as in `m_Name: Door #1`.
///
/// Unity writes no comments, but people add them. So a `#` is left as one where it cannot be a part of a scalar: on a
/// line of its own, after brackets or quotes, and after a key whose value is the block below.
[[nodiscard]] std::vector<const char*> find_hash_signs_in_text(std::string_view body);

}  // namespace reflectdiff::unity
