#include "merge/resolve/object_paths.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff::resolve {

ObjectPaths::ObjectPaths(const Forks& forks, Side side) {
    const Value& root = *forks.root().values[side];
    for_each_definition(root, [&](const Value& container, const LazyPath& /*lazy_path*/) {
        for (std::size_t i = 0; i < container.size(); ++i)
            entries_.try_emplace(forks.numbering().key_of(side, container, i), Entry{containers_.size(), i});
        containers_.push_back(container);
    });
    if (entries_.empty()) return;
    for_each_reference(root, {}, [&](const Reference& reference) {
        const Attributes* relation = reference.is_key ? nullptr : reference.value.relation();
        if (!relation || !(relation->parent || relation->children)) return;
        const std::optional<EntityKey> holder = entity_around(reference.lazy_path, side, forks.numbering());
        const EntityKey target{reference.space, reference.id()};
        if (!holder || !entries_.contains(target)) return;
        parents_.try_emplace(object_of(relation->parent ? *holder : target),
                             object_of(relation->parent ? target : *holder));
    });
}

EntityKey ObjectPaths::object_of(const EntityKey& entity) const {
    const auto entry = entries_.find(entity);
    if (entry == entries_.end()) return entity;
    const Value& container = containers_[entry->second.container];
    const auto& path = container.get(&Attributes::owner);
    const std::optional<Node> id = path ? find_at(container.node().value(entry->second.index), *path) : std::nullopt;
    EntityKey owner{entity.space, id ? key_name(unwrapped(*id)) : ""};
    return id && entries_.contains(owner) ? owner : entity;
}

std::optional<EntityKey> ObjectPaths::parent_of(const EntityKey& entity) const {
    const auto parent = parents_.find(object_of(entity));
    return parent == parents_.end() ? std::nullopt : std::optional(parent->second);
}

std::string ObjectPaths::label(const EntityKey& entity) const {
    const auto entry = entries_.find(entity);
    return entry == entries_.end() ? "" : label_of(containers_[entry->second.container], entry->second.index);
}

std::vector<EntityKey> ObjectPaths::lineage_of(const EntityKey& entity) const {
    constexpr std::size_t deepest = 100;  // It also ends a cycle.
    std::vector lineage{object_of(entity)};
    for (auto parent = parents_.find(lineage.back()); parent != parents_.end() && lineage.size() < deepest;
         parent = parents_.find(lineage.back()))
        lineage.push_back(parent->second);
    return lineage;
}

std::string ObjectPaths::path_of(const EntityKey& entity) const {
    std::vector<std::string> labels;
    for (const EntityKey& object : lineage_of(entity)) labels.push_back(label(object));
    if (labels.front().empty()) return {};
    std::erase(labels, "");
    std::ranges::reverse(labels);
    return join(labels, "/");
}

}  // namespace reflectdiff::resolve
