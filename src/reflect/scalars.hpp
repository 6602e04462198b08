#pragma once

#include "reflect/value.hpp"

namespace reflectdiff {

/// The number that a tolerance applies to. Where scalars are text, that includes a spelling such as `1.50`.
[[nodiscard]] std::optional<std::string> decimal_in(const Node& node);

/// What a scalar is under its type. In YAML the type decides: `007` is 7 in a `u8`, and `1.0` is text in a `String`.
[[nodiscard]] Shape shape_of(const Value& value);

/// Whether two scalars of one shape are equal: at the width of a float type, and within any tolerance.
[[nodiscard]] bool same_scalar(const Value& a, const Value& b);

/// Equal scalars have equal hashes. Under a tolerance that leaves only one hash for all numbers.
[[nodiscard]] Hash hash_scalar(const Value& value);

}  // namespace reflectdiff
