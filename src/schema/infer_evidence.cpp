#include "schema/infer_evidence.hpp"

#include <array>
#include <unordered_map>
#include <utility>

#include "base/number.hpp"
#include "base/text.hpp"
#include "reflect/fit.hpp"
#include "reflect/identity.hpp"

namespace reflectdiff::inference {
namespace {

class Grouping {
public:
    Group& operator[](std::string_view name) {
        const auto [found, is_new] = index_.try_emplace(name, groups.size());
        return is_new ? groups.emplace_back(Group{name}) : groups[found->second];
    }

    std::vector<Group> groups;

private:
    std::unordered_map<std::string_view, std::size_t> index_;
};

/// Whether text can stand as a key in a schema file, where YAML limits the length.
bool can_be_a_name(std::string_view text) {
    constexpr std::size_t longest = 500;
    return text.size() <= longest && printable(text) == text && !contains(text, '\xEF');
}

bool is_identifier(std::string_view text) {
    return !text.empty() && text.size() <= 64 && is_letter(text[0]) && std::ranges::all_of(text, is_word_character);
}

bool looks_like_a_field(std::string_view key) {
    const auto is_usual = [](char c) { return is_word_character(c) || c == '-' || c == '$' || c == ' '; };
    return !key.empty() && std::ranges::all_of(key, is_usual) && std::ranges::count_if(key, is_digit) < 4;
}

bool is_id(const Node& node) {
    return node.shape() == Shape::string || (node.shape() == Shape::number && is_integer_text(node.text()));
}

bool mentions(std::string_view place, std::initializer_list<std::string_view> words) {
    const std::string lower = lower_case(place);
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(lower, word); });
}

bool names_a_reference(std::string_view place) {
    return mentions(place, {"parent", "child", "target", "owner", "entit", "leader", "follow"});
}

/// Whether all values of a variant hold the same: nothing, fields, or one number of members.
bool are_written_alike(const Group& variant) {
    const Node& first = *variant.values[0];
    return all(variant.values, [&](const Node& node) {
        return node.shape() == first.shape() && node.tag() == first.tag() &&
               (!node.is_list() || node.size() == first.size());
    });
}

/// Whether these maps have much the same keys as each other.
bool are_alike(const Column& maps) {
    const std::size_t entries = keys_of(maps).size();
    return entries > 0 && group_by_key(maps).size() * maps.size() <= 2 * entries;
}

}  // namespace

Column values_of(const Column& containers) {
    Column values;
    for (const Node* container : containers) {
        for (std::size_t i = 0; i < container->size(); ++i) values.push_back(&container->value(i));
    }
    return values;
}

Column values_at(const Column& containers, std::size_t index) {
    Column values;
    for (const Node* container : containers) values.push_back(&container->value(index));
    return values;
}

Column keys_of(const Column& maps) {
    Column keys;
    for (const Node* map : maps) {
        for (std::size_t i = 0; map->is_map() && i < map->size(); ++i) keys.push_back(&map->key(i));
    }
    return keys;
}

std::vector<Group> group_by_key(const Column& maps) {
    Grouping grouping;
    std::unordered_map<std::string_view, std::size_t> last_owner;
    for (std::size_t owner = 0; owner < maps.size(); ++owner) {
        const Node& map = *maps[owner];
        for (std::size_t i = 0; map.is_map() && i < map.size(); ++i) {
            Group& group = grouping[map.key(i).text()];
            group.values.push_back(&map.value(i));
            if (std::exchange(last_owner[group.name], owner + 1) != owner + 1) ++group.owners;
        }
    }
    return std::move(grouping.groups);
}

