// Inference works on columns: all the values that the samples have at one place. A column's type is chosen with all of
// its values in view, and their children then make up the next columns. So a field that some structs lack is seen to be
// optional, and no two guesses ever have to be reconciled.
#include "schema/infer.hpp"

#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "reflect/identity.hpp"
#include "schema/infer_evidence.hpp"
#include "schema/writer.hpp"

namespace reflectdiff::inference {
namespace {

/// Stands for the children's type in the struct of a tree, until that has a name.
constexpr std::string_view own_list = "Vec<Self>";

/// A column, with the field name that its type is called after.
struct NamedColumn {
    Column values;
    std::string place;
    std::string outer_place{};
    std::size_t depth = 0;

    [[nodiscard]] NamedColumn inner(Column column, std::string_view name) const {
        const bool is_new_place = name != place && name != singular(place);
        return {std::move(column), std::string(name), is_new_place ? place : outer_place, depth + 1};
    }
};

Outline entry(std::string key, Outline value) {
    return Outline::map().with(std::move(key), std::move(value));
}

Outline with_attribute(Outline type, std::string key, Outline value) {
    if (type.shape == Outline::Shape::text) type = entry("type", std::move(type));
    return type.with(std::move(key), std::move(value));
}

bool is_number(const Node& node) {
    return node.shape() == Shape::number;
}

bool is_parenthesized(const Node& node) {
    return node.form() == Form::parenthesized;
}

/// Wide types, so that the next file fits too.
std::string number_type(const Column& numbers) {
    for (const unsigned bits : {64U, 128U}) {
        for (const bool is_signed : {true, false}) {
            const auto fits = [&](const Node& node) {
                return is_integer_text(node.text()) && fits_integer(node.text(), bits, is_signed);
            };
            if (all(numbers, fits)) return fmt::format("{}{}", is_signed ? 'i' : 'u', bits);
        }
    }
    const auto is_too_large = [](const Node& node) {
        return is_finite_number(node.text()) && std::isinf(to_double(node.text()));
    };
    return any(numbers, is_too_large) ? "any" : "f64";
}

/// The name that a struct with these fields has in any game.
std::string customary_name(const Outline& definition) {
    static const std::map<std::string, std::string> names{
        {"x y", "Vec2"}, {"x y z", "Vec3"}, {"x y z w", "Vec4"}, {"r g b", "Color"}, {"r g b a", "Color"}};
    const auto found = names.find(join(definition.values[0].keys, " "));
    return found == names.end() ? "" : found->second;
}

class Inferrer {
public:
    explicit Inferrer(std::span<const Document> samples) : samples_(samples), entities_(samples) {}

    Outline schema() {
        NamedColumn root{.place = "Root"};
        bool has_stream = false;
        for (const Document& sample : samples_) {
            for (const Node& document : sample.stream().children()) root.values.push_back(&document);
            has_stream |= sample.root().form() == Form::stream;
            names_root_ |= is_parenthesized(sample.root()) && !sample.root().tag().empty();
        }
        Column type_maps;
        for (const Node* document : root.values) survey(*document, type_maps);

        Outline root_type = Outline::of(expression(root));
        // A list at the root would be taken for the type of the stream, not of each document.
        if (has_stream && all(root.values, [](const Node& node) { return node.is_list(); }))
            root_type = entry("one_of", Outline::list({root_type}));
        for (Group& type : group_by_key(type_maps)) {
            const std::size_t order = next_order_++;
            add(order, std::string(type.name), definition({std::move(type.values), camel_case(type.name)}));
        }

        Outline schema = entry("version", {Outline::Shape::literal, "1"}).with("root", std::move(root_type));
        Outline types = Outline::map();
        for (auto& [order, type] : types_) types.with(std::move(type.first), std::move(type.second));
        if (!types_.empty()) schema.with("types", std::move(types));
        return schema;
    }

private:
    void survey(const Node& node, Column& type_maps) {
        if (is_type_map(node)) type_maps.push_back(&node);
        has_nameless_struct_ |= is_parenthesized(node) && node.is_map() && node.tag().empty();
        for (std::size_t i = 0; i < node.size(); ++i) survey(node.value(i), type_maps);
    }

