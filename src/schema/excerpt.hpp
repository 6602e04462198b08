#pragma once

#include <string>

#include "schema/config.hpp"

namespace reflectdiff {

/// The definition of a type and of every type that it uses, as YAML. `type` is an expression, or the last part of a
/// Rust type path if only one type ends so.
[[nodiscard]] std::string excerpt_schema(const Config& schema, const std::string& type);

}  // namespace reflectdiff
