#include <array>

#include "api/reflect/handles.hpp"

namespace reflectdiff::reflect {

// The public enum is the inner one without its last kind, which `resolved` looks through.
static_assert(static_cast<int>(TypeKind::one_of) == static_cast<int>(InnerTypeKind::one_of));

std::string_view name_of(TypeKind kind) {
    constexpr std::array<std::string_view, 19> names{
        "any", "bool",  "integer", "real",     "char",  "string",       "entity", "opaque", "option", "list",
        "set", "array", "map",     "type map", "tuple", "tuple struct", "struct", "enum",   "one of"};
    return names.at(static_cast<std::size_t>(kind));
}

const std::string& Type::name() const {
    return state_->type.name;
}

TypeKind Type::kind() const {
    return static_cast<TypeKind>(state_->type.resolved().kind);
}

std::vector<Field> Type::fields() const {
    std::vector<Field> fields;
    if (kind() != TypeKind::structure) return fields;
    for (const reflectdiff::Field& field : state_->type.resolved().fields) fields.push_back(*find_field(field.name));
    return fields;
}

std::optional<Field> Type::find_field(std::string_view name) const {
    const InnerType& type = state_->type.resolved();
    const reflectdiff::Field* field = kind() == TypeKind::structure ? type.field(name) : nullptr;
    if (!field) return std::nullopt;
    return Field{field->name, Handles::wrap(state_->reflector, *field->type),
                 type.partial || field->type->may_be_absent()};
}

std::vector<Variant> Type::variants() const {
    std::vector<Variant> variants;
    if (kind() != TypeKind::enumeration) return variants;
    for (const reflectdiff::Field& variant : state_->type.resolved().fields) {
        variants.push_back({variant.name, std::nullopt});
        if (variant.type) variants.back().payload = Handles::wrap(state_->reflector, *variant.type);
    }
    return variants;
}

std::vector<Type> Type::parts() const {
    std::vector<Type> parts;
    for (const InnerType* part : state_->type.resolved().parts)
        parts.push_back(Handles::wrap(state_->reflector, *part));
    return parts;
}

std::size_t Type::length() const {
    return state_->type.resolved().length;
}

unsigned Type::bits() const {
    return state_->type.resolved().bits;
}

bool Type::is_signed() const {
    return state_->type.resolved().is_signed;
}

std::optional<std::string> Type::attribute(const std::string& name) const {
    const std::map<std::string, std::string> all = state_->type.all_written_attributes();
    const auto found = all.find(name);
    return found == all.end() ? std::nullopt : std::optional(found->second);
}

const void* Type::definition() const {
    return &state_->type.resolved();
}

}  // namespace reflectdiff::reflect
