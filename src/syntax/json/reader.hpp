#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::json {

/// Reads a Source's body: JSON with comments, trailing commas, NaN and Infinity, or one such value to a line.
/// Throws a SyntaxFault.
[[nodiscard]] Node read(std::string_view body, Arena& arena, Folds* folds);

/// Parses a container that `read` left folded.
[[nodiscard]] Node unfold(std::string_view source, Arena& arena);

}  // namespace reflectdiff::json
