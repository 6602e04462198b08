#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::yaml {

/// Reads a Source's body. Aliases share their anchor's children, and `<<` is resolved. Throws a SyntaxFault.
[[nodiscard]] Node read(std::string_view body, Arena& arena);

inline constexpr std::string_view alias_tag = "*";

/// Reads a body as it is written: an alias is the string `*name` with the `alias_tag`, and `<<` is a key like any
/// other.
[[nodiscard]] Node read_keeping_aliases(std::string_view body, Arena& arena);

}  // namespace reflectdiff::yaml
