#include "ecs/access/order/structure.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

namespace reflectdiff::access {
namespace {

/// The graphs take up to a bit for each pair of nodes: 50 MB each at this size.
constexpr std::size_t node_limit = 20'000;

bool is_membership_kind(Link::Kind kind) {
    return kind == Link::Kind::in_set;
}

bool is_ordering_kind(Link::Kind kind) {
    return Link{.kind = kind}.is_ordering();
}

}  // namespace

ScheduleStructure::ScheduleStructure(const Schedule& schedule, std::vector<Diagnostic>& warnings)
    : schedule_(&schedule) {
    if (schedule.node_count() > node_limit) {
        throw schedule.node(node_limit)
            .site.error(fmt::format("the schedule size limit is reached: one schedule may have {} systems and sets",
                                    with_commas(node_limit)));
    }
    const Graph membership = graph_of(is_membership_kind);
    NodeList inside_out;
    close_acyclic(membership, Problem::membership_cycle, inside_out, sets_around_);
    if (!errors_.empty()) return;
    warn_of_implied_memberships(membership, warnings);

    systems_in_.resize(schedule.node_count());
    for (const NodeId node : inside_out) {
        if (schedule.is_system(node)) systems_in_[node].insert(node);
        if (systems_in_[node].count() == 0) empty_sets_.insert(node);
        membership[node].for_each([&](NodeId set) { systems_in_[set] |= systems_in_[node]; });
    }

    const Graph order = graph_of(is_ordering_kind);
    close_acyclic(order, Problem::order_cycle, order_sequence_, runs_before_);
    if (errors_.empty()) find_cross_dependencies(membership, order);
    if (errors_.empty()) find_shared_systems(membership, order);
    if (errors_.empty()) find_repeated_systems();
}

// Ties go by name, so that an error reads the same however the manifest is arranged.
NodeLess ScheduleStructure::by_name() const {
    return [this](NodeId a, NodeId b) {
        return std::tie(schedule_->node(a).name, a) < std::tie(schedule_->node(b).name, b);
    };
}

Graph ScheduleStructure::graph_of(const LinkTest& is_wanted) const {
    Graph graph = empty_graph(schedule_->node_count());
    for (const Link& link : schedule_->links) {
        if (is_wanted(link.kind)) graph[link.from].insert(link.to);
    }
    return graph;
}

void ScheduleStructure::trace(Finding& finding, const NodeList& path, const LinkTest& is_wanted) const {
    for (std::size_t step = 1; step < path.size(); ++step) {
        finding.links.push_back(&*std::ranges::find_if(schedule_->links, [&](const Link& link) {
            return link.from == path[step - 1] && link.to == path[step] && is_wanted(link.kind);
        }));
    }
}

void ScheduleStructure::close_acyclic(const Graph& graph, Problem problem, NodeList& sequence, Graph& closure) {
    if (auto sorted = sort_topologically(graph)) {
        sequence = std::move(*sorted);
        closure = transitive_closure(graph, sequence);
        return;
    }
    for (const NodeList& cycle : find_cycles(graph, by_name())) {
        errors_.push_back({.problem = problem, .schedule = schedule_, .nodes = {cycle.begin(), cycle.end() - 1}});
        trace(errors_.back(), cycle, problem == Problem::order_cycle ? is_ordering_kind : is_membership_kind);
    }
}

void ScheduleStructure::warn_of_implied_memberships(const Graph& membership, std::vector<Diagnostic>& warnings) const {
    for (const Link& link : schedule_->links) {
        if (link.kind != Link::Kind::in_set) continue;
        std::optional<NodeId> through;
        membership[link.from].for_each([&](NodeId set) {
            if (sets_around_[set].contains(link.to)) through = set;
        });
        if (!through) continue;
        warnings.push_back(
            link.site.warning(fmt::format("'{}' is in '{}' already, through '{}'", schedule_->node(link.from).name,
                                          schedule_->node(link.to).name, schedule_->node(*through).name)));
    }
}

void ScheduleStructure::find_cross_dependencies(const Graph& membership, const Graph& order) {
    for (NodeId member = 0; member < schedule_->node_count(); ++member) {
        sets_around_[member].for_each([&](NodeId set) {
            const bool member_first = runs_before_[member].contains(set);
            if (!member_first && !runs_before_[set].contains(member)) return;
            Finding& error = errors_.emplace_back(Finding{Problem::cross_dependency, schedule_, {member, set}});
            trace(error, shortest_path(order, member_first ? member : set, member_first ? set : member, by_name()),
                  is_ordering_kind);
            trace(error, shortest_path(membership, member, set, by_name()), is_membership_kind);
        });
    }
}

void ScheduleStructure::find_shared_systems(const Graph& membership, const Graph& order) {
    for (NodeId system = 0; system < schedule_->systems.size(); ++system) {
        std::optional<std::pair<NodeId, NodeId>> sets;
        sets_around_[system].for_each([&](NodeId earlier) {
            if (const auto later = runs_before_[earlier].first_shared(sets_around_[system])) sets = {earlier, *later};
        });
        if (!sets) continue;
        Finding& error =
            errors_.emplace_back(Finding{Problem::shared_system, schedule_, {system, sets->first, sets->second}});
        trace(error, shortest_path(order, sets->first, sets->second, by_name()), is_ordering_kind);
        for (const NodeId set : {sets->first, sets->second})
            trace(error, shortest_path(membership, system, set, by_name()), is_membership_kind);
    }
}

void ScheduleStructure::find_repeated_systems() {
    std::set<NodeId> reported;
    for (const Link& link : schedule_->links) {
        for (const NodeId node : {link.from, link.to}) {
            const bool is_function = !schedule_->is_system(node) && schedule_->set(node).is_function;
            if (link.kind == Link::Kind::in_set || !is_function || systems_in_[node].count() < 2) continue;
            if (!reported.insert(node).second) continue;
            errors_.push_back(
                {.problem = Problem::repeated_system, .schedule = schedule_, .nodes = {node}, .links = {&link}});
            for (const Link& instance : schedule_->links) {
                if (instance.kind == Link::Kind::in_set && instance.to == node)
                    errors_.back().links.push_back(&instance);
            }
        }
    }
}

Graph ScheduleStructure::flatten(const LinkTest& is_wanted) const {
    const Graph order = graph_of([&](Link::Kind kind) { return is_ordering_kind(kind) && is_wanted(kind); });
    std::vector<NodeSet> followers(order.size());
    Graph flat = empty_graph(schedule_->systems.size());
    for (const NodeId node : std::views::reverse(order_sequence_)) {
        order[node].for_each(
            [&](NodeId next) { followers[node] |= empty_sets_.contains(next) ? followers[next] : systems_in_[next]; });
        systems_in_[node].for_each([&](NodeId system) { flat[system] |= followers[node]; });
    }
    return flat;
}

/// The declarations behind one flattened edge: an ordering, or several that meet at empty sets.
std::vector<const Link*> ScheduleStructure::orderings_between(NodeId earlier, NodeId later) const {
    std::vector<std::vector<const Link*>> routes{{}};
    NodeSet unseen = empty_sets_;
    for (std::size_t next = 0; next < routes.size(); ++next) {
        for (const Link& link : schedule_->links) {
            const bool continues =
                next == 0 ? systems_in_[link.from].contains(earlier) : link.from == routes[next].back()->to;
            if (!link.is_ordering() || !continues) continue;
            std::vector<const Link*> route = routes[next];
            route.push_back(&link);
            if (systems_in_[link.to].contains(later)) return route;
            if (!unseen.contains(link.to)) continue;
            unseen.erase(link.to);
            routes.push_back(std::move(route));
        }
    }
    return {};
}

std::vector<Finding> ScheduleStructure::cycles_in(const Graph& flat) const {
    std::vector<Finding> errors;
    for (const NodeList& cycle : find_cycles(flat, by_name())) {
        Finding& error =
            errors.emplace_back(Finding{Problem::order_cycle, schedule_, {cycle.begin(), cycle.end() - 1}});
        for (std::size_t step = 1; step < cycle.size(); ++step) {
            const std::vector<const Link*> route = orderings_between(cycle[step - 1], cycle[step]);
            error.links.insert(error.links.end(), route.begin(), route.end());
        }
    }
    return errors;
}

bool ScheduleStructure::would_cross(NodeId earlier, NodeId later) const {
    const auto joined = [&](NodeId from, NodeId to) {
        return runs_before_[from].contains(earlier) && runs_before_[later].contains(to);
    };
    bool crosses = false;
    empty_sets_.for_each([&](NodeId empty) {
        sets_around_[empty].for_each(
            [&](NodeId set) { crosses = crosses || joined(empty, set) || joined(set, empty); });
    });
    return crosses;
}

}  // namespace reflectdiff::access
