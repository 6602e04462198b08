#pragma once

#include "report/outline/phrases.hpp"

namespace reflectdiff {

/// The entry for two strings that one line could not contrast in full, with every line that differs. Nothing for short
/// strings, or for data such as base64, which has neither lines nor words.
[[nodiscard]] std::optional<OutlineEntry> compare_by_line(const Node& before, const Node& after);

}  // namespace reflectdiff
