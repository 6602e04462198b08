#pragma once

#include "syntax/node.hpp"
#include "syntax/yaml/dialect.hpp"

namespace reflectdiff::yaml {

struct ReadOptions {
    const YamlDialect& dialect;  ///< The one that the nodes belong to.
    Masks masks{};
    /// Read the file as it is written: an alias is the string `*name`, and `<<` is a key like any other.
    bool keeps_aliases = false;
};

/// Reads a Source's body. Aliases share their anchor's children, and `<<` is resolved. Throws a SyntaxFault.
[[nodiscard]] Node read(std::string_view body, Arena& arena, ReadOptions options = {dialect});

}  // namespace reflectdiff::yaml
