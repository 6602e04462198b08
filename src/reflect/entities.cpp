#include "reflect/entities.hpp"

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

void find_definitions(const Value& value, const LazyPath& lazy_path,
                      const std::function<void(const Value&, const LazyPath&)>& visit) {
    if (!value.node().is_container() || !value.may_hold_definitions()) return;
    if (value.defines()) visit(value, lazy_path);
    for (std::size_t i = 0; i < value.size(); ++i) find_definitions(value.child(i), lazy_path.into(value, i), visit);
}

std::string text_at(const Node& node, const Path& path) {
    const std::optional<Node> found = find_at(node, path);
    if (!found) return {};
    const Node& scalar = unwrapped(*found);
    return scalar.shape() == Shape::string || scalar.shape() == Shape::number ? std::string(scalar.text())
                                                                              : std::string();
}

/// Whether the scalar is the field of an entity that gives its id.
bool is_own_id(const Node& scalar, const LazyPath& lazy_path) {
    const LazyPath* entity = lazy_path.above;
    return entity && entity->container && entity->container->defines() &&
           id_token(scalar).data() == id_of(*entity->container, entity->index).token.data();
}

}  // namespace

std::string Reference::id() const {
    return is_key || scalar.shape() != Shape::string ? key_name(scalar) : std::string(value.referred_id());
}

std::string_view Reference::token() const {
    const std::string_view text = scalar.text();
    const std::string_view id = is_key ? text : value.referred_id();
    if (id.size() == text.size()) return id_token(scalar);
    if (id.empty() || scalar.is_alias()) return {};
    // Escapes such as `\/` shift the id, so it is found as the same occurrence of its characters.
    const std::string_view written = scalar.content();
    std::size_t in_written = written.find(id);
    for (std::size_t at = text.find(id); text.data() + at != id.data() && in_written != std::string_view::npos;
         at = text.find(id, at + 1))
        in_written = written.find(id, in_written + 1);
    return in_written == std::string_view::npos ? std::string_view() : written.substr(in_written, id.size());
}

std::string_view id_token(const Node& scalar) {
    if (scalar.is_container() || scalar.is_alias()) return {};
    const std::string_view content = scalar.content();
    const std::string_view text = scalar.text();
    if (scalar.shape() == Shape::number) return content == text && is_integer_text(text) ? content : std::string_view();
    const bool is_quoted = scalar.form() == Form::double_quoted || scalar.form() == Form::single_quoted;
    if (!is_quoted || content.size() != text.size() + 2 || text.find_first_of("\"'\\\n") != std::string_view::npos)
        return {};
    return content.substr(1, text.size());
}

bool is_numbered_by_index(const Value& container) {
    return container.node().is_list() && !container.get(&Attributes::key);
}

EntityId id_of(const Value& container, std::size_t index) {
    if (is_numbered_by_index(container)) return {std::to_string(index), {}};
    const Node& node = container.node();
    if (node.is_map()) return {key_name(unwrapped(node.key(index))), id_token(unwrapped(node.key(index)))};
    const KeyFields& fields = *container.get(&Attributes::key);
    if (const std::optional<Node> id = fields.find_without_unfolding(node.value(index)))
        return {key_name(*id), id_token(*id)};
    const ScopedUnfold element(node.value(index));
    const std::optional<Node> id = fields.paths().size() == 1 ? find_at(*element, fields.paths()[0]) : std::nullopt;
    if (!id) return {to_string({fields.step_for(*element)}), {}};
    return {key_name(unwrapped(*id)), id_token(unwrapped(*id))};
}

bool id_is_less(std::string_view a, std::string_view b) {
    if (a.starts_with('-') != b.starts_with('-')) return a.starts_with('-');
    if (a.starts_with('-')) std::swap(a, b);
    return std::pair(a.size(), a) < std::pair(b.size(), b);
}

bool is_in_order_of_ids(const Value& container) {
    if (is_numbered_by_index(container)) return true;
    std::string previous;
    for (std::size_t i = 0; i < container.size(); ++i) {
        std::string id = id_of(container, i).text;
        if (!is_integer_text(id) || (i > 0 && !id_is_less(previous, id))) return false;
        previous = std::move(id);
    }
    return true;
}

void for_each_definition(const Value& root, const std::function<void(const Value&, const LazyPath&)>& visit) {
    find_definitions(root, {}, visit);
}

