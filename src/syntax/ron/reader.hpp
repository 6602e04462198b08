#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::ron {

/// Reads a Source's body: attributes, then one value. Throws a SyntaxFault.
[[nodiscard]] Node read(std::string_view body, Arena& arena, Folds* folds);

/// Parses a container that `read` left folded.
[[nodiscard]] Node unfold(std::string_view source, Arena& arena);

/// The name that `text` starts with, without any `r#`, and what follows that name and its trivia.
[[nodiscard]] std::string_view leading_name(std::string_view text);
[[nodiscard]] std::string_view after_name(std::string_view text);

}  // namespace reflectdiff::ron
