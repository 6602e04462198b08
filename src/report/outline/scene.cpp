#include "report/outline/scene.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "report/outline/fields.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t deepest_hierarchy = 128;

std::string without_extension(const std::string& file_name) {
    return file_name.substr(0, file_name.rfind('.'));
}

/// The scalar of a reference such as `{fileID: 7}` or `(7)`.
const Node& innermost(const Node& node) {
    return node.size() == 1 ? innermost(node.value(0)) : node;
}

void set_axis(std::optional<ScenePoint>& point, std::string_view axis, std::string_view number) {
    const std::size_t at = axis.size() == 1 ? std::string_view("xyz012").find(axis) : std::string_view::npos;
    const std::optional<double> value = parse_real(trim(number));
    if (at == std::string_view::npos || !value) return;
    if (!point) point.emplace();
    (at % 3 == 0 ? point->x : at % 3 == 1 ? point->y : point->z) = *value;
}

/// Reads `{x: 1, y: 2}`, `[1, 2]` or `"1,2"`.
std::optional<ScenePoint> point_in(const Node& node) {
    std::optional<ScenePoint> point;
    const std::vector<std::string_view> numbers = split(node.text(), ',');
    for (std::size_t i = 0; i < numbers.size(); ++i) set_axis(point, std::to_string(i), numbers[i]);
    for (std::size_t i = 0; i < node.size(); ++i)
        set_axis(point, node.is_map() ? std::string(node.key(i).text()) : std::to_string(i), node.value(i).text());
    return point;
}

}  // namespace

std::string short_type_name(std::string_view name) {
    if (const std::size_t end = name.find("} "); name.starts_with('{') && end != std::string_view::npos)
        name.remove_prefix(end + 2);
    std::string out;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name.substr(at).starts_with("::")) {
            while (!out.empty() && is_word_character(out.back())) out.pop_back();
            ++at;
        } else {
            out += name[at];
        }
    }
    return out.empty() ? std::string(name) : out;
}

Thing* Scene::thing_at(const Value& container, std::size_t index) {
    const Node* node = &container.node().value(index);
    if (const auto known = things_.find(node); known != things_.end()) return &known->second;
    const Value value = container.child(index);
    const ObjectRules* rules = value.get(&Attributes::object).get();
    if (!rules || !node->is_map()) return nullptr;
    Thing& thing = things_[node];
    const bool is_wrapped = rules->is_wrapped && node->size() == 1 && node->value(0).is_map();
    thing.entry = {container, index, is_wrapped ? value.child(0) : value};
    thing.rules = rules;
    return &thing;
}

Thing* Scene::with_id(const std::string& space, std::string_view id) {
    const auto found = names_.locate(space, id);
    return found ? thing_at(found->container, found->index) : nullptr;
}

Thing* Scene::named_by(const Value& reference) {
    const auto found = names_.locate(reference);
    return found ? thing_at(found->container, found->index) : nullptr;
}

Thing& Scene::implied(Thing* parent, const std::string& name) {
    Thing& thing = implied_[{parent, name}];
    thing.holder = parent;
    thing.name_ = name.empty() ? "\"\"" : name;
    return thing;
}

Thing& Scene::copy_of(Thing& instance, const Original& original) {
    Thing* object = &instance;
    for (const std::string& name : original.way) object = &implied(object, name);
    return *object;
}

Thing* Scene::owner_of(const Thing& thing) {
    if (!thing.entry) return nullptr;
    const auto& [container, index, fields] = *thing.entry;
    const auto& path = container.get(&Attributes::owner);
    const std::optional<Value> reference = path ? field_at(container.child(index), *path) : std::nullopt;
    Thing* owner = reference ? named_by(*reference) : nullptr;
    return owner == &thing ? nullptr : owner;
}

Thing* Scene::instance_around(const Thing& thing) {
    if (!thing.entry || !thing.rules->instance || !thing.rules->instance->inside) return nullptr;
    const std::optional<Value> reference = field_at(thing.entry->fields, *thing.rules->instance->inside);
    Thing* instance = reference ? named_by(*reference) : nullptr;
    return instance && instance != &thing && source_of(*instance) ? instance : nullptr;
}

std::optional<Value> Scene::source_of(const Thing& thing) {
    if (!thing.entry || !thing.rules->instance) return std::nullopt;
    return first_field(thing.entry->fields, thing.rules->instance->of);
}