    /// Whether the one name that RON gives all values at a place is a struct's rather than a variant's.
    [[nodiscard]] bool is_struct_name(const Node& node) const {
        return names_root_ && is_parenthesized(node) && (node.is_map() || !has_nameless_struct_);
    }

    void add(std::size_t order, const std::string& name, Outline definition) {
        const bool is_struct = !definition.keys.empty() && definition.keys[0] == "struct";
        for (Outline& field : is_struct ? std::span(definition.values[0].values) : std::span<Outline>()) {
            std::string& type = field.values.empty() ? field.text : field.values[0].text;
            if (type == own_list) type = "Vec<" + name + '>';
        }
        types_.try_emplace(order, name, std::move(definition));
    }

    /// Equal definitions share one name.
    std::string name_for(std::size_t order, const NamedColumn& site, Outline definition) {
        const Node& first = *site.values[0];
        const bool is_named = definition.keys[0] != "enum" && is_parenthesized(first) && !first.tag().empty();
        const std::string own = camel_case(is_named ? first.tag() : site.place);
        // Markers have nothing in common but that they are empty.
        std::string& name = names_[write_yaml(definition) + (definition.values[0].values.empty() ? own : "")];
        if (!name.empty()) return name;
        const std::string qualified =
            site.depth > 1 && !site.outer_place.empty() ? camel_case(site.outer_place) + own : own + "Data";
        for (const std::string& choice :
             {customary_name(definition), own, own == "Entity" ? "EntityData" : qualified}) {
            if (name.empty() && !choice.empty() && taken_.insert(choice).second) name = choice;
        }
        for (int repeat = 2; name.empty(); ++repeat) {
            if (taken_.insert(own + std::to_string(repeat)).second) name = own + std::to_string(repeat);
        }
        add(order, name, std::move(definition));
        return name;
    }

    /// The type as it can stand inside another expression.
    std::string expression(const NamedColumn& site) {
        const std::size_t order = next_order_++;
        Outline type = definition(site);
        return type.shape == Outline::Shape::text ? type.text : name_for(order, site, std::move(type));
    }

    /// The type as it can stand after a field's name: an expression, which may have attributes.
    Outline field_type(const NamedColumn& site) {
        const std::size_t order = next_order_++;
        Outline type = definition(site);
        if (type.shape == Outline::Shape::text || type.keys[0] == "type") return type;
        return Outline::of(name_for(order, site, std::move(type)));
    }

    Outline definition(const NamedColumn& site) {
        constexpr std::size_t deepest = 60;  // Within what a type expression may nest.
        const Column& values = site.values;
        if (values.empty() || site.depth > deepest) return Outline::of("any");
        if (std::optional<Outline> type = option(site)) return *type;
        if (entities_.referred_to_by(values, site.place)) return Outline::of("Entity");
        if (const auto variants = group_by_variant(values, site.place)) {
            if (variants->size() > 1 || !is_struct_name(*values[0])) return enumeration(site, *variants);
        }
        if (all(values, [](const Node& node) { return node.shape() == Shape::boolean; })) return Outline::of("bool");
        if (all(values, is_number)) return Outline::of(number_type(values));
        // Where a string needs no quotes, one such as `12` looks like a number.
        const auto is_string = [](const Node& node) { return node.shape() == Shape::string; };
        const auto may_be_string = [&](const Node& node) {
            return is_string(node) || (node.dialect().has_untyped_scalars && node.form() == Form::plain);
        };
        if (any(values, is_string) && all(values, may_be_string)) return Outline::of("String");
        if (all(values,
                [](const Node& node) { return is_parenthesized(node) && (node.is_map() || node.size() == 0); }) &&
            are_structs(values))
            return structure(site);
        if (all(values, [](const Node& node) { return node.is_map(); })) return map(site);
        return all(values, [](const Node& node) { return node.is_list(); }) ? sequence(site) : alternatives(site);
    }

