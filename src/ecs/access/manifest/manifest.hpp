#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ecs/access/claim.hpp"
#include "ecs/access/logic/invariants.hpp"
#include "ecs/access/manifest/names.hpp"
#include "ecs/access/rules.hpp"

namespace reflectdiff::access {

/// A system or a set of one schedule: an index into its systems, followed by its sets.
using NodeId = std::size_t;

/// One parameter as it was written. It may hold any number of claims.
struct Parameter {
    std::string text;
    DeclarationSite site;
    bool is_ordinary = false;  ///< Such a parameter cannot stand beside `&mut World`.
    bool is_exclusive = false;
};

/// What systems and sets have in common.
struct Scheduled {
    std::string name{};
    DeclarationSite site{};
    bool is_conditional = false;
    std::vector<Claim> condition_claims{};
};

struct System : Scheduled {
    std::vector<Parameter> parameters{};
    std::vector<Claim> claims{};
    bool is_exclusive = false;
    bool is_deferred = false;    ///< It queues commands for a later sync point.
    bool is_sync_point = false;  ///< An explicit `ApplyDeferred`.
    bool needs_main_thread = false;
    bool is_ambiguous_with_all = false;
    bool is_repeated = false;  ///< Another system has its name, so no ordering can name it.
    bool is_inline = false;    ///< A sync point that only a chain declares, so it has no entry to edit.
    bool is_exported = false;  ///< From the engine's own export, which has passed the checks within a system.
};

struct SystemSet : Scheduled {
    bool is_function = false;  ///< The implicit set of the systems of one name.
};

/// `from` runs before `to`, is a member of it, or may be ambiguous with it.
struct Link {
    enum class Kind { before, before_ignoring_deferred, weakly_before, in_set, ambiguous_with };

    Kind kind = Kind::before;
    NodeId from = 0;
    NodeId to = 0;
    DeclarationSite site{};

    [[nodiscard]] bool is_ordering() const { return kind != Kind::in_set && kind != Kind::ambiguous_with; }
};

struct Schedule {
    std::string name;
    std::vector<System> systems{};
    std::vector<SystemSet> sets{};
    std::vector<Link> links{};
    bool has_automatic_sync_points = true;
    bool has_exported_access = false;
    /// The engine's own list of ambiguous pairs among the exported systems, lower id first, where an export gives one.
    std::optional<std::map<std::pair<NodeId, NodeId>, ComponentSet>> listed_conflicts{};

    [[nodiscard]] std::size_t node_count() const { return systems.size() + sets.size(); }
    [[nodiscard]] bool is_system(NodeId id) const { return id < systems.size(); }
    [[nodiscard]] const SystemSet& set(NodeId id) const { return sets[id - systems.size()]; }
    [[nodiscard]] const Scheduled& node(NodeId id) const {
        return is_system(id) ? static_cast<const Scheduled&>(systems[id]) : set(id);
    }
    /// What the engine's list says of two systems, or null if it does not hold them.
    [[nodiscard]] const ComponentSet* listed_conflict(NodeId first, NodeId second) const {
        if (!listed_conflicts) return nullptr;
        const auto found = listed_conflicts->find(std::minmax(first, second));
        return found == listed_conflicts->end() ? nullptr : &found->second;
    }
};

/// A manifest and all that it includes, with names resolved and the engine's default filters applied.
struct Manifest {
    Rules rules = newest_release;
    std::vector<Schedule> schedules;
    ComponentNames names;
    Invariants invariants;
    ComponentSet allowed_ambiguous;
    ComponentSet unreflected;  ///< Components that a schema need not know.
    std::vector<Diagnostic> warnings;
    std::vector<std::unique_ptr<LineIndex>> files;
};

/// Reads a manifest or a schedule export. Includes are found relative to the including file's name.
[[nodiscard]] Manifest read_manifest(const Source& source, Rules rules = newest_release);

}  // namespace reflectdiff::access
