#pragma once

#include "merge/descent.hpp"

namespace reflectdiff {

/// Pairs the elements of two lists that have neither a key nor a fixed shape.
[[nodiscard]] Descent pair_list_without_key(const Value& base, const Value& side);

}  // namespace reflectdiff
