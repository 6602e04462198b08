#pragma once

#include <span>
#include <string>

#include "syntax/document.hpp"

namespace reflectdiff {

/// A schema, as YAML, that all of the samples fit. It opens every container, so it takes about 40 bytes for each value.
[[nodiscard]] std::string infer_schema(std::span<const Document> samples);

}  // namespace reflectdiff