std::optional<std::vector<Group>> group_by_variant(const Column& column, std::string_view place) {
    const bool has_type_names = all(column, [](const Node& node) { return node.dialect().has_type_names; });
    Grouping grouping;
    for (const Node* node : column) {
        const std::string_view name = variant_name(*node);
        const bool is_named = has_type_names ? node->form() == Form::plain || node->form() == Form::parenthesized
                                             : is_identifier(name) && node->tag().empty();
        if (name.empty() || !is_named || !can_be_a_name(name)) return std::nullopt;
        grouping[name].values.push_back(node);
    }
    const std::vector<Group>& variants = grouping.groups;
    if (!std::ranges::all_of(variants, are_written_alike)) return std::nullopt;
    if (has_type_names)
        return all(keys_of(column), [](const Node& key) { return can_be_a_name(key.text()); }) ? std::optional(variants)
                                                                                               : std::nullopt;

    // Elsewhere a variant is a string or a map of one entry, and so it takes more to tell.
    constexpr std::size_t most_words = 12;
    constexpr std::size_t least_uses = 4;
    const bool is_evident = any(column, [](const Node& node) { return node.is_map(); })
                                ? std::ranges::all_of(variants, [](const Group& group) { return group.name[0] <= 'Z'; })
                                : variants.size() <= most_words && column.size() >= least_uses * variants.size() &&
                                      !mentions(place, {"name", "label", "title", "text", "value"});
    return is_evident && variants.size() > 1 ? std::optional(variants) : std::nullopt;
}

bool is_type_map(const Node& node) {
    const auto is_type_path = [](const Node& key) { return contains(key.text(), "::") && can_be_a_name(key.text()); };
    return node.is_map() && node.size() > 0 && contains(node.key(0).text(), "::") &&
           all(keys_of({&node}), is_type_path);
}

bool are_structs(const Column& maps) {
    const Column keys = keys_of(maps);
    if (!all(keys, [](const Node& key) { return key.shape() == Shape::string && can_be_a_name(key.text()); }))
        return false;
    if (any(maps, [](const Node& map) { return map.form() == Form::parenthesized; })) return true;
    if (all(maps, [](const Node& map) { return map.dialect().has_type_names; })) return false;

    constexpr std::size_t many_keys = 8;
    constexpr std::size_t most_fields = 250;
    const std::vector<Group> fields = group_by_key(maps);
    if (fields.size() > most_fields || all(keys, [](const Node& key) { return is_integer_text(key.text()); }))
        return false;
    const Column values = values_of(maps);
    if (!all(values, [&](const Node& value) { return value.shape() == values[0]->shape(); })) return true;
    const auto usual = std::ranges::count_if(fields, looks_like_a_field, &Group::name);
    if (2 * usual < std::ssize(fields)) return false;
    const bool keys_seldom_repeat = maps.size() > 2 && keys.size() < 2 * fields.size();
    return fields.size() < many_keys || !(keys_seldom_repeat || are_alike(values));
}

std::string_view key_field(const Column& lists) {
    constexpr std::array<std::string_view, 12> usual{"id", "uid", "uuid",   "guid", "iid",  "Id",
                                                     "ID", "_id", "entity", "key",  "name", "Name"};
    if (!any(lists, [](const Node& list) { return list.size() > 1; })) return {};
    for (const std::string_view field : usual) {
        const bool is_unique = all(lists, [&](const Node& list) {
            std::unordered_set<std::string_view> seen;
            return std::ranges::all_of(list.children(), [&](const Node& element) {
                const Node* value = element.find(field);
                return value && is_id(*value) && seen.insert(value->text()).second;
            });
        });
        if (is_unique) return field;
    }
    return {};
}

std::optional<Column> whole_trees(const Column& structs, const Group& field) {
    const auto is_list = [](const Node& node) { return node.is_list() && node.form() != Form::parenthesized; };
    Column nodes = structs;
    for (Column lists = field.values; !lists.empty();) {
        const Column level = values_of(lists);
        if (!all(lists, is_list) || !all(level, [](const Node& node) { return node.is_map(); })) return std::nullopt;
        nodes.insert(nodes.end(), level.begin(), level.end());
        const std::vector<Group> fields = group_by_key(level);
        const auto next = std::ranges::find(fields, field.name, &Group::name);
        lists = next == fields.end() ? Column() : next->values;
    }
    const std::vector<Group> below = group_by_key(Column(nodes.begin() + std::ssize(structs), nodes.end()));
    const bool recurs = std::ranges::find(below, field.name, &Group::name) != below.end();
    const std::size_t shared = group_by_key(structs).size() + below.size() - group_by_key(nodes).size();
    const bool is_like_its_parent = 2 * shared > below.size() && 2 * shared > group_by_key(structs).size();
    return recurs && is_like_its_parent && are_structs(nodes) ? std::optional(nodes) : std::nullopt;
}

