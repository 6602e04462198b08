#pragma once

#include <functional>

#include "ecs/access/finding.hpp"
#include "ecs/access/order/graph.hpp"

namespace reflectdiff::access {

/// A schedule's sets and orderings as they were declared, checked in the engine's own sequence of steps.
class ScheduleStructure {
public:
    using LinkTest = std::function<bool(Link::Kind)>;

    ScheduleStructure(const Schedule& schedule, std::vector<Diagnostic>& warnings);

    /// The errors of the first step that fails, since the later ones rely on it. With errors, nothing else is valid.
    [[nodiscard]] const std::vector<Finding>& errors() const { return errors_; }

    /// A system itself, or all that are in a set at any depth.
    [[nodiscard]] const NodeSet& systems_in(NodeId node) const { return systems_in_[node]; }
    /// The sets that a system or set is in, at any depth.
    [[nodiscard]] const NodeSet& sets_around(NodeId node) const { return sets_around_[node]; }

    /// Whether a path of orderings leads from one node to the other, with no step into or out of a set.
    [[nodiscard]] bool is_declared_before(NodeId earlier, NodeId later) const {
        return runs_before_[earlier].contains(later);
    }

    /// The orderings of the wanted kinds as edges between systems. An empty set passes order through.
    [[nodiscard]] Graph flatten(const LinkTest& is_wanted) const;
    /// The errors for the cycles of a flattened graph.
    [[nodiscard]] std::vector<Finding> cycles_in(const Graph& flat) const;

    /// Whether ordering two unordered systems would order an empty set against a set that it is in.
    [[nodiscard]] bool would_cross(NodeId earlier, NodeId later) const;

private:
    [[nodiscard]] NodeLess by_name() const;
    [[nodiscard]] Graph graph_of(const LinkTest& is_wanted) const;
    /// Adds the declarations along a path to `finding`.
    void trace(Finding& finding, const NodeList& path, const LinkTest& is_wanted) const;
    [[nodiscard]] std::vector<const Link*> orderings_between(NodeId earlier, NodeId later) const;

    void close_acyclic(const Graph& graph, Problem problem, NodeList& sequence, Graph& closure);
    void warn_of_implied_memberships(const Graph& membership, std::vector<Diagnostic>& warnings) const;
    void find_cross_dependencies(const Graph& membership, const Graph& order);
    void find_shared_systems(const Graph& membership, const Graph& order);
    void find_repeated_systems();

    const Schedule* schedule_;
    std::vector<Finding> errors_;
    Graph sets_around_;
    Graph runs_before_;
    NodeList order_sequence_;
    std::vector<NodeSet> systems_in_;
    NodeSet empty_sets_;
};

}  // namespace reflectdiff::access
