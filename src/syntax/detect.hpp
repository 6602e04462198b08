#pragma once

#include <string_view>

#include "syntax/node.hpp"

namespace reflectdiff {

/// Both read a Source's body and throw a SyntaxFault.
[[nodiscard]] Node read_as(Syntax syntax, std::string_view body, Arena& arena, Folds* folds);
[[nodiscard]] Node read_any_syntax(std::string_view body, std::string_view file_name, Arena& arena, Folds* folds);

}  // namespace reflectdiff
