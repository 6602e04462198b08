#pragma once

#include "syntax/edit/overwrite.hpp"

/// In YAML a new value cannot simply take the bytes of the old one. Where it starts depends on what it is:
///
///     loot: &drop none  # rare        loot: &drop  # rare
///                               ->      - gold
///                                       - gem
///
/// The list has to go below its key, while the anchor and the comment stay on the key's line.
namespace reflectdiff::yaml {

void overwrite_value(const Overwrite& change, TextEditList& edits);

/// For a value that has no anchor.
void insert_anchor(const Node& node, const EntryPosition& position, std::string_view name, TextEditList& edits);

}  // namespace reflectdiff::yaml
