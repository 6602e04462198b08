#include "reflect/type.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace reflectdiff {

const Field* Type::field(std::string_view field_name) const {
    auto found = std::ranges::find(fields, field_name, &Field::name);
    if (found == fields.end() && any_case) {
        const auto letters = [](std::string_view text) {
            return lower_case(replace_all(replace_all(text, "_", ""), "-", ""));
        };
        found = std::ranges::find(fields, letters(field_name), [&](const Field& each) { return letters(each.name); });
    }
    return found == fields.end() ? nullptr : &*found;
}

bool Type::is_transparent() const {
    return kind == TypeKind::alias || kind == TypeKind::option || (kind == TypeKind::tuple_struct && parts.size() == 1);
}

bool Type::may_be_absent() const {
    return attributes.optional || attributes.default_value || attributes.ignore || resolved().kind == TypeKind::option;
}

std::map<std::string, std::string> Type::all_written_attributes() const {
    std::map<std::string, std::string> all = written_attributes;
    if (is_transparent()) all.merge(parts[0]->all_written_attributes());
    return all;
}

const Document* Type::filling() const {
    for (const Type* type = this;; type = type->parts[0]) {
        if (type->fill) return &*type->fill;
        if (type->kind != TypeKind::alias) break;
    }
    return attributes.default_value ? &*attributes.default_value : nullptr;
}

Type& TypeRegistry::declare(const std::string& name) {
    Type*& type = named_[name];
    if (!type) type = &anonymous({.name = name});
    return *type;
}

Type& TypeRegistry::anonymous(Type type) {
    return types_.emplace_back(std::move(type));
}

const Type* TypeRegistry::find(std::string_view name) const {
    const auto found = named_.find(name);
    return found == named_.end() ? nullptr : found->second;
}

std::vector<std::string> TypeRegistry::names() const {
    std::vector<std::string> names;
    names.reserve(named_.size());
    for (const auto& entry : named_) names.push_back(entry.first);
    return names;
}

const Type* TypeRegistry::link() {
    // Reading a value follows transparent types and alternatives without consuming any of it, so they must come to an
    // end.
    std::unordered_map<const Type*, bool> ends;
    const std::function<bool(const Type&, std::size_t)> comes_to_an_end = [&](const Type& type, std::size_t depth) {
        if (!type.is_transparent() && type.kind != TypeKind::one_of) return true;
        if (const auto [known, is_new] = ends.try_emplace(&type, false); !is_new) return known->second;
        return ends[&type] =
                   depth < limits::nesting &&
                   std::ranges::all_of(type.parts, [&](const Type* part) { return comes_to_an_end(*part, depth + 1); });
    };
    for (Type& type : types_) {
        if (!comes_to_an_end(type, 0)) return &type;
        for (const Type* outer = &type; outer->is_transparent(); outer = outer->parts[0]) {
            type.attributes.inherit(outer->parts[0]->attributes);
        }
    }
    find_entities();
    find_features();
    return nullptr;
}

void TypeRegistry::find_entities() {
    const auto spread = [&](bool Type::* reaches, auto has_its_own) {
        for (bool changed = true; changed;) {
            changed = false;
            const bool any_named =
                std::ranges::any_of(named_, [&](const auto& entry) { return entry.second->*reaches; });
            for (Type& type : types_) {
                if (type.*reaches) continue;
                type.*reaches = has_its_own(type) || (type.kind == TypeKind::type_map && any_named) ||
                                std::ranges::any_of(type.parts, [&](const Type* part) { return part->*reaches; }) ||
                                std::ranges::any_of(type.fields, [&](const Field& field) {
                                    return field.type && field.type->*reaches;
                                });
                changed |= type.*reaches;
            }
        }
    };
    spread(&Type::reaches_definitions, [](const Type& type) { return type.attributes.defines.has_value(); });
    spread(&Type::reaches_references,
           [](const Type& type) { return type.attributes.refers || type.attributes.counts; });
}

void TypeRegistry::find_features() {
    Features of_named;
    for (Type& type : types_) type.reachable_features = type.attributes.features();
    for (bool changed = true; std::exchange(changed, false);) {
        for (const auto& entry : named_) of_named.add_all(entry.second->reachable_features);
        for (Type& type : types_) {
            if (type.kind == TypeKind::type_map) changed |= type.reachable_features.add_all(of_named);
            for (const Type* part : type.parts) changed |= type.reachable_features.add_all(part->reachable_features);
            for (const Field& field : type.fields)
                changed |= field.type && type.reachable_features.add_all(field.type->reachable_features);
        }
    }
}

}  // namespace reflectdiff