    std::optional<Outline> option(const NamedColumn& site) {
        const auto is_some = [](const Node& node) { return is_wrapper(node) && node.tag() == "Some"; };
        if (!any(site.values, [&](const Node& node) { return node.shape() == Shape::null || is_some(node); }))
            return {};
        Column present;
        for (const Node* node : site.values) {
            if (node->shape() != Shape::null) present.push_back(is_some(*node) ? &node->value(0) : node);
        }
        return Outline::of("Option<" + expression(site.inner(std::move(present), site.place)) + '>');
    }

    /// Of a `one_of`, the first type with the right shape is taken. This order lets no value reach a wrong one.
    Outline alternatives(const NamedColumn& site) {
        if (any(site.values, is_parenthesized)) return Outline::of("any");
        Outline types = Outline::list();
        for (const Shape shape : {Shape::boolean, Shape::string, Shape::number, Shape::list, Shape::map}) {
            Column values = site.values;
            std::erase_if(values, [&](const Node* node) { return node->shape() != shape; });
            if (values.empty()) continue;
            const std::string type = shape == Shape::string   ? "String"
                                     : shape == Shape::number ? number_type(values)
                                                              : expression(site.inner(std::move(values), site.place));
            if (type == "any") return Outline::of(type);
            types.values.push_back(Outline::of(type));
        }
        return entry("one_of", std::move(types));
    }

    Outline enumeration(const NamedColumn& site, const std::vector<Group>& variants) {
        Outline by_name = Outline::map();
        Outline names = Outline::list();
        for (const Group& variant : variants) {
            names.values.push_back(Outline::of(std::string(variant.name)));
            by_name.with(std::string(variant.name), payload(site.inner(variant.values, variant.name)));
        }
        const bool has_payloads = any(site.values, [](const Node& node) { return node.is_container(); });
        return entry("enum", has_payloads ? std::move(by_name) : std::move(names));
    }

    Outline payload(const NamedColumn& variant) {
        const Node& first = *variant.values[0];
        if (!first.is_container()) return {};
        if (!first.tag().empty()) return first.is_map() ? fields(variant, {}) : members(variant);
        const NamedColumn held = variant.inner(values_of(variant.values), variant.place);
        const bool has_fields =
            all(held.values, [](const Node& node) { return node.is_map() && !is_type_map(node); }) &&
            are_structs(held.values) && !group_by_variant(held.values, held.place);
        return has_fields ? fields(held, {}) : Outline::list({Outline::of(expression(held))});
    }

    Outline members(const NamedColumn& site) {
        Outline types = Outline::list();
        for (std::size_t i = 0; i < site.values[0]->size(); ++i)
            types.values.push_back(Outline::of(expression(site.inner(values_at(site.values, i), site.place))));
        return types;
    }

    Outline fields(const NamedColumn& site, std::optional<std::string_view> children) {
        Outline types = Outline::map();
        for (Group& field : group_by_key(site.values)) {
            Outline type = field.name == children ? keyed(std::string(own_list), field.values)
                                                  : field_type(site.inner(std::move(field.values), field.name));
            if (field.owners < site.values.size() && !type.text.starts_with("Option<"))
                type = with_attribute(std::move(type), "optional", Outline::yes());
            types.with(std::string(field.name), std::move(type));
        }
        return types;
    }

    Outline structure(const NamedColumn& site) {
        for (const Group& field : group_by_key(site.values)) {
            if (entities_.defined_by(field.values)) continue;
            if (std::optional<Column> nodes = whole_trees(site.values, field))
                return entry("struct", fields(site.inner(std::move(*nodes), site.place), field.name));
        }
        return entry("struct", fields(site, {}));
    }

