#pragma once

#include "report/outline/outline.hpp"

/// The old and the new side of a row of the page.
namespace reflectdiff {

/// A value with one entry to a line, where it is too long for one. Those line feeds are its only control characters.
[[nodiscard]] std::string value_on_lines(const Node& node);

[[nodiscard]] std::string phrases_html(std::span<const Phrase> phrases);

/// `<del>OLD</del><ins>NEW</ins>`, or one wide cell for a change that is told in words. The entry's values must be
/// spelled by `value_on_lines`.
[[nodiscard]] std::string value_cells(const OutlineEntry& entry);

}  // namespace reflectdiff
