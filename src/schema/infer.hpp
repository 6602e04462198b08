#pragma once

#include <span>
#include <string>

#include "syntax/document.hpp"

namespace reflectdiff {

/// A schema, as YAML, that all of the samples fit. All the values at one place are looked at together and get the
/// narrowest type that holds them: where `target` is `7` in one unit and `null` in another, it is an optional number.
///
/// It opens every container, so it takes about 40 bytes for each value.
[[nodiscard]] std::string infer_schema(std::span<const Document> samples);

}  // namespace reflectdiff
