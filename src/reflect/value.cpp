#include "reflect/value.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

Kind kind_from_structure(const Node& node) {
    if (node.dialect().is_bare_name(node) || (node.form() == Form::parenthesized && node.tag() == "Some"))
        return Kind::enumeration;
    if (!node.is_container()) return Kind::opaque;
    if (node.form() != Form::parenthesized) return node.is_map() ? Kind::map : Kind::list;
    return node.is_map() ? Kind::structure : node.tag().empty() ? Kind::tuple : Kind::tuple_struct;
}

}  // namespace

const Attributes Value::no_attributes;

std::string_view name_of(Kind kind) {
    constexpr std::array<std::string_view, 9> names{"struct", "tuple struct", "tuple", "array", "list",
                                                    "map",    "set",          "enum",  "value"};
    return names.at(static_cast<std::size_t>(kind));
}

Value Reflector::root(const Node& node) const {
    Value value;
    value.node_ = &node;
    value.reflector_ = this;
    value.state_ = rules.start();
    value.selected_ = std::ranges::none_of(rules.rules(), [](const Rule& rule) { return rule.attributes.only; });
    // The root type of a stream is that of each document, unless it is a list.
    const bool is_for_documents =
        node.form() == Form::stream && root_type && root_type->resolved().kind != TypeKind::list;
    value.bind(is_for_documents || node.shape() == Shape::absent ? nullptr : root_type, nullptr);
    return value;
}

Value Reflector::unfiltered_root(const Node& node) const {
    Value value = root(node);
    value.selected_ = true;
    value.filters_ = false;
    return value;
}

Value Reflector::typed(const Node& node, const Type* type) const {
    Value value;
    value.node_ = &node;
    value.reflector_ = this;
    value.bind(type, nullptr);
    return value;
}

bool Reflector::has_only_stable_ids() const {
    // A scalar that has `refers` too declares one id, which no matching could change.
    const auto is_stable = [](const Attributes& said) { return !said.defines || said.stable || said.refers; };
    return std::ranges::all_of(rules.rules(), is_stable, &Rule::attributes) &&
           std::ranges::all_of(types.all(), is_stable, &Type::attributes);
}

void Value::bind(const Type* declared, const Attributes* carried) {
    declared_ = state_ && state_->attributes.type && !carried ? state_->attributes.type : declared;
    reading_ = declared_ ? read_as(*node_, *declared_) : Reading();
    attributes_ = carried ? carried : declared_ ? &declared_->attributes : &no_attributes;
    if (!carried && declared_ && declared_->kind == TypeKind::one_of) {
        const auto fits = [&](const Type* alternative) { return read_as(*node_, *alternative).type != nullptr; };
        const auto chosen = std::ranges::find_if(declared_->parts, fits);
        if (chosen != declared_->parts.end()) attributes_ = &(*chosen)->attributes;
    }
    if (!state_ && attributes_ == &no_attributes) return;
    if (const auto& tolerance = get(&Attributes::tolerance)) tolerance_ = &*tolerance;
    if (const auto& noise = get(&Attributes::noise)) noise_ = &*noise;
    if (get(&Attributes::refers)) referring_ = state_ && state_->attributes.refers ? &state_->attributes : attributes_;
    for (const Attributes* source : {attributes_, state_ ? &state_->attributes : attributes_}) {
        if (source->parent || source->children || source->roots || source->parts) relation_ = source;
    }
    derived_ |= get(&Attributes::derived);
    essential_ |= get(&Attributes::essential);
    described_ = get(&Attributes::described).value_or(described_);
    selected_ |= get(&Attributes::only);
}

Kind Value::kind() const {
    if (get(&Attributes::opaque) && !wraps()) return Kind::opaque;
    if (reading_.variant && type()) return Kind::enumeration;
    switch (type() ? type()->kind : TypeKind::any) {
        case TypeKind::any: break;
        case TypeKind::option: return Kind::enumeration;
        case TypeKind::structure: return Kind::structure;
        case TypeKind::tuple_struct: return Kind::tuple_struct;
        case TypeKind::tuple: return Kind::tuple;
        case TypeKind::array: return Kind::array;
        case TypeKind::map:
        case TypeKind::type_map: return Kind::map;
        case TypeKind::list:
        case TypeKind::set: return get(&Attributes::unordered) ? Kind::set : Kind::list;
        default: return Kind::opaque;
    }
    const Kind kind = kind_from_structure(*node_);
    return kind == Kind::list && get(&Attributes::unordered) ? Kind::set : kind;
}

bool Value::wraps() const {
    return node_->is_list() && ((type() && type()->is_transparent()) || is_wrapper(*node_));
}

