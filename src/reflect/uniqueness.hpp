#pragma once

#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

/// What an element has in the fields of one of its list's `unique` rules, as text for a message, such as
/// `name "http"`. No two elements may have the same. A rule from which the element is exempt gives none.
[[nodiscard]] std::vector<std::string> unique_values_of(const Value& list, std::size_t index);

}  // namespace reflectdiff
