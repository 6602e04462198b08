#pragma once

#include <string>

#include "diff/comparison.hpp"

namespace reflectdiff {

/// One page that needs no other file: the changes as a tree that folds, old beside new, with a search box.
[[nodiscard]] std::string html_report(const Comparison& comparison);

}  // namespace reflectdiff
