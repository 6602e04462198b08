#include "ecs/access/snapshot.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "reflect/entities.hpp"
#include "syntax/fields.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff::access {
namespace {

bool is_name_component(std::string_view type) {
    return type == "Name" || type.ends_with("::Name");
}

/// The text of a `Name` component, which older releases write as a struct.
std::string_view name_text(const Node& component) {
    const Node& value = unwrapped(component);
    return value.find("name") ? value.find("name")->text() : value.text();
}

/// Counts entities by their sets of component types, which are numbered in the order that they are met.
class ArchetypeCounter {
public:
    explicit ArchetypeCounter(const Document& snapshot) : snapshot_(snapshot) {}

    void count_entities(const Value& container) {
        for (std::size_t index = 0; index < container.size(); ++index) {
            const Value closed = container.child(index);
            const ScopedUnfold open(closed.node());
            if (!open->is_container() && open->shape() != Shape::null) {
                throw snapshot_.error(closed.node(), "expected an entity, found " + describe(*open));
            }
            const Value entity = closed.with_node(*open);
            const Node& components = components_of(entity);
            const auto [known, is_new] =
                index_of_.try_emplace(types_in(components, entity.node()), populations_.size());
            if (is_new) populations_.push_back({.components = known->first});
            Population& population = populations_[known->second];
            // A later entity makes a better example only if it has a name and the first has none.
            constexpr std::size_t most_candidates = 64;
            if (++population.count > most_candidates || !population.first.name.empty()) continue;
            EntityLabel label = label_for(container, index, entity.node(), components);
            if (is_new || !label.name.empty()) population.first = std::move(label);
        }
    }

    void count_resources(const Node& resources) {
        if (resources.is_map()) resources_ = types_in(resources, Node());
    }

    [[nodiscard]] World finish(Manifest& manifest) && {
        const std::size_t known_before = manifest.names.size();
        const std::vector<ComponentId> ids = manifest.names.bind(paths_, snapshot_.source().name());
        if (!ids.empty() && manifest.names.size() == known_before + ids.size()) {
            manifest.warnings.push_back({.message = "this world has none of the manifest's components",
                                         .place = {.file = snapshot_.source().name()},
                                         .severity = Severity::warning});
        }
        const auto bound = [&](const ComponentSet& numbers) {
            std::vector<ComponentId> members;
            for (const ComponentId number : numbers.listed()) members.push_back(ids[static_cast<std::size_t>(number)]);
            return ComponentSet(std::move(members));
        };
        for (Population& population : populations_) population.components = bound(population.components);
        return {std::move(populations_), bound(resources_)};
    }

private:
    struct ByMembers {
        bool operator()(const ComponentSet& a, const ComponentSet& b) const {
            return std::ranges::lexicographical_compare(a.listed(), b.listed());
        }
    };

    static const Node& components_of(const Value& entity) {
        for (std::size_t index = 0; index < entity.size() && !entity.is(TypeKind::type_map); ++index) {
            if (entity.child(index).is(TypeKind::type_map)) return entity.node().value(index);
        }
        const Node* field = entity.node().find("components");
        return field ? *field : entity.node();
    }

    ComponentId number_of(std::string_view path) {
        auto known = numbers_.find(path);
        if (known == numbers_.end()) {
            known = numbers_.emplace(path, ComponentId{static_cast<std::uint32_t>(paths_.size())}).first;
            paths_.emplace_back(path);
        }
        return known->second;
    }

    ComponentSet types_in(const Node& components, const Node& entity) {
        std::vector<ComponentId> types;
        for (std::size_t index = 0; index < components.size(); ++index) {
            const std::string_view name =
                components.is_map() ? components.key(index).text() : type_of_item(components.value(index));
            const bool is_label = &components == &entity && (name == "id" || name == "entity" || name == "name");
            if (!is_label) types.push_back(number_of(name));
        }
        // A row of Bevy's `world.query` tells here of components whose values were not asked for.
        const Node* tested = &components == &entity ? nullptr : entity.find("has");
        for (std::size_t index = 0; tested && tested->is_map() && index < tested->size(); ++index) {
            if (tested->value(index).text() == "true") types.push_back(number_of(tested->key(index).text()));
        }
        return ComponentSet(std::move(types));
    }

    /// A list names its components as `Hp`, `{type: Hp, ...}` or `{Hp: ...}`.
    [[nodiscard]] std::string_view type_of_item(const Node& item) const {
        if (const Node* type = item.find("type"); type && type->shape() == Shape::string) return type->text();
        if (item.is_map() && item.size() == 1) return item.key(0).text();
        if (item.shape() == Shape::string) return item.text();
        throw snapshot_.error(item, "expected the name of a component, found " + describe(item));
    }

    static EntityLabel label_for(const Value& container, std::size_t index, const Node& entity,
                                 const Node& components) {
        EntityLabel label{id_of(container, index).text, label_of(container, index)};
        const Node* id = entity.find("entity") ? entity.find("entity") : entity.find("id");
        if (id && !id->is_container() && is_numbered_by_index(container)) label.id = id->text();
        for (std::size_t at = 0; label.name.empty() && components.is_map() && at < components.size(); ++at) {
            if (is_name_component(components.key(at).text())) label.name = name_text(components.value(at));
        }
        return label;
    }

    const Document& snapshot_;
    std::vector<std::string> paths_;
    std::map<std::string, ComponentId, std::less<>> numbers_;
    std::map<ComponentSet, std::size_t, ByMembers> index_of_;
    std::vector<Population> populations_;
    ComponentSet resources_;
};

Value entities_by_convention(const Document& snapshot, const Value& root) {
    if (root.node().is_list()) return root;
    for (std::size_t index = 0; index < root.size(); ++index) {
        const std::string_view key = root.node().key(index).text();
        if ((key == "entities" || key == "result") && root.node().value(index).is_container()) return root.child(index);
    }
    throw snapshot.source().error({}, "expected a world, found no entities",
                                  "keep them under 'entities', or pass a --schema that marks them 'defines: entities'");
}

}  // namespace

World read_world(const Document& snapshot, const Reflector& reflector, Manifest& manifest) {
    ArchetypeCounter counter(snapshot);
    const Value root = reflector.root(snapshot.root());
    bool has_definitions = false;
    for_each_definition(root, [&](const Value& container, const LazyPath&) {
        if (*container.defines() != entity_space) return;
        has_definitions = true;
        counter.count_entities(container);
    });
    if (!has_definitions) counter.count_entities(entities_by_convention(snapshot, root));
    if (const Node* resources = snapshot.root().find("resources")) counter.count_resources(*resources);
    return std::move(counter).finish(manifest);
}

}  // namespace reflectdiff::access
