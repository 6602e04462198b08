#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::yaml {

/// Reads a Source's body. Aliases share their anchor's children, and `<<` is resolved. Throws a SyntaxFault.
[[nodiscard]] Node read(std::string_view body, Arena& arena);

}  // namespace reflectdiff::yaml
