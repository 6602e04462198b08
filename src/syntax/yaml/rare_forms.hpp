#pragma once

#include "syntax/yaml/masks.hpp"

namespace reflectdiff::yaml {

/// Adds masks for the surrogate escapes, empty keys and unusual anchor names in a file that libyaml has refused.
/// Returns whether there are any. Few files have them, so the others are spared the search.
[[nodiscard]] bool mask_rare_forms(std::string_view body, Masks& masks);

}  // namespace reflectdiff::yaml
