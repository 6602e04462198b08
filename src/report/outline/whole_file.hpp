#pragma once

#include "report/outline/phrases.hpp"

namespace reflectdiff {

/// Every value of a file that came or went as a whole, under its entities.
[[nodiscard]] Entries list_every_value(const Value& root, Mark mark, const OutlineOptions& options);

}  // namespace reflectdiff
