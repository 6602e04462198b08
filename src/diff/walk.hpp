#pragma once

#include <functional>

#include "diff/comparison.hpp"

namespace reflectdiff {

/// A Change with its surroundings, as a walk from the root meets it.
struct Visit {
    const Change& change;
    const Visit* parent;  ///< Null at the root.
    const Path& path;
    std::optional<Value> before;
    std::optional<Value> after;

    [[nodiscard]] const Value& either() const { return before ? *before : *after; }
};

/// Visits the root, which must exist.
void visit_root(const Comparison& comparison, const std::function<void(const Visit&)>& visit);

/// Visits the children of a `descend` that `wanted` accepts, or all. The parts of a renumbering are left out.
void visit_children(const Visit& parent, const std::function<void(const Visit&)>& visit,
                    const std::function<bool(const Change&)>& wanted = {});

/// Visits every change that is no `descend`.
void visit_leaves(const Comparison& comparison, const std::function<void(const Visit&)>& visit);

}  // namespace reflectdiff
