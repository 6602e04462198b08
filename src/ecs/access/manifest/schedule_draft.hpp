#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ecs/access/manifest/manifest.hpp"

namespace reflectdiff::access {

/// A system or a set, by name, or by its index among the draft's systems or sets.
struct NodeReference {
    enum class By { name, system_index, set_index };

    By by = By::name;
    std::size_t index = 0;
    std::string name{};
    DeclarationSite site{};
};

/// A schedule while its files are being read, when a name may still turn out to be a system or a set.
class ScheduleDraft {
public:
    explicit ScheduleDraft(std::string name) : schedule_{.name = std::move(name)} {}

    [[nodiscard]] Schedule& schedule() { return schedule_; }

    NodeReference add(System system);
    /// A set that is kept apart from any other of its name.
    NodeReference add(SystemSet set);
    /// The set of this name, which is made if it is new.
    NodeReference declare_set(const std::string& name, DeclarationSite site);
    void link(NodeReference from, Link::Kind kind, NodeReference to, DeclarationSite site);
    /// Links `node` to the system or set called `other`, as `key` in the entry of `node` does.
    void link(const NodeReference& node, const LinkKey& key, const std::string& other, DeclarationSite site);

    /// The sets, and the names in orderings that are no system's, each with a place that mentions it.
    [[nodiscard]] std::map<std::string, DeclarationSite> possible_sets() const;

    /// Resolves the names. A name that is no system is a set; one with no declaration or member is warned of.
    [[nodiscard]] Schedule finish(std::vector<Diagnostic>& warnings) &&;

private:
    struct PendingLink {
        NodeReference from;
        Link::Kind kind;
        NodeReference to;
        DeclarationSite site;
    };

    [[nodiscard]] NodeId set_id(std::size_t index) const { return schedule_.systems.size() + index; }
    [[nodiscard]] std::optional<std::string> system_called(const NodeReference& reference) const;
    NodeId function(const std::string& name);
    NodeId resolve(const NodeReference& reference, std::vector<Diagnostic>& warnings);
    void refuse_sets_named_like_systems() const;

    Schedule schedule_;
    std::vector<PendingLink> pending_;
    std::map<std::string, std::vector<NodeId>> systems_by_name_;
    std::multimap<std::string, std::string> paths_by_last_word_;
    std::map<std::string, std::size_t> sets_by_name_;
    std::map<std::string, NodeId> function_sets_;
};

}  // namespace reflectdiff::access
