#pragma once

#include <span>
#include <vector>

#include "ecs/access/check.hpp"

namespace reflectdiff::access {

/// Findings to show together: one alone, or the ambiguities that join three or more systems over the same data.
struct Group {
    std::vector<const Finding*> findings;
    std::vector<NodeId> systems;
};

/// Every finding in exactly one group, in the order of their first findings.
[[nodiscard]] std::vector<Group> group_findings(std::span<const Finding> findings);

/// A chain that orders every pair of a group and agrees with the schedule's order. The systems of one step need no
/// order among themselves. Empty if a chain would not build.
[[nodiscard]] std::vector<std::vector<NodeId>> find_chain(const Analysis& analysis, const Group& group);

}  // namespace reflectdiff::access