    Outline map(const NamedColumn& site) {
        const Column keys = keys_of(site.values);
        const bool defines = entities_.defined_by(site.values);
        if (!keys.empty() && all(site.values, [](const Node& node) { return node.size() == 0 || is_type_map(node); }))
            return Outline::of("TypeMap");
        if (!defines && are_structs(site.values)) return structure(site);
        const bool are_integers =
            !keys.empty() && all(keys, [](const Node& key) { return is_integer_text(key.text()); });
        const bool are_strings = all(keys, [](const Node& key) { return key.shape() == Shape::string; });
        const std::string key = defines ? "Entity" : are_integers ? number_type(keys) : are_strings ? "String" : "any";
        Outline type = Outline::of(
            fmt::format("Map<{}, {}>", key, expression(site.inner(values_of(site.values), singular(site.place)))));
        return defines ? with_attribute(std::move(type), "defines", Outline::of("entities")) : type;
    }

    [[nodiscard]] Outline keyed(std::string type, const Column& lists) const {
        Outline list = Outline::of(std::move(type));
        if (const std::string_view key = key_field(lists); !key.empty())
            list = with_attribute(std::move(list), "key", Outline::of(std::string(key)));
        return entities_.defined_by(lists) ? list.with("defines", Outline::of("entities")) : list;
    }

    Outline sequence(const NamedColumn& site) {
        constexpr std::size_t longest_array = 16;
        const Column& lists = site.values;
        const std::size_t size = lists[0]->size();
        Column elements = values_of(lists);
        if (size > 0 && size <= longest_array && all(lists, [&](const Node& list) { return list.size() == size; })) {
            const bool is_tuple = all(lists, is_parenthesized);
            if (is_tuple && size == 1) return entry("tuple_struct", members(site));
            if (size > 1 && all(elements, is_number) && !entities_.referred_to_by(elements, site.place)) {
                const std::string type = number_type(elements);
                const bool is_vector = type == "f64" && size <= 4;
                if (is_tuple || is_vector || lists.size() > 2) return Outline::of(fmt::format("[{}; {}]", type, size));
            }
            if (is_tuple || (lists.size() > 2 && has_a_shape_for_each_position(lists))) {
                std::vector<std::string> types;
                for (Outline& member : members(site).values) types.push_back(std::move(member.text));
                return Outline::of('(' + join(types, ", ") + ')');
            }
        }
        return keyed("Vec<" + expression(site.inner(std::move(elements), singular(site.place))) + '>', lists);
    }

    /// Whether lists of one length, such as `["sword", 3]`, differ in shape from position to position but not
    /// otherwise.
    static bool has_a_shape_for_each_position(const Column& lists) {
        const std::span<const Node> first = lists[0]->children();
        const auto is_like_first = [&](const Node& list) {
            return std::ranges::equal(list.children(), first, {}, &Node::shape, &Node::shape);
        };
        return std::ranges::count(first, first[0].shape(), &Node::shape) < std::ssize(first) &&
               all(lists, is_like_first);
    }

    std::span<const Document> samples_;
    Entities entities_;
    bool names_root_ = false;
    bool has_nameless_struct_ = false;
    std::size_t next_order_ = 0;
    std::map<std::size_t, std::pair<std::string, Outline>> types_;  ///< In the order of a walk from the root.
    std::map<std::string, std::string> names_;                      ///< By definition.
    /// The built-in names, and some that would say too little.
    std::set<std::string> taken_{"String",  "Entity",  "TypeMap",  "Option", "Vec",      "VecDeque",
                                 "Set",     "HashSet", "BTreeSet", "Map",    "BTreeMap", "Box",
                                 "HashMap", "Self",    "Type",     "Kind",   "Value"};
};

}  // namespace
}  // namespace reflectdiff::inference

namespace reflectdiff {

std::string infer_schema(std::span<const Document> samples) {
    return write_yaml(inference::Inferrer(samples).schema(),
                      fmt::format("Inferred from {}. It allows only the fields and variants that were seen: edit it.",
                                  count_of(samples.size(), "sample")));
}

}  // namespace reflectdiff
