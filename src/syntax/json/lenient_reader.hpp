#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::json {

/// Reads all that `read` does, and JSON5, and strings with raw line breaks, tabs or half of a surrogate pair:
///
///     {name: 'axe', mask: 0xFF, weight: +.5, about: "line one
///     line two", nick: "Ab\ud83d"}
///
/// The nodes belong to the lenient dialect. Throws a SyntaxFault.
[[nodiscard]] Node read_leniently(std::string_view text, Arena& arena, bool fold);

}  // namespace reflectdiff::json
