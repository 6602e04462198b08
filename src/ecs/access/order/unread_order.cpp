#include "ecs/access/order/unread_order.hpp"

#include <algorithm>

namespace reflectdiff::access {

UnreadOrder::UnreadOrder(const Schedule& schedule, const Order& order) : schedule_(schedule) {
    if (std::ranges::count(schedule.sets, SystemSet::Owner::unread_code, &SystemSet::owner) == 0) return;
    const ScheduleStructure& structure = order.structure();
    const std::size_t count = schedule.systems.size();
    sets_ahead_.resize(count);
    sets_behind_.resize(count);
    for (NodeId set = count; set < schedule.node_count(); ++set) {
        if (schedule.set(set).owner == SystemSet::Owner::game) continue;
        NodeSet before = structure.systems_in(set);
        NodeSet after = before;
        for (NodeId node = 0; node < schedule.node_count(); ++node) {
            if (structure.is_declared_before(node, set)) before |= structure.systems_in(node);
            if (structure.is_declared_before(set, node)) after |= structure.systems_in(node);
        }
        for (NodeId id = 0; id < count; ++id) {
            bool leads = before.contains(id);
            bool follows = after.contains(id);
            before.for_each([&](NodeId other) { leads = leads || order.precedes(id, other); });
            after.for_each([&](NodeId other) { follows = follows || order.precedes(other, id); });
            if (leads) sets_ahead_[id].push_back(set);
            if (follows) sets_behind_[id].push_back(set);
        }
    }
}

std::optional<std::pair<NodeId, NodeId>> UnreadOrder::sets_leading(NodeId earlier, NodeId later) const {
    for (const NodeId first : sets_ahead_[earlier]) {
        for (const NodeId second : sets_behind_[later]) {
            if (first == second) continue;
            if (schedule_.set(first).owner == SystemSet::Owner::unread_code) return std::pair(first, second);
            if (schedule_.set(second).owner == SystemSet::Owner::unread_code) return std::pair(second, first);
        }
    }
    return std::nullopt;
}

std::optional<std::pair<NodeId, NodeId>> UnreadOrder::sets_between(NodeId a, NodeId b) const {
    if (sets_ahead_.empty()) return std::nullopt;
    const auto sets = sets_leading(a, b);
    return sets ? sets : sets_leading(b, a);
}

}  // namespace reflectdiff::access
