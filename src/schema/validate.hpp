#pragma once

#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

/// Every place where the document does not fit the schema's types, in the order of the text, up to `most` of them.
/// If the schema is enforced, a key of a TypeMap that names no known type is a warning, given once for each name.
[[nodiscard]] std::vector<Diagnostic> validate(const Document& document, const Reflector& reflector, std::size_t most);

/// Why a value that is yet to be written would not fit `type`, or a key would not fit a struct or map. The mismatch has
/// no place, and its path starts at the value.
[[nodiscard]] std::optional<Diagnostic> first_mismatch(const Node& node, const Type& type, const Reflector& reflector);
[[nodiscard]] std::optional<Diagnostic> key_mismatch(const Node& key, const Type& map, const Reflector& reflector);

/// If the schema is enforced, throws an Error with the first few mismatches.
void enforce(const Document& document, const Reflector& reflector);

/// The refusal of a schema that has neither a root type nor rules.
[[nodiscard]] Error missing_root(const Reflector& reflector);

/// A warning for each key that a map repeats. In a large JSON or RON file, the small containers that are still folded
/// are passed over unless `thorough`; no change was found in them.
[[nodiscard]] std::vector<Diagnostic> find_repeated_keys(const Document& document, bool thorough = false);

}  // namespace reflectdiff
