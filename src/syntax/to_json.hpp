#pragma once

#include <string>

#include "syntax/node.hpp"

namespace reflectdiff {

class JsonWriter;

/// Whether plain JSON carries the whole value: no tags, names or RON brackets, no NaN, and only strings as keys.
[[nodiscard]] bool fits_json(const Node& node);

/// Any value as strict JSON with no blank space; numbers keep their digits. What JSON lacks is written as serde would:
/// `Some(5)` and `(5)` as `5`, `Hit(dmg: 3)` as `{"Hit":{"dmg":3}}`. Tags are left out, and NaN becomes `"NaN"`.
void write_json(JsonWriter& json, const Node& node);
[[nodiscard]] std::string to_json(const Node& node);

/// The same with keys sorted and numbers in canonical form, so that equal values give equal text.
[[nodiscard]] std::string canonical_json(const Node& node);

}  // namespace reflectdiff
