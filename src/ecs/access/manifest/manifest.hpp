#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ecs/access/claim.hpp"
#include "ecs/access/logic/invariants.hpp"
#include "ecs/access/manifest/names.hpp"
#include "ecs/access/manifest/state_gate.hpp"
#include "ecs/access/rules.hpp"
#include "ecs/access/rust/features.hpp"

namespace reflectdiff::access {

/// A system or a set of one schedule: an index into its systems, followed by its sets.
using NodeId = std::size_t;

/// One parameter as it was written. It may hold any number of claims.
struct Parameter {
    std::string text;
    DeclarationSite site;
    bool is_ordinary = false;  ///< Such a parameter cannot stand beside `&mut World`.
    bool is_exclusive = false;
    std::size_t stage = 0;  ///< Which function of a pipe it belongs to.
    BuildCondition compiled_if{};
};

/// For each choice that the game makes while it builds an App, as with `if`, the branch that adds a system.
using Branches = std::map<std::string, std::string>;

/// A comment in the source, or an entry of `allow`, that accepts one finding of its system.
struct Acceptance {
    std::string rule;
    std::string other{};  ///< The second system of an ambiguity.
    DeclarationSite site{};
};

/// How Rust source refers to a system. It is empty for a system of a manifest.
struct RustSpelling {
    std::string written{};    ///< Where it is added. Empty for a closure, which has no name.
    std::string path{};       ///< From anywhere, starting with its crate's name.
    bool is_private = false;  ///< Whether other modules cannot name its function yet.
};

/// How many systems and observers the source registers, and of how many every parameter is known.
struct Coverage {
    std::size_t found = 0;
    std::size_t understood = 0;
};

/// One file of Rust source.
struct RustText {
    Source source;
    std::shared_ptr<const LineIndex> lines;
};

/// What systems and sets have in common.
struct Scheduled {
    std::string name{};
    DeclarationSite site{};
    bool is_conditional = false;
    std::vector<Claim> condition_claims{};
    StateGate gate{};

    void add_condition(std::string_view text, std::vector<Claim> claims) {
        is_conditional = true;
        gate &= StateGate::of_condition(text);
        for (Claim& claim : claims) condition_claims.push_back(std::move(claim));
    }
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
    bool is_external = false;  ///< Of code that is not being checked. It only carries order.
    std::string function{};    ///< Its function's full path, by which it is recognised in other schedules and Apps.
    Branches branches{};
    std::vector<Acceptance> acceptances{};
    RustSpelling spelling{};

    /// Whether an ordering can refer to it.
    [[nodiscard]] bool can_be_named() const {
        return !is_repeated && (spelling.path.empty() || !spelling.written.empty());
    }
};

struct SystemSet : Scheduled {
    /// Who declares its order against other sets.
    enum class Owner { game, engine, unread_code };

    bool is_function = false;  ///< The implicit set of the systems of one name.
    Owner owner = Owner::game;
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

/// A key of a manifest, and the method of Bevy's of the same name, that links a system or set to another.
struct LinkKey {
    std::string_view key;
    Link::Kind kind;
    bool is_reversed = false;
};

inline constexpr std::array link_keys{
    LinkKey{"in_set", Link::Kind::in_set},
    LinkKey{"before", Link::Kind::before},
    LinkKey{"after", Link::Kind::before, true},
    LinkKey{"before_ignore_deferred", Link::Kind::before_ignoring_deferred},
    LinkKey{"after_ignore_deferred", Link::Kind::before_ignoring_deferred, true},
    LinkKey{"before_weak", Link::Kind::weakly_before},
    LinkKey{"after_weak", Link::Kind::weakly_before, true},
    LinkKey{"ambiguous_with", Link::Kind::ambiguous_with},
};

struct Schedule {
    std::string name;
    std::string app{};  ///< Empty unless there are several Apps.
    /// Whether this is the list of observers and other systems that run alone, and so have no ambiguities.
    bool is_standalone = false;
    ComponentSet allowed_ambiguous{};  ///< By its App, beyond what the whole manifest allows.
    std::vector<System> systems{};
    std::vector<SystemSet> sets{};
    std::vector<Link> links{};
    bool has_automatic_sync_points = true;
    bool has_exported_access = false;
    /// Where an export first says "every component". It drops the exceptions of a term such as `EntityMutExcept`.
    std::optional<DeclarationSite> first_inverted_access{};
    /// The engine's own list of ambiguous pairs among the exported systems, lower id first, where an export gives one.
    std::optional<std::map<std::pair<NodeId, NodeId>, ComponentSet>> listed_conflicts{};

    /// Its name, and its App's where there are several.
    [[nodiscard]] std::string title() const { return app.empty() ? name : name + " of " + app; }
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
    Rules release = newest_release;  ///< Whose parameter types and set order apply. Never `exact`.
    std::vector<Schedule> schedules;
    ComponentNames names;
    Invariants invariants;
    ComponentSet allowed_ambiguous;
    ComponentSet unreflected;  ///< Components that a schema need not know.
    std::vector<Diagnostic> warnings;
    std::vector<std::unique_ptr<LineIndex>> files;
    std::map<const LineIndex*, RustText> rust_files;
    std::optional<Coverage> coverage;  ///< Only where Rust source was read.
};

struct DeclaredGame;

/// Reads a manifest or a schedule export. Includes are found relative to the including file's name.
/// Without `rules`, the files choose them. `features` are for the Rust source that the manifest includes.
[[nodiscard]] Manifest read_manifest(const Source& source, std::optional<Rules> rules = {},
                                     const rust::Features& features = {});

/// The manifest of Rust source that has been read.
[[nodiscard]] Manifest manifest_of(const DeclaredGame& game, std::optional<Rules> rules = {});

}  // namespace reflectdiff::access
