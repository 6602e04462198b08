#pragma once

#include <algorithm>
#include <cstdint>

#include "syntax/node.hpp"

namespace reflectdiff {

/// How large a value is with its aliases expanded, in the terms of base/limits.hpp.
struct Extent {
    std::uint64_t nodes = 1;
    std::size_t height = 0;  ///< Containers inside one another; 0 for a scalar.
};

/// Linear time. It leaves the node folded.
[[nodiscard]] inline Extent extent_of(const Node& node) {
    Extent extent{.height = node.is_container() ? 1U : 0U};
    const ScopedUnfold open(node);
    for (const Node& child : open->children()) {
        const Extent inner = extent_of(child);
        extent = {extent.nodes + inner.nodes, std::max(extent.height, inner.height + 1)};
    }
    return extent;
}

}  // namespace reflectdiff
