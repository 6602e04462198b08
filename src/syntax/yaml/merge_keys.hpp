#pragma once

#include "syntax/node.hpp"

namespace reflectdiff::yaml {

[[nodiscard]] inline bool is_merge_key(const Node& key) {
    return key.source() == "<<";
}

/// If `map` has a `<<` entry, returns it with its own entries first and then the inherited ones, and records in
/// `decoration` how it was written. Throws a SyntaxFault if what it merges is no map.
[[nodiscard]] Node resolve_merge_keys(const Node& map, Decoration& decoration, Arena& arena);

}  // namespace reflectdiff::yaml
