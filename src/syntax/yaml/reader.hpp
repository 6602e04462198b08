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

/// The node for the alias `source`, whose anchor is on `target`.
[[nodiscard]] Node alias_of(const Node& target, std::string_view source, Arena& arena);

/// As make_root, for documents that are in `arena` already. But a file of objects is a stream even if it has only one.
[[nodiscard]] Node root_of_documents(DialectId id, std::string_view body, std::span<const Node> documents, Arena& arena);

}  // namespace reflectdiff::yaml
