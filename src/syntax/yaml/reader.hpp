#pragma once

#include "syntax/node.hpp"
#include "syntax/yaml/object_header.hpp"

namespace reflectdiff::yaml {

struct ReadOptions {
    DialectId dialect = Syntax::yaml;  ///< The one that the nodes belong to.
    std::span<const ObjectHeader> object_headers{};
    /// Read the file as it is written: an alias is the string `*name`, and `<<` is a key like any other.
    bool keeps_aliases = false;
};

/// Reads a Source's body. Aliases share their anchor's children, and `<<` is resolved. Throws a SyntaxFault.
[[nodiscard]] Node read(std::string_view body, Arena& arena, const ReadOptions& options = {});

}  // namespace reflectdiff::yaml
