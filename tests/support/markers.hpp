#pragma once

#include <string>

#include "merge/merge.hpp"

namespace reflectdiff::test {

/// The text with one side of each conflict kept.
[[nodiscard]] std::string keeping(std::string_view marked, Side side);

}  // namespace reflectdiff::test