Thing& Scene::object_of(Thing& thing) {
    Thing* owner = is_placeholder(thing) ? nullptr : owner_of(thing);
    Thing& object = owner ? *owner : thing;
    Thing* instance = instance_around(object);
    if (!instance) return object;
    const Original* original = original_of(object);
    return original ? copy_of(*instance, *original) : *instance;
}

const Original* Scene::original_of(const Thing& placeholder) {
    const std::optional<Path>& path = placeholder.rules->instance->original;
    const std::optional<Value> reference = path ? field_at(placeholder.entry->fields, *path) : std::nullopt;
    return reference ? project_.original(reference->node()) : nullptr;
}

bool Scene::is_part(Thing& thing) {
    if (!is_placeholder(thing)) return owner_of(thing) != nullptr;
    const Original* original = original_of(thing);
    return !original || original->is_part;
}

std::vector<Thing*> Scene::listed_parts(const Thing& object) {
    std::vector<Thing*> parts;
    if (!object.entry || !object.rules->part_ids) return parts;
    visit_fields(object.entry->fields, *object.rules->part_ids, [&](const Value& reference) {
        if (Thing* part = named_by(reference)) parts.push_back(part);
        return false;
    });
    return parts;
}

Thing* Scene::parent_that_lists(const Thing& object) {
    const Value& container = object.entry->container;
    const auto [entry, is_new] = listing_parents_.try_emplace(&container.node());
    auto& parents = entry->second;
    for (std::size_t i = 0; is_new && i < container.size(); ++i) {
        visit_fields(container.child(i), *object.rules->children, [&](const Value& reference) {
            if (const auto child = names_.locate(reference))
                parents.try_emplace(&child->container.node().value(child->index), i);
            return false;
        });
    }
    const auto found = parents.find(&container.node().value(object.entry->index));
    return found == parents.end() ? nullptr : thing_at(container, found->second);
}

Thing* Scene::parent_at(const Thing& object, std::string_view path) {
    const Value& container = object.entry->container;
    const auto [entry, is_new] = indices_by_path_.try_emplace(&container.node());
    auto& indices = entry->second;
    for (std::size_t i = 0; is_new && i < container.size(); ++i) {
        const Node* above = first_text(container.child(i), {&*object.rules->parent_path, 1});
        const Node* name = first_text(container.child(i), object.rules->name);
        if (name)
            indices.try_emplace(fmt::format("{}{}{}", above ? above->text() : "", above ? "." : "", name->text()), i);
    }
    if (const auto found = indices.find(std::string(path)); found != indices.end())
        return thing_at(container, found->second);
    return &implied(nullptr, replace_all(path, ".", "/"));
}

Thing* Scene::find_parent(Thing& object) {
    if (!object.entry) return object.holder;
    const ObjectRules& rules = *object.rules;
    if (rules.children) return parent_that_lists(object);
    if (const Node* path = rules.parent_path ? first_text(object.entry->fields, {&*rules.parent_path, 1}) : nullptr) {
        return parent_at(object, path->text());
    }
    std::optional<Value> reference = first_field(object.entry->fields, rules.parent);
    if (!reference && rules.part_ids) {
        visit_fields(object.entry->fields, *rules.part_ids, [&](const Value& part_id) {
            if (const Thing* part = named_by(part_id)) reference = first_field(part->entry->fields, rules.parent);
            return reference.has_value();
        });
    }
    if (!reference) return object.holder;
    object.parent_written_at = innermost(reference->node()).source().data();
    Thing* parent = named_by(*reference);
    return parent ? &object_of(*parent) : nullptr;
}

Thing* Scene::parent_of(Thing& object) {
    std::vector<Thing*> way_up;
    for (Thing* at = &object; at && at->progress_ == Thing::Progress::none; at = at->stated_parent_) {
        at->progress_ = Thing::Progress::climbing;
        at->stated_parent_ = find_parent(*at);
        way_up.push_back(at);
    }
    for (Thing* at : std::views::reverse(way_up)) {
        Thing* parent = at->stated_parent_;
        if (parent && parent->progress_ == Thing::Progress::placed && parent->depth_ < deepest_hierarchy) {
            at->parent_ = parent;
            at->depth_ = parent->depth_ + 1;
        }
        at->progress_ = Thing::Progress::placed;
    }
    return object.parent_;
}

Thing* Scene::stated_parent_of(Thing& object) {
    Thing* parent = parent_of(object);
    return parent ? parent : object.stated_parent_;
}