const Type* Value::child_type(std::size_t index) const {
    if (!type()) return node_->form() == Form::stream && !declared_ ? reflector_->root_type : nullptr;
    switch (type()->kind) {
        case TypeKind::option:
        case TypeKind::list:
        case TypeKind::set:
        case TypeKind::array: return type()->parts[0];
        case TypeKind::map: return type()->parts[1];
        case TypeKind::tuple:
        // Of a `partial` one that lacks members, nothing says which are left.
        case TypeKind::tuple_struct: return size() == type()->parts.size() ? type()->parts[index] : nullptr;
        case TypeKind::type_map: return reflector_->types.find(node_->key(index).text());
        case TypeKind::enumeration: return reading_.variant->type;
        case TypeKind::structure: {
            const Field* field = type()->field(node_->key(index).text());
            return field ? field->type : nullptr;
        }
        default: return nullptr;
    }
}

Value Value::child(std::size_t index, std::size_t shown_index) const {
    Value child = *this;
    child.node_ = &node_->value(index);
    if (is_bare() && !declared_ && node_->form() != Form::stream) return child;
    if (node_->is_map()) child.outer_holder_ = std::exchange(child.holder_, node_);
    if (state_) child.state_ = reflector_->rules.next(*state_, *node_, index, shown_index);
    child.bind(child_type(index), wraps() && declared_ && !reading_.variant ? attributes_ : nullptr);
    const auto& unless = child.get(&Attributes::unless);
    const bool is_excepted = unless && node_->find(*unless);
    if (is_excepted) child.referring_ = nullptr;
    if (child.referring_ && !child.node_->is_container()) child.choose_reference_form();
    child.is_computed_ = !is_excepted && child.get(&Attributes::computed);
    child.derived_ |= child.is_computed_;
    return child;
}

void Value::choose_reference_form() {
    const auto fits = [&](const Attributes& form) { return !form.prefix || node_->text().starts_with(*form.prefix); };
    const std::span<const Attributes> forms =
        referring_->reference_forms ? std::span(*referring_->reference_forms) : std::span(referring_, 1);
    const auto form = std::ranges::find_if(forms, fits);
    referring_ = form == forms.end() ? nullptr : &*form;
}

std::string_view Value::referred_id() const {
    if (!referring_) return node_->text();
    const std::string_view rest = node_->text().substr(referring_->prefix ? referring_->prefix->size() : 0);
    return referring_->until ? rest.substr(0, rest.find(*referring_->until)) : rest;
}

const CellLayout* Value::cell_layout() const {
    const auto& layouts = get(&Attributes::encoded);
    if (!layouts) return nullptr;
    const auto holds = [&](const std::pair<std::string, std::string>& condition) {
        const Node* field = holder_ ? holder_->find(condition.first) : nullptr;
        if (!field && outer_holder_) field = outer_holder_->find(condition.first);
        return field && unwrapped(*field).text() == condition.second;
    };
    const auto found = std::ranges::find_if(
        *layouts, [&](const CellLayout& layout) { return std::ranges::all_of(layout.when, holds); });
    return found == layouts->end() ? nullptr : &*found;
}

Value Value::with_node(const Node& node) const {
    Value value = *this;
    value.node_ = &node;
    return value;
}

bool Value::refers_to_none() const {
    const auto matches = [&](const std::string& glob) { return matches_glob(glob, node_->text()); };
    return referring_ && referring_->none && std::ranges::any_of(*referring_->none, matches);
}

std::optional<std::size_t> Value::grid_size(const std::optional<std::string>& declared) const {
    if (!declared || wraps() || !(node_->is_list() || (node_->shape() == Shape::string && cell_layout())))
        return std::nullopt;
    if (const auto number = parse_unsigned(*declared)) return number;
    const Node* field = holder_ ? holder_->find(*declared) : nullptr;
    return field ? parse_unsigned(unwrapped(*field).text()) : std::nullopt;
}

const std::string* Value::defines() const {
    const auto& space = get(&Attributes::defines);
    return space && node_->is_container() && !wraps() ? &*space : nullptr;
}

bool Value::may_hold_definitions() const {
    const Type* inside = node_->form() == Form::stream && !declared_ ? reflector_->root_type : declared_;
    return get(&Attributes::defines) || (state_ && state_->reaches_definitions) ||
           (inside && inside->reaches_definitions);
}

bool Value::may_hold_possible_references() const {
    const bool has_types_inside = declared_ || (node_->form() == Form::stream && reflector_->root_type);
    return !described_ || has_types_inside || (state_ && state_->reaches_open_parts);
}

bool Value::may_hold(Feature feature) const {
    const Type* inside = node_->form() == Form::stream && !declared_ ? reflector_->root_type : declared_;
    return (state_ && state_->reachable_features.has(feature)) || (inside && inside->reachable_features.has(feature)) ||
           (attributes_ != &no_attributes && attributes_->has(feature));
}

bool Value::may_hold_references() const {
    const Type* inside = node_->form() == Form::stream && !declared_ ? reflector_->root_type : declared_;
    return referring_ || get(&Attributes::counts) || (state_ && state_->reaches_references) ||
           (inside && inside->reaches_references);
}

}  // namespace reflectdiff
