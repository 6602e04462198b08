#include "ecs/access/order/order.hpp"

#include <algorithm>
#include <map>

namespace reflectdiff::access {
namespace {

/// Bevy's automatic sync points. A system's level is the number of times that commands must have been applied before
/// it runs, and all edges into one level pass through one shared sync point. So with a -> b and c -> d, where a and c
/// queue commands, a also comes to precede d. That removes ambiguities, which is why it is modelled.
class SyncPoints {
public:
    SyncPoints(const Schedule& schedule, const ScheduleStructure& structure, const Graph& flat,
               const NodeList& sequence)
        : systems_(schedule.systems), level_(systems_.size()), gate_(systems_.size(), no_gate) {
        find_levels(schedule, structure, flat, sequence);
        for (NodeId id = 0; id < systems_.size(); ++id) {
            if (level_[id] == 0 || systems_[id].is_sync_point) continue;
            if (!sync_of_level_.contains(level_[id]) && follows_lower_level(id, flat))
                sync_of_level_[level_[id]] = step_count_++;
            if (sync_of_level_.contains(level_[id])) gate_[id] = sync_of_level_.at(level_[id]);
        }
    }

    /// Sends the edges of `flat` that change level through their sync points, and keeps those others that are in
    /// `kept`.
    [[nodiscard]] Graph reroute(const Graph& flat, const Graph& kept) const {
        Graph result = empty_graph(step_count_);
        for (NodeId id = 0; id < flat.size(); ++id) {
            flat[id].for_each([&](NodeId next) {
                if (const std::size_t gate = gate_[next]; gate != no_gate && level_[id] != level_[next]) {
                    result[id].insert(gate);
                    result[gate].insert(next);
                } else if (kept[id].contains(next)) {
                    result[id].insert(next);
                }
            });
        }
        return result;
    }

private:
    static constexpr std::size_t no_gate = SIZE_MAX;

    void find_levels(const Schedule& schedule, const ScheduleStructure& structure, const Graph& flat,
                     const NodeList& sequence) {
        NodeSet always_syncs;
        for (NodeId id = 0; id < systems_.size(); ++id) {
            bool is_conditional = systems_[id].is_conditional;
            structure.sets_around(id).for_each([&](NodeId set) { is_conditional |= schedule.set(set).is_conditional; });
            if (systems_[id].is_sync_point && !is_conditional) always_syncs.insert(id);
        }
        const Graph ignoring =
            structure.flatten([](Link::Kind kind) { return kind == Link::Kind::before_ignoring_deferred; });
        NodeSet has_postponed_sync;
        for (const NodeId id : sequence) {
            if (always_syncs.contains(id)) offer(id);
            const bool needs_sync =
                !always_syncs.contains(id) && (systems_[id].is_deferred || has_postponed_sync.contains(id));
            flat[id].for_each([&, level = level_[id]](NodeId next) {
                const bool postpones = needs_sync && ignoring[id].contains(next) && !systems_[next].is_exclusive;
                if (postpones) has_postponed_sync.insert(next);
                const bool raises_level = (needs_sync && !postpones) || always_syncs.contains(next);
                level_[next] = std::max(level_[next], level + (raises_level ? 1 : 0));
            });
        }
    }

    /// Of several explicit sync points on a level the engine takes any one; going by name keeps verdicts stable.
    void offer(NodeId explicit_sync) {
        std::size_t& chosen = sync_of_level_.try_emplace(level_[explicit_sync], explicit_sync).first->second;
        if (systems_[explicit_sync].name < systems_[chosen].name) chosen = explicit_sync;
    }

    [[nodiscard]] bool follows_lower_level(NodeId id, const Graph& flat) const {
        for (NodeId earlier = 0; earlier < flat.size(); ++earlier) {
            if (level_[earlier] != level_[id] && flat[earlier].contains(id)) return true;
        }
        return false;
    }

    const std::vector<System>& systems_;
    std::vector<std::size_t> level_;
    /// The sync point through which edges from lower levels reach each system.
    std::vector<std::size_t> gate_;
    std::map<std::size_t, std::size_t> sync_of_level_;
    std::size_t step_count_ = systems_.size();
};

}  // namespace

Order::Order(const Schedule& schedule, std::vector<Diagnostic>& warnings)
    : structure_(schedule, warnings), errors_(structure_.errors()) {
    if (!errors_.empty()) return;
    Graph flat = structure_.flatten([](Link::Kind) { return true; });
    const std::optional<NodeList> sorted = sort_topologically(flat);
    if (!sorted) {
        errors_ = structure_.cycles_in(flat);
        return;
    }
    sequence_ = *sorted;
    const bool has_weak_links = std::ranges::count(schedule.links, Link::Kind::weakly_before, &Link::kind) > 0;
    if (has_weak_links) firm_ = structure_.flatten([](Link::Kind kind) { return kind != Link::Kind::weakly_before; });
    if (schedule.has_automatic_sync_points) {
        const SyncPoints sync_points(schedule, structure_, flat, sequence_);
        if (has_weak_links) firm_ = sync_points.reroute(flat, firm_);
        flat = sync_points.reroute(flat, flat);
        sequence_ = sort_topologically(flat).value();
    }
    closure_ = transitive_closure(flat, sequence_);
    if (!has_weak_links) firm_ = std::move(flat);
    position_.resize(sequence_.size());
    for (std::size_t index = 0; index < sequence_.size(); ++index) position_[sequence_[index]] = index;
}

}  // namespace reflectdiff::access
