#include "ecs/access/manifest/schedule_draft.hpp"

#include <fmt/format.h>

#include "ecs/access/manifest/type_name.hpp"

namespace reflectdiff::access {

NodeReference ScheduleDraft::add(System system) {
    const NodeId id = schedule_.systems.size();
    std::vector<NodeId>& namesakes = systems_by_name_[system.name];
    if (namesakes.empty() && contains(system.name, "::"))
        paths_by_last_word_.emplace(TypeName(system.name).key, system.name);
    namesakes.push_back(id);
    schedule_.systems.push_back(std::move(system));
    if (namesakes.size() > 1)
        schedule_.systems[namesakes.front()].is_repeated = schedule_.systems[id].is_repeated = true;
    return {.by = NodeReference::By::system_index, .index = id};
}

NodeReference ScheduleDraft::add(SystemSet set) {
    sets_by_name_.try_emplace(set.name, schedule_.sets.size());
    schedule_.sets.push_back(std::move(set));
    return {.by = NodeReference::By::set_index, .index = schedule_.sets.size() - 1};
}

NodeReference ScheduleDraft::declare_set(const std::string& name, DeclarationSite site) {
    const auto known = sets_by_name_.find(name);
    if (known == sets_by_name_.end()) return add(SystemSet{{.name = name, .site = site}});
    return {.by = NodeReference::By::set_index, .index = known->second};
}

void ScheduleDraft::link(NodeReference from, Link::Kind kind, NodeReference to, DeclarationSite site) {
    pending_.push_back({std::move(from), kind, std::move(to), site});
}

void ScheduleDraft::link(const NodeReference& node, const LinkKey& key, const std::string& other,
                         DeclarationSite site) {
    const NodeReference named =
        key.kind == Link::Kind::in_set ? declare_set(other, site) : NodeReference{.name = other, .site = site};
    link(key.is_reversed ? named : node, key.kind, key.is_reversed ? node : named, site);
}

std::map<std::string, DeclarationSite> ScheduleDraft::possible_sets() const {
    std::map<std::string, DeclarationSite> names;
    for (const SystemSet& set : schedule_.sets) names.emplace(set.name, set.site);
    for (const PendingLink& link : pending_) {
        for (const NodeReference* end : {&link.from, &link.to}) {
            if (end->by == NodeReference::By::name && !systems_by_name_.contains(end->name))
                names.emplace(end->name, end->site);
        }
    }
    return names;
}

std::optional<std::string> ScheduleDraft::system_called(const NodeReference& reference) const {
    if (systems_by_name_.contains(reference.name)) return reference.name;
    const TypeName wanted(reference.name);
    std::optional<std::string> found;
    const auto [begin, end] = paths_by_last_word_.equal_range(wanted.key);
    for (auto path = begin; path != end; ++path) {
        if (!TypeName(path->second).agrees_with(wanted)) continue;
        if (found) throw ambiguous_name(reference.site, reference.name, *found, path->second);
        found = path->second;
    }
    if (!found && systems_by_name_.contains(wanted.brief)) return wanted.brief;
    return found;
}

NodeId ScheduleDraft::function(const std::string& name) {
    const std::vector<NodeId>& instances = systems_by_name_.at(name);
    if (instances.size() == 1) return instances.front();
    const auto [known, is_new] = function_sets_.try_emplace(name, set_id(schedule_.sets.size()));
    if (!is_new) return known->second;
    schedule_.sets.push_back({{.name = name, .site = schedule_.systems[instances.front()].site}, true});
    for (const NodeId instance : instances) {
        schedule_.links.push_back({Link::Kind::in_set, instance, known->second, schedule_.systems[instance].site});
    }
    return known->second;
}

NodeId ScheduleDraft::resolve(const NodeReference& reference, std::vector<Diagnostic>& warnings) {
    if (reference.by == NodeReference::By::system_index) return reference.index;
    if (reference.by == NodeReference::By::set_index) return set_id(reference.index);
    if (const auto set = sets_by_name_.find(reference.name); set != sets_by_name_.end()) return set_id(set->second);
    if (const auto name = system_called(reference)) return function(*name);

    constexpr std::size_t most_suggestions = 100;  // Each looks at every name.
    std::vector<std::string> known;
    if (warnings.size() < most_suggestions) {
        for (NodeId id = 0; id < schedule_.node_count(); ++id) known.push_back(schedule_.node(id).name);
    }
    const std::string hint = did_you_mean(reference.name, known);
    warnings.push_back(reference.site.warning(
        fmt::format("'{}' is no system of {}, and as a set it is undeclared and empty", reference.name, schedule_.name),
        hint.empty() ? "if the set is meant to be empty, declare it under 'sets'" : hint));
    return set_id(declare_set(reference.name, reference.site).index);
}

void ScheduleDraft::refuse_sets_named_like_systems() const {
    for (const SystemSet& set : schedule_.sets) {
        const auto system = systems_by_name_.find(set.name);
        if (system == systems_by_name_.end() || schedule_.systems[system->second.front()].is_exported) continue;
        throw set.site.error(fmt::format("expected the name of a set, found the system '{}'", set.name),
                             "a system has no members; give the set another name");
    }
}

Schedule ScheduleDraft::finish(std::vector<Diagnostic>& warnings) && {
    refuse_sets_named_like_systems();
    for (const PendingLink& link : pending_) {
        const NodeId from = resolve(link.from, warnings);
        const NodeId to = resolve(link.to, warnings);
        schedule_.links.push_back({link.kind, from, to, link.site});
    }
    return std::move(schedule_);
}

}  // namespace reflectdiff::access