std::string camel_case(std::string_view place) {
    if (place.starts_with("m_")) place.remove_prefix(2);
    place = place.substr(0, place.find('<'));
    place.remove_prefix(place.rfind(':') + 1);
    std::string name;
    bool starts_word = true;
    for (const char c : place.substr(0, 48)) {
        const bool is_kept = is_letter(c) || (is_digit(c) && !name.empty());
        if (is_kept) name += starts_word && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
        starts_word = !is_kept;
    }
    return name.empty() ? "Item" : name;
}

std::string singular(std::string_view place) {
    const auto without = [&](std::size_t count) { return std::string(place.substr(0, place.size() - count)); };
    if (place.ends_with("hildren")) return without(3);
    if (place.ends_with("ies")) return without(3) + 'y';
    if (place.ends_with("shes") || place.ends_with("tches") || place.ends_with("xes")) return without(2);
    return place.ends_with('s') && !place.ends_with("ss") ? without(1) : std::string(place) + "Item";
}

Entities::Entities(std::span<const Document> samples) : samples_(samples) {
    Column roots;
    for (const Document& sample : samples) roots.push_back(&sample.root());
    if (!all(roots, [](const Node& root) { return root.is_map() && !is_type_map(root); }) || !are_structs(roots))
        return;
    for (const Group& field : group_by_key(roots)) {
        if (field.owners == roots.size() && field.values.size() == roots.size() && adopt(field)) return;
    }
    containers_.clear();
    ids_.clear();
}

bool Entities::adopt(const Group& field) {
    const Column members = values_of(field.values);
    const Shape shape = field.values[0]->shape();
    const auto is_collection = [&](const Node& node) {
        return node.shape() == shape && node.form() != Form::parenthesized && !is_type_map(node);
    };
    if (members.empty() || !all(field.values, is_collection) ||
        !all(members, [](const Node& member) { return member.is_map(); }))
        return false;
    key_ = shape == Shape::list ? key_field(field.values) : "";
    if (shape == Shape::list && (key_.empty() || lower_case(key_) == "name")) return false;

    containers_ = field.values;
    ids_.assign(samples_.size(), {});
    own_ids_.clear();
    for (std::size_t sample = 0; sample < samples_.size(); ++sample) {
        const Node& container = *containers_[sample];
        for (std::size_t i = 0; i < container.size(); ++i) {
            const Node& id = container.is_map() ? container.key(i) : *container.value(i).find(key_);
            if (!is_id(id) || !ids_[sample].insert(id.text()).second) return false;
            own_ids_.push_back(&id);
        }
    }
    return lower_case(field.name) == "entities" || std::ranges::any_of(group_by_key(members), [&](Group member) {
               for (const Node*& value : member.values) value = &unwrapped(*value);
               std::erase_if(member.values, [](const Node* value) { return value->shape() == Shape::null; });
               return lower_case(member.name) == "components" ||
                      (member.name != key_ && names_a_reference(member.name) &&
                       referred_to_by(member.values, member.name));
           });
}

bool Entities::referred_to_by(const Column& scalars, std::string_view place) const {
    constexpr std::size_t long_id = 7;
    if (ids_.empty() || scalars.empty()) return false;
    const bool is_likely = names_a_reference(place) || scalars == own_ids_;
    std::size_t sample = 0;
    return all(scalars, [&](const Node& node) {
        while (!samples_[sample].source().holds(node.source())) sample = (sample + 1) % samples_.size();
        return is_id(node) && (is_likely || node.text().size() >= long_id) && ids_[sample].contains(node.text());
    });
}

}  // namespace reflectdiff::inference
