#pragma once

#include "report/outline/phrases.hpp"

namespace reflectdiff {

/// An outline's entries as the lines of a text report. Unless `every_path`, a line with a title leaves its path out
/// where the heading above it has one that can be pasted.
[[nodiscard]] std::string print_lines(const Entries& entries, Palette palette, bool every_path = false);

}  // namespace reflectdiff
