#pragma once

#include "api/reflect/handles.hpp"
#include "diff/comparison.hpp"

namespace reflectdiff::reflect {

/// The change of the root. The comparison must have its runs of numbers apart.
[[nodiscard]] Change changes_of(std::shared_ptr<const Comparison> comparison);

}  // namespace reflectdiff::reflect
