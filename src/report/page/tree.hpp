#pragma once

#include "report/outline/outline.hpp"

namespace reflectdiff {

struct PageTree {
    std::string html;
    std::size_t open_lines = 0;  ///< How many of its lines show at first.
};

/// An outline as nested `<details>`, with a row for each change. It is plain markup, so it can be read and folded with
/// scripts off.
[[nodiscard]] PageTree page_tree(std::span<const OutlineEntry> entries);

}  // namespace reflectdiff
