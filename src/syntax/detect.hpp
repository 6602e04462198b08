#pragma once

#include <optional>
#include <string_view>

#include "syntax/node.hpp"

namespace reflectdiff {

[[nodiscard]] std::optional<Syntax> syntax_of_extension(std::string_view file_name);

/// Both read a Source's body and throw a SyntaxFault.
[[nodiscard]] Node read_as(Syntax syntax, std::string_view body, Arena& arena, bool fold);
[[nodiscard]] Node read_any_syntax(std::string_view body, std::string_view file_name, Arena& arena, bool fold);

}  // namespace reflectdiff
