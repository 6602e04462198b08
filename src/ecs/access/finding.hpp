#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "ecs/access/conflict_detector.hpp"
#include "ecs/access/manifest/manifest.hpp"

namespace reflectdiff::access {

enum class Problem {
    query_conflict,
    resource_conflict,
    world_conflict,
    aliased_terms,
    mixed_exclusive,
    ambiguity,
    membership_cycle,
    order_cycle,
    cross_dependency,
    shared_system,
    repeated_system,
    contradictory_invariants,
    broken_invariant,
};

/// How reports and baselines name a problem.
struct ProblemNames {
    std::string_view kind;
    std::string_view rule;
    std::string_view summary;
};

inline constexpr std::array<ProblemNames, 13> problem_names{{
    {"param_conflict", "B0001", "A query conflicts with an earlier parameter of its system"},
    {"param_conflict", "B0002", "A resource parameter conflicts with an earlier parameter of its system"},
    {"param_conflict", "world-conflict", "A world parameter conflicts with an earlier parameter of its system"},
    {"param_conflict", "aliased-terms", "Two terms of one query's data conflict"},
    {"param_conflict", "mixed-exclusive", "&mut World stands beside an ordinary parameter"},
    {"ambiguity", "ambiguity", "Two systems conflict, and nothing says which runs first"},
    {"build_error", "membership-cycle", "A set is inside itself"},
    {"build_error", "order-cycle", "A system or set must run before itself"},
    {"build_error", "cross-dependency", "A system or set is ordered against a set that it is in"},
    {"build_error", "shared-system", "Two ordered sets share a system"},
    {"build_error", "repeated-system", "An ordering names a system that is added more than once"},
    {"invariant", "contradictory-invariants", "The invariants allow no entity to have a component"},
    {"invariant", "broken-invariant", "An entity of the world breaks an invariant"},
}};

[[nodiscard]] constexpr const ProblemNames& names_of(Problem problem) {
    return problem_names.at(static_cast<std::size_t>(problem));
}

/// The rules whose findings a comment can accept: the conflicts, which come first.
[[nodiscard]] inline std::vector<std::string> acceptable_rules() {
    std::vector<std::string> rules;
    for (const ProblemNames& names : std::span(problem_names.data(), &names_of(Problem::ambiguity) + 1))
        rules.emplace_back(names.rule);
    return rules;
}

struct EntityLabel {
    std::string id;
    std::string name;  ///< Empty if it has none.
};

/// What one world says about a finding.
struct Evidence {
    bool is_factual = false;
    std::size_t entities = 0;  ///< Stays 0 where no entity is needed, as for a resource or a cycle.
    const EntityLabel* example = nullptr;
};

/// The facts of one problem. They point into the Manifest and the World; report/ puts them into words.
struct Finding {
    Problem problem = Problem::ambiguity;
    const Schedule* schedule = nullptr;  ///< Null for the problems of invariants.
    std::vector<NodeId> nodes{};
    ComponentSet components{};     ///< Infinite when the conflict is over everything.
    std::vector<Clash> clashes{};  ///< The one with the witness comes first.
    std::optional<Witness> witness{};
    bool is_harmless = false;                    ///< The engine objects, but the conflict cannot happen.
    std::vector<const Link*> links{};            ///< The declarations that make up a build error.
    std::vector<const Invariant*> invariants{};  ///< Those that contradict each other, or the one that is broken.
    std::optional<Evidence> evidence{};
    /// A state on whose different values the two systems of an ambiguity are gated, which makes it harmless.
    std::optional<std::string> separating_state{};

    [[nodiscard]] std::vector<std::string> node_names() const {
        std::vector<std::string> names;
        names.reserve(nodes.size());
        for (const NodeId node : nodes) names.push_back(schedule->node(node).name);
        return names;
    }

    /// The components to name: none when the conflict is over everything.
    [[nodiscard]] ComponentSet named_components() const { return components.is_finite() ? components : ComponentSet(); }
};

}  // namespace reflectdiff::access
