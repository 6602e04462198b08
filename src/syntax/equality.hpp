#pragma once

#include "base/hash.hpp"
#include "syntax/node.hpp"

/// Equality with no schema, as patches use it. diff/ builds the typed kind on the same pieces.
namespace reflectdiff {

/// Whether the two are the same kind of value: their shapes agree and, within one syntax, so does their markup.
[[nodiscard]] bool same_kind(const Node& a, const Node& b);

/// Whether two keys of one name are also of one kind: `1` and `"1"` differ within YAML, but not against JSON.
[[nodiscard]] bool same_key(const Node& a, const Node& b);

[[nodiscard]] bool same_value(const Node& a, const Node& b);

/// Equal values have equal hashes, whatever their syntax, unless they are equal only as text (see
/// DialectTraits::scalars_are_text). Patches store these.
[[nodiscard]] Hash hash_value(const Node& node);
[[nodiscard]] Hash hash_scalar(Shape shape, std::string_view text);

}  // namespace reflectdiff
