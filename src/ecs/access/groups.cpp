// Ten unordered systems that write one component make 45 ambiguous pairs, but one problem with one fix. So ambiguities
// over the same components are shown together if they are linked through shared systems: a-b and b-c over `Pos` are one
// group, and d-e over `Pos` is another.
#include "ecs/access/groups.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace reflectdiff::access {
namespace {

/// Union-find over the systems that clash on one list of components.
class ConnectedSystems {
public:
    NodeId leader(NodeId system) {
        NodeId* parent = &parents_.try_emplace(system, system).first->second;
        while (*parent != system) {
            system = *parent = parents_[*parent];
            parent = &parents_[system];
        }
        return system;
    }

    void join(NodeId first, NodeId second) {
        const NodeId kept = leader(first);
        parents_[leader(second)] = kept;
    }

private:
    std::map<NodeId, NodeId> parents_;
};

/// Pairs that states keep apart have groups of their own, so that they do not swell those of real conflicts.
using SharedData = std::tuple<const Schedule*, std::vector<ComponentId>, bool>;

SharedData data_of(const Finding& finding) {
    const ComponentSet components = finding.named_components();
    return {finding.schedule,
            {components.listed().begin(), components.listed().end()},
            finding.separating_state.has_value()};
}

}  // namespace

std::vector<Group> group_findings(std::span<const Finding> findings) {
    std::map<SharedData, ConnectedSystems> connected_by_data;
    for (const Finding& finding : findings) {
        if (finding.problem == Problem::ambiguity)
            connected_by_data[data_of(finding)].join(finding.nodes[0], finding.nodes[1]);
    }
    std::vector<Group> groups;
    std::map<std::pair<const ConnectedSystems*, NodeId>, std::size_t> group_of_leader;
    for (const Finding& finding : findings) {
        std::size_t index = groups.size();
        if (finding.problem == Problem::ambiguity) {
            ConnectedSystems& sharing = connected_by_data[data_of(finding)];
            index = group_of_leader.try_emplace({&sharing, sharing.leader(finding.nodes[0])}, index).first->second;
        }
        if (index == groups.size()) groups.emplace_back();
        groups[index].findings.push_back(&finding);
        groups[index].systems.insert(groups[index].systems.end(), finding.nodes.begin(), finding.nodes.end());
    }
    for (Group& group : groups) {
        std::ranges::sort(group.systems);
        group.systems.erase(std::ranges::unique(group.systems).begin(), group.systems.end());
    }
    return groups;
}

std::vector<std::vector<NodeId>> find_chain(const Analysis& analysis, const Group& group) {
    const Schedule& schedule = *group.findings.front()->schedule;
    const Order& order = analysis.order_of(schedule);
    std::set<std::pair<NodeId, NodeId>> ambiguous;
    for (const Finding* finding : group.findings) ambiguous.emplace(finding->nodes[0], finding->nodes[1]);
    std::vector<NodeId> systems = group.systems;
    std::ranges::sort(systems, {}, [&](NodeId id) { return order.position(id); });

    std::vector<std::vector<NodeId>> chain;
    for (auto next = systems.begin(); next != systems.end(); ++next) {
        const auto crosses = [&](NodeId earlier) { return order.structure().would_cross(earlier, *next); };
        const System& system = schedule.systems[*next];
        if (!system.can_be_named() || system.is_inline || std::any_of(systems.begin(), next, crosses)) return {};
        const auto conflicts = [&](NodeId other) { return ambiguous.contains(std::minmax(other, *next)); };
        if (chain.empty() || std::ranges::any_of(chain.back(), conflicts)) chain.emplace_back();
        chain.back().push_back(*next);
    }
    return chain;
}

}  // namespace reflectdiff::access