void Scene::visit_own_properties(const Thing& object, const std::function<void(std::string_view, const Node&)>& visit) {
    const std::optional<PropertyRules>& rules = object.rules->properties;
    const std::optional<Value> list = rules ? field_at(object.entry->fields, rules->list) : std::nullopt;
    for (std::size_t i = 0; list && i < list->size(); ++i) {
        const Value element = list->child(i);
        const std::string_view name = property_name(element, *rules);
        if (!matches_glob(rules->names_object, name) && !matches_glob(rules->places_object, split_axis(name).vector))
            continue;
        if (const std::optional<Value> target = rules->target ? field_at(element, *rules->target) : std::nullopt) {
            const Original* original = project_.original(target->node());
            if (original && !original->way.empty()) continue;
        }
        if (const Node* value = first_text(element, rules->value)) visit(name, *value);
    }
}

std::string Scene::find_name(Thing& object) {
    const auto& [container, index, fields] = *object.entry;
    const ObjectRules& rules = *object.rules;
    const Node* name = first_text(fields, rules.name);
    visit_own_properties(object, [&](std::string_view property, const Node& value) {
        if (!name && matches_glob(rules.properties->names_object, property)) name = &value;
    });
    if (name) {
        object.name_written_at = name->source().data();
        return std::string(name->text());
    }
    const Node* beside = container.holder() ? container.holder()->find(rules.name_beside) : nullptr;
    if (beside && !beside->text().empty()) return std::string(beside->text());
    if (const std::optional<Value> source = source_of(object)) {
        const std::string_view written = source->node().text();
        const std::string file =
            project_.file_name(source->node()).value_or(std::string(written.substr(written.rfind('/') + 1)));
        if (!without_extension(file).empty()) return without_extension(file);
    }
    std::string kind = kind_of(object);
    if (!kind.empty()) return kind;
    return '#' + (container.defines() ? id_of(container, index).text : std::to_string(index));
}

const std::string& Scene::name_of(Thing& object) {
    constexpr std::size_t longest_name = 200;
    if (!object.name_) object.name_ = abbreviate(find_name(object), longest_name);
    return *object.name_;
}

std::string Scene::title_of(Thing& object) {
    Thing* parent = parent_of(object);
    return parent ? title_of(*parent) + '/' + name_of(object) : name_of(object);
}

std::string Scene::kind_of(Thing& thing) {
    if (!thing.entry) return {};
    const auto& [container, index, fields] = *thing.entry;
    const Node& node = container.node().value(index);
    const std::string_view wrapper = &fields.node() == &node ? std::string_view() : node.key(0).text();
    if (const Node* kind = first_text(fields, thing.rules->kind))
        return project_.script_name(kind->text()).value_or(short_type_name(kind->text()));
    const std::optional<Value> script = first_field(fields, thing.rules->kind);
    if (!script || project_.file_id(script->node()).empty()) return std::string(wrapper);
    const std::optional<std::string> file = project_.file_name(script->node());
    return file ? without_extension(*file) : fmt::format("{} {}", wrapper, project_.file_id(script->node()));
}

std::optional<ScenePoint> Scene::offset_of(Thing& object) {
    if (!object.entry) return std::nullopt;
    std::vector<Thing*> holders = listed_parts(object);
    holders.insert(holders.begin(), &object);
    for (const Thing* holder : holders) {
        const std::optional<Value> position = first_field(holder->entry->fields, object.rules->position);
        if (position) return point_in(unwrapped(position->node()));
    }
    std::optional<ScenePoint> point;
    visit_own_properties(object, [&](std::string_view property, const Node& value) {
        set_axis(point, split_axis(property).axis, value.text());
    });
    return point;
}

std::optional<std::string> Scene::name_of_reference(const Node& node) {
    if (const std::string_view file = project_.file_id(node); !file.empty())
        return project_.file_name(node).value_or(std::string(file));
    const std::string_view id = project_.rules() && node.is_map() && node.size() == 1 ? project_.local_id(node) : "";
    if (id.empty()) return std::nullopt;
    Thing* thing = with_id(std::string(entity_space), id);
    if (!thing) return id == "0" ? std::optional<std::string>("none") : std::nullopt;
    const std::string name = name_of(object_of(*thing));
    const std::string kind = is_part(*thing) ? kind_of(*thing) : "";
    return kind.empty() || matches_any(thing->rules->implied, kind) ? name : fmt::format("{} ({})", name, kind);
}

}  // namespace reflectdiff
