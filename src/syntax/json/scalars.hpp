#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::json {

/// Decodes the escape whose backslash is at `at`, appending to `out` unless that is null. Returns its end, or null if
/// it is not valid, as half of a surrogate pair is not.
[[nodiscard]] const char* read_escape(const char* at, std::string* out);

[[nodiscard]] SyntaxFault half_a_pair(const char* escape);

/// The node for a whole token: a string, number, `true`, `false` or `null`. Only a string with escapes is copied.
[[nodiscard]] Node scalar_node(std::string_view token, Arena& arena);

}  // namespace reflectdiff::json
