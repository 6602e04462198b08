#pragma once

#include <optional>

#include "ecs/access/order/order.hpp"

namespace reflectdiff::access {

/// Tells when two systems may be ordered by code that was not read.
///
///     aim.before(PhysicsSet::Step),  follow.after(PhysicsSet::Sync)
///
/// Nothing that rcheck sees orders `aim` and `follow`. But the physics plugin probably puts Step before Sync, so to
/// report the pair would be a guess.
class UnreadOrder {
public:
    UnreadOrder(const Schedule& schedule, const Order& order);

    /// Two sets whose unknown order would put one of the systems before the other. The first is of unread code.
    [[nodiscard]] std::optional<std::pair<NodeId, NodeId>> sets_between(NodeId a, NodeId b) const;

private:
    [[nodiscard]] std::optional<std::pair<NodeId, NodeId>> sets_leading(NodeId earlier, NodeId later) const;

    const Schedule& schedule_;
    /// For each system, the sets of other owners that it is in or before, and those that it is in or after.
    std::vector<NodeList> sets_ahead_;
    std::vector<NodeList> sets_behind_;
};

}  // namespace reflectdiff::access
