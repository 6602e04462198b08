#pragma once

#include "reflect/value.hpp"

namespace reflectdiff {

/// The way from the root to a value, kept on the stack of a recursive walk. It becomes a Path only if one is needed.
struct LazyPath {
    const LazyPath* above = nullptr;
    const Value* container = nullptr;  ///< Null at the root.
    std::size_t index = 0;

    [[nodiscard]] LazyPath into(const Value& value, std::size_t entry) const { return {this, &value, entry}; }

    [[nodiscard]] Path path() const {
        if (!container) return {};
        Path steps = above->path();
        const auto& key = container->get(&Attributes::key);
        steps.push_back(
            Steps(container->node(), key && !is_wrapper(container->node()) ? &*key : nullptr, false)(index));
        return steps;
    }

    [[nodiscard]] std::vector<std::size_t> indices() const {
        if (!container) return {};
        std::vector<std::size_t> way = above->indices();
        way.push_back(index);
        return way;
    }
};

}  // namespace reflectdiff
