#pragma once

#include "reflect/value.hpp"

/// Against another syntax a RON value counts as the JSON that serde would write. The text alone does not always say
/// what that is: `(7)` may be `7` or `[7]`, and `Hit(dmg: 3)` a struct or a variant. The schema decides; failing that,
/// the value at the same place in the other file (the `guide`); failing that, an Error asks for a schema.
namespace reflectdiff {

[[nodiscard]] Document ron_to_json(const Document& ron, const Reflector& reflector, const Node& guide);

/// The other way, for JSON or YAML: what a patch of a RON file needs.
[[nodiscard]] Document json_to_ron(const Document& json, const Reflector& reflector, const Node& guide);

/// `document` as values that can be compared with those of `model`: transcribed if just one of the two has type names,
/// and neither is empty.
[[nodiscard]] Document in_data_model_of(const Document& document, const Document& model, const Reflector& reflector);

/// The same for one value of `document` that is to be written into a file in `dialect`. `type` is what it is to be
/// there, and `guide` a value that is like it; either may be null. Nothing if it can be written as it is.
[[nodiscard]] std::optional<Document> value_in_data_model(const Document& document, const Value& value,
                                                          const Dialect& dialect, const TypeRegistry& types,
                                                          const Type* type, const Node* guide);

/// `in_data_model_of`, but only ever towards JSON, which is the direction that needs a schema less often.
[[nodiscard]] Document without_type_names(const Document& document, const Document& model, const Reflector& reflector);

}  // namespace reflectdiff