void for_each_id_space(const Value& value, const LazyPath& lazy_path,
                       const std::function<void(const Value&, const LazyPath&)>& visit) {
    constexpr std::size_t large_world = 1000;
    if (!value.node().is_container() || !value.may_hold_definitions()) return;
    if (value.defines()) visit(value, lazy_path);
    if (value.defines() && *value.defines() == entity_space && value.size() > large_world) {
        bool is_nested = false;
        for_each_definition(value.child(0), [&](const Value&, const LazyPath&) { is_nested = true; });
        if (!is_nested) return;
    }
    for (std::size_t i = 0; i < value.size(); ++i) for_each_id_space(value.child(i), lazy_path.into(value, i), visit);
}

const std::string* space_of_keys(const Value& map) {
    const Type* key = map.key_type();
    return key && key->attributes.refers && !map.defines() ? &*key->attributes.refers : nullptr;
}

void for_each_reference(const Value& value, const LazyPath& lazy_path,
                        const std::function<void(const Reference&)>& visit) {
    if (!value.may_hold_references()) return;
    if (!value.node().is_container()) {
        const bool is_id = value.node().shape() == Shape::number || value.node().shape() == Shape::string;
        if (value.refers() && is_id) visit({*value.refers(), value.node(), value, lazy_path, false});
        return;
    }
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    const std::string* key_space = space_of_keys(open);
    for (std::size_t i = 0; i < open.size(); ++i) {
        const LazyPath inner = lazy_path.into(open, i);
        if (key_space) visit({*key_space, unwrapped(unfolded->key(i)), open, inner, true});
        for_each_reference(open.child(i), inner, visit);
    }
}

bool is_possible_reference(const Value& value) {
    const bool is_untyped = !value.type() || value.is(TypeKind::any);
    return is_untyped && !value.is_described() && !value.refers() && !value.get(&Attributes::unless) &&
           !value.get(&Attributes::counts) && !value.get(&Attributes::entry_of) && !value.formula() &&
           !id_token(value.node()).empty();
}

bool has_possible_references_as_keys(const Value& map) {
    return map.node().is_map() && (!map.type() || map.is(TypeKind::any)) && !map.is_described() && !map.defines();
}

void for_each_possible_reference(const Value& value, const LazyPath& lazy_path,
                                 const std::function<void(const Reference&)>& visit) {
    static const std::string space(entity_space);
    if (!value.may_hold_possible_references() || value.get(&Attributes::entry_of)) return;
    if (!value.node().is_container()) {
        if (is_possible_reference(value) && !is_own_id(value.node(), lazy_path))
            visit({space, value.node(), value, lazy_path, false});
        return;
    }
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    const bool has_untyped_keys = has_possible_references_as_keys(open);
    for (std::size_t i = 0; i < open.size(); ++i) {
        const LazyPath inner = lazy_path.into(open, i);
        if (has_untyped_keys && !id_token(unwrapped(unfolded->key(i))).empty())
            visit({space, unwrapped(unfolded->key(i)), open, inner, true});
        for_each_possible_reference(open.child(i), inner, visit);
    }
}

std::optional<std::string> enclosing_id(const LazyPath& lazy_path) {
    if (!lazy_path.container) return std::nullopt;
    return lazy_path.container->defines() ? id_of(*lazy_path.container, lazy_path.index).text
                                          : enclosing_id(*lazy_path.above);
}

void for_each_sure_reference(const Value& value, const std::function<void(const Reference&)>& visit) {
    for_each_reference(value, {}, visit);
    for_each_possible_reference(value, {}, [&](const Reference& reference) {
        if (is_beyond_chance(reference.scalar.text())) visit(reference);
    });
}

void for_each_with(Feature feature, const Value& value, const LazyPath& lazy_path,
                   const std::function<void(const Value&, const LazyPath&)>& visit) {
    if (!value.may_hold(feature)) return;
    if (value.has(feature)) visit(value, lazy_path);
    for (std::size_t i = 0; i < value.size(); ++i)
        for_each_with(feature, value.child(i), lazy_path.into(value, i), visit);
}

void for_each_grid(const Value& value, const LazyPath& lazy_path,
                   const std::function<void(const Value&, const LazyPath&)>& visit) {
    if (!value.may_hold(Feature::grid)) return;
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    if (open.grid_width()) return visit(open, lazy_path);
    for (std::size_t i = 0; i < open.size(); ++i) for_each_grid(open.child(i), lazy_path.into(open, i), visit);
}

std::string label_of(const Value& container, std::size_t index) {
    static const std::vector<Path> usual{
        {{.name = "name"}}, {{.name = "Name"}}, {{.name = "label"}}, {{.name = "title"}}};
    const auto& paths = container.get(&Attributes::label);
    const ScopedUnfold element(container.node().value(index));
    for (const Path& path : paths ? *paths : usual) {
        if (std::string text = text_at(*element, path); !text.empty()) return text;
    }
    return {};
}

}  // namespace reflectdiff
