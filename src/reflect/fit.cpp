#include "reflect/fit.hpp"

#include "base/number.hpp"

namespace reflectdiff {
namespace {

bool is_untyped_scalar(const Node& node) {
    return node.dialect().has_untyped_scalars && node.form() == Form::plain && node.shape() != Shape::null;
}

/// A struct with no fields is `()` in RON, and `{}` or `null` in JSON.
bool is_unit(const Node& node) {
    return node.shape() == Shape::null || (node.is_list() && node.size() == 0);
}

bool has_shape_of(const Node& node, const Type& type) {
    switch (type.kind) {
        case TypeKind::boolean: return node.shape() == Shape::boolean;
        case TypeKind::integer:
        case TypeKind::real: return node.shape() == Shape::number || number_in(node);
        case TypeKind::character:
        case TypeKind::string: return node.shape() == Shape::string || is_untyped_scalar(node);
        case TypeKind::entity: return node.shape() == Shape::number || node.shape() == Shape::string;
        case TypeKind::list:
        case TypeKind::set: return node.is_list() || node.form() == Form::bytes;
        case TypeKind::array: return node.is_list() && node.size() == type.length;
        case TypeKind::tuple:
        case TypeKind::tuple_struct:
            if (type.partial && node.is_list()) return node.size() <= type.parts.size();
            return type.parts.empty() ? is_unit(node) : node.is_list() && node.size() == type.parts.size();
        case TypeKind::map:
        case TypeKind::type_map: return node.is_map();
        case TypeKind::structure:
            if (node.form() == Form::range) return type.field("start") || type.field("end") || type.fields.empty();
            if (node.dialect().has_type_names &&
                (node.form() == Form::plain ? node.text() == type.name : is_unit(node)))
                return true;
            return node.is_map() || (type.fields.empty() && node.shape() == Shape::null);
        default: return true;
    }
}

Reading read_variant(const Node& node, const Type& type) {
    const std::string_view name = variant_name(node);
    if (name.empty()) return {};
    const Field* variant = type.field(name);
    if (!variant) return {.enumeration = &type};
    if (node.tag().empty()) {
        const bool fits =
            node.is_map() == (variant->type != nullptr) || (node.is_map() && node.value(0).shape() == Shape::null);
        return {fits ? &type : nullptr, &type, variant};
    }
    if (!variant->type) return {is_unit(node) ? &type : nullptr, &type, variant};
    return {read_as(node, *variant->type).type, &type, variant};
}

Reading read_newtype(const Node& node, const Type& type) {
    const Type& inner = *type.parts[0];
    const bool holds_one = node.is_list() && node.size() == 1;
    const Reading direct = read_as(node, inner);
    if (!holds_one) return !direct.type && type.partial && node.is_list() && node.size() == 0 ? Reading{&type} : direct;
    const bool wrapped_fits = read_as(node.value(0), inner).type != nullptr;
    if (node.form() == Form::parenthesized) return wrapped_fits || !direct.type ? Reading{&type} : direct;
    // Bevy wrote `[7]` for a newtype up to 0.14.
    const bool is_sequence = direct.type && (direct.type->kind == TypeKind::list || direct.type->kind == TypeKind::set);
    const bool direct_fits = direct.type && (!is_sequence || read_as(node.value(0), *direct.type->parts[0]).type);
    return !direct_fits && wrapped_fits ? Reading{&type} : direct;
}

}  // namespace

std::optional<std::string> number_in(const Node& node) {
    if (node.shape() == Shape::number) return std::string(node.text());
    return is_untyped_scalar(node) ? respell_decimal(node.text()) : std::nullopt;
}

Reading read_as(const Node& node, const Type& declared) {
    const Type& type = declared.resolved();
    if (type.kind == TypeKind::one_of) {
        for (const Type* alternative : type.parts) {
            if (const Reading reading = read_as(node, *alternative); reading.type) return reading;
        }
        return {};
    }
    if (type.kind == TypeKind::option) {
        const bool spelled_out = node.shape() == Shape::null || (is_wrapper(node) && node.tag() == "Some");
        return spelled_out ? Reading{&type} : read_as(node, *type.parts[0]);
    }
    if (type.kind == TypeKind::enumeration) return read_variant(node, type);
    if (type.is_transparent()) return read_newtype(node, type);
    return {has_shape_of(node, type) ? &type : nullptr};
}

}  // namespace reflectdiff
