#include "schema/evolution/type_comparer.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "schema/evolution/type_forms.hpp"

namespace reflectdiff {
namespace {

/// Follows a type to the one that it stands for, and gathers the attributes on the way. Given `types`, it stops at the
/// first one that has a name there.
const Type& look_through(const Type& type, WrittenAttributes& attributes, const TypeRegistry* types = nullptr) {
    if (types && types->declares(type)) return type;
    attributes.insert(type.written_attributes.begin(), type.written_attributes.end());
    return type.kind == TypeKind::alias ? look_through(*type.parts[0], attributes, types) : type;
}

/// Whether `rschema validate` checks something of a file because of this attribute, or lets something pass.
bool demands_something(std::string_view name) {
    constexpr std::array<std::string_view, 10> names{"refers", "parent",  "children", "roots",    "parts",
                                                     "grid",   "encoded", "unique",   "entry_of", "nonempty"};
    return std::ranges::count(names, name) > 0;
}

bool allows_something(std::string_view name) {
    constexpr std::array<std::string_view, 9> names{"defines", "none",  "unless", "prefix", "until",
                                                    "owner",   "table", "scope",  "bits"};
    return std::ranges::count(names, name) > 0;
}

}  // namespace

TypeComparer::TypeComparer(const Reflector& before, const Reflector& after)
    : before_(before), after_(after), heirs_(heirs_of_types(before.types, after.types)) {}

void TypeComparer::add(SchemaChange change) {
    if (!can_occur_ && change.effect != Effect::none) {
        change.effect = Effect::none;
        change.hint = "no file holds this type";
    }
    changes_.push_back(std::move(change));
}

void TypeComparer::retyped(const Type& before, const Type& after, const std::string& path, Effect effect,
                           std::string hint) {
    // The name of a type that has been defined anew says nothing.
    const auto shown = [&](const Type& type) {
        return before.name == after.name || type.name == path ? form_of(type) : summary_of(type);
    };
    add({Op::modified, path, fmt::format("{} -> {}", shown(before), shown(after)), effect, std::move(hint)});
}

void TypeComparer::compare_attributes(const WrittenAttributes& before, const WrittenAttributes& after,
                                      const std::string& path) {
    WrittenAttributes all = before;
    all.insert(after.begin(), after.end());
    for (const auto& entry : all) {
        const std::string& name = entry.first;
        const auto shown = [&](const WrittenAttributes& side) {
            return side.contains(name) ? abbreviate(side.at(name), 60) : "not set";
        };
        if (before.contains(name) && after.contains(name) && before.at(name) == after.at(name)) continue;
        const bool is_checked = (after.contains(name) && demands_something(name)) || allows_something(name) ||
                                (name == "key" && after.contains("defines"));
        add({Op::modified, path, fmt::format("{}: {} -> {}", name, shown(before), shown(after)),
             is_checked ? Effect::may_refuse : Effect::none, is_checked ? "files are checked for this" : ""});
    }
}

void TypeComparer::compare(const Type& before, const Type& after, const std::string& path, bool has_filling) {
    WrittenAttributes old_attributes;
    WrittenAttributes new_attributes;
    const Type& old_named = look_through(before, old_attributes, &before_.types);
    const Type& new_named = look_through(after, new_attributes, &after_.types);
    const bool was_named = before_.types.declares(old_named);
    const bool is_named = after_.types.declares(new_named);
    const auto heir = was_named ? heirs_.find(old_named.name) : heirs_.end();
    if (heir != heirs_.end() && heir->second == &new_named) {
        waiting_.emplace_back(&old_named, &new_named);
        return compare_attributes(old_attributes, new_attributes, path);
    }
    const Type& old_type = look_through(old_named, old_attributes);
    const Type& new_type = look_through(new_named, new_attributes);
    compare_attributes(old_attributes, new_attributes, path);
    const bool has_same_form = old_type.kind == new_type.kind && summary_of(old_type) == summary_of(new_type);
    if (old_named.name != new_named.name && (was_named || is_named) && (has_same_form || !old_type.fields.empty()) &&
        old_type.kind == new_type.kind)
        retyped(old_named, new_named, path, Effect::none);
    // A type that holds itself does so through a name, and that is where the walk has to end.
    if ((was_named || is_named) && !compared_.emplace(&old_type, &new_type).second) return;
    compare_definitions(old_type, new_type, path, has_filling);
}

void TypeComparer::compare_named(const Type& before, const Type& after) {
    if (!compared_.emplace(&before, &after).second) return;
    compare_attributes(before.written_attributes, after.written_attributes, after.name);
    if (before.kind != TypeKind::alias && after.kind != TypeKind::alias)
        return compare_definitions(before, after, after.name, false);
    // Without its name and attributes, the definition is not taken for the one that has just been compared.
    const auto inside = [](const Type& type) {
        return type.kind == TypeKind::alias ? Type{.kind = TypeKind::alias, .parts = type.parts}
                                            : Type{.kind = type.kind,
                                                   .parts = type.parts,
                                                   .fields = type.fields,
                                                   .open = type.open,
                                                   .partial = type.partial,
                                                   .any_case = type.any_case};
    };
    compare(unnamed_.emplace_back(inside(before)), unnamed_.emplace_back(inside(after)), after.name);
}

void TypeComparer::compare_definitions(const Type& before, const Type& after, const std::string& path,
                                       bool has_filling) {
    if (takes_anything(before) || takes_anything(after)) {
        if (takes_anything(before) != takes_anything(after))
            retyped(before, after, path, takes_anything(after) ? Effect::none : Effect::may_refuse);
    } else if (before.kind == TypeKind::one_of || after.kind == TypeKind::one_of) {
        compare_alternatives(before, after, path);
    } else if (before.is_transparent() && after.is_transparent() && before.kind == after.kind) {
        if (before.partial && !after.partial) add({Op::modified, path, "partial: true -> false", Effect::may_refuse});
        compare(*before.parts[0], *after.parts[0], path);
    } else if (after.kind == TypeKind::option || (is_newtype(after) && before.kind != TypeKind::option)) {
        retyped(before, after, path, Effect::none, "for RON, migrate writes the wrapper");
        compare(before, *after.parts[0], path);
    } else if (before.is_transparent()) {
        const bool mends_all = is_newtype(before) ? !before.partial : has_filling;
        retyped(before, after, path, mends_all ? Effect::migrates : Effect::may_refuse,
                is_newtype(before) || has_filling ? "migrate unwraps it"
                                                  : "a value that is missing needs a 'fill' or a 'default'");
        compare(*before.parts[0], after, path);
    } else if (is_sequence(before) && is_sequence(after)) {
        compare_sequences(before, after, path);
    } else if (before.kind != after.kind || before.kind == TypeKind::integer || before.kind == TypeKind::real) {
        if (const std::optional<Effect> effect = effect_of_retyping(before, after))
            retyped(before, after, path, *effect);
    } else if (before.kind == TypeKind::structure) {
        compare_structs(before, after, path);
    } else if (before.kind == TypeKind::enumeration) {
        compare_enums(before, after, path);
    } else if (before.kind == TypeKind::map) {
        compare(*before.parts[0], *after.parts[0], path + " (key)");
        compare(*before.parts[1], *after.parts[1], path + ".*");
    } else if (before.kind == TypeKind::type_map && can_occur_) {
        reaches_all_types_ = has_type_map_ = true;
    }
}

void TypeComparer::compare_alternatives(const Type& before, const Type& after, const std::string& path) {
    const AlternativePairs pairs = pair_alternatives(before, after);
    if (pairs.loses_values || alternatives_of(before).size() != alternatives_of(after).size())
        retyped(before, after, path, pairs.loses_values ? Effect::may_refuse : Effect::none);
    for (const auto& [earlier, later] : pairs.pairs) compare(*earlier, *later, path);
}

void TypeComparer::compare_sequences(const Type& before, const Type& after, const std::string& path) {
    const std::optional<std::size_t> old_length = fixed_length_of(before);
    const std::optional<std::size_t> new_length = fixed_length_of(after);
    const bool fits =
        !new_length ||
        (old_length && (after.partial ? *old_length <= *new_length : old_length == new_length && !before.partial));
    // `[]` is not the only way to write a tuple of nothing.
    const bool loses_null =
        old_length == 0 && before.kind != TypeKind::array && (after.kind == TypeKind::array || !new_length);
    if (!fits || loses_null || before.kind != after.kind || old_length != new_length)
        retyped(before, after, path, fits && !loses_null ? Effect::none : Effect::may_refuse);
    const std::size_t members = std::max(before.parts.size(), after.parts.size());
    for (std::size_t i = 0; i < members; ++i) {
        const Type* const earlier = element_type(before, i);
        const Type* const later = element_type(after, i);
        if (earlier && later) compare(*earlier, *later, members > 1 ? fmt::format("{}[{}]", path, i) : path + "[*]");
    }
}

void TypeComparer::compare_structs(const Type& before, const Type& after, const std::string& path) {
    const auto compare_flag = [&](std::string_view name, bool Type::* flag, Effect if_taken_away) {
        if (before.*flag != after.*flag)
            add({Op::modified, path, fmt::format("{}: {} -> {}", name, before.*flag, after.*flag),
                 before.*flag ? if_taken_away : Effect::none});
    };
    compare_flag("open", &Type::open, Effect::may_refuse);
    compare_flag("any_case", &Type::any_case, Effect::migrates);
    compare_flag("partial", &Type::partial, Effect::none);  // Each field that is needed now says so itself.
    const std::vector<const Field*> heirs = heirs_of_members(before, after);
    for (std::size_t i = 0; i < heirs.size(); ++i) {
        const Field& field = before.fields[i];
        if (heirs[i]) {
            compare_field(before, field, after, *heirs[i], path + '.' + heirs[i]->name);
        } else if (after.open && !after.field(field.name)) {
            add({Op::removed, path + '.' + field.name, "removed"});
        } else {
            add({Op::removed, path + '.' + field.name, "removed", Effect::migrates, "migrate drops it"});
        }
    }
    for (const Field& field : after.fields) {
        if (std::ranges::count(heirs, &field) > 0) continue;
        const Document* const filling = field.type->filling();
        const bool is_needed = !after.partial && !field.type->may_be_absent();
        SchemaChange change{Op::added, path + '.' + field.name, "added, " + summary_of(*field.type)};
        if (filling) change.hint = "migrate fills it with " + abbreviate(filling->source().text(), 60);
        // A struct with no fields may be written as null.
        if (is_needed || before.fields.empty())
            change.effect = filling || !is_needed ? Effect::migrates : Effect::may_refuse;
        if (is_needed && !filling) change.hint = "it needs a 'fill' or a 'default', or a 'was' if it had another name";
        if (before.open && !takes_anything(field.type->resolved()) && change.effect != Effect::may_refuse)
            change = {change.op, change.path, change.description, Effect::may_refuse,
                      "an open struct may have it already, with any value"};
        add(std::move(change));
    }
}

void TypeComparer::compare_field(const Type& before, const Field& ancestor, const Type& after, const Field& heir,
                                 const std::string& path) {
    if (ancestor.name != heir.name) {
        const bool may_clash = before.open && !before.field(heir.name);
        add({Op::renamed, path, "renamed from " + ancestor.name, may_clash ? Effect::may_refuse : Effect::migrates,
             may_clash ? "an open struct may have the new name already" : "migrate renames it"});
    }
    const bool was_needed = !before.partial && !ancestor.type->may_be_absent();
    const bool is_needed = !after.partial && !heir.type->may_be_absent();
    const bool has_filling = heir.type->filling() || ancestor.type->attributes.default_value;
    if (is_needed && !was_needed && ancestor.type->resolved().kind != TypeKind::option) {
        add({Op::modified, path, "no longer optional", has_filling ? Effect::migrates : Effect::may_refuse,
             has_filling ? "migrate fills it" : "a value that is missing needs a 'fill' or a 'default'"});
    }
    compare(*ancestor.type, *heir.type, path, is_needed && heir.type->filling());
}

void TypeComparer::compare_enums(const Type& before, const Type& after, const std::string& path) {
    if (before.any_case != after.any_case) {
        add({Op::modified, path, fmt::format("any_case: {} -> {}", before.any_case, after.any_case),
             before.any_case ? Effect::migrates : Effect::none});
    }
    const std::vector<const Field*> heirs = heirs_of_members(before, after);
    for (std::size_t i = 0; i < heirs.size(); ++i) {
        const Field& variant = before.fields[i];
        if (!heirs[i]) {
            add({Op::removed, path + '.' + variant.name, "removed", Effect::may_refuse,
                 fmt::format("if another variant takes its place, give that 'was: [{}]'", variant.name)});
            continue;
        }
        const std::string own_path = path + '.' + heirs[i]->name;
        const Type* const payload = heirs[i]->type;
        if (variant.name != heirs[i]->name)
            add({Op::renamed, own_path, "renamed from " + variant.name, Effect::migrates, "migrate renames it"});
        if (variant.type && payload && variant.type->kind == payload->kind &&
            variant.type->parts.size() == payload->parts.size()) {
            compare(*variant.type, *payload, own_path);
        } else if (variant.type || payload) {
            add({Op::modified, own_path, "holds other values", Effect::may_refuse});
        }
    }
    for (const Field& variant : after.fields) {
        if (std::ranges::count(heirs, &variant) == 0) add({Op::added, path + '.' + variant.name, "added"});
    }
}

std::vector<SchemaChange> TypeComparer::finish() {
    const auto compare_waiting = [&] {
        while (!waiting_.empty()) {
            const auto [earlier, later] = waiting_.back();
            waiting_.pop_back();
            compare_named(*earlier, *later);
        }
    };
    compare_waiting();
    can_occur_ = reaches_all_types_;
    std::set<std::string> with_ancestor;
    for (const auto& heir : heirs_) with_ancestor.insert(heir.second->name);
    std::multimap<std::string, std::string, std::less<>> added;  // By the last word of the name.
    for (const std::string& name : after_.types.names()) {
        if (with_ancestor.contains(name)) continue;
        add({Op::added, name, "type added"});
        added.emplace(last_word(name), name);
    }
    for (const std::string& name : before_.types.names()) {
        const auto heir = heirs_.find(name);
        if (heir == heirs_.end()) {
            const Effect effect = has_type_map_        ? Effect::migrates
                                  : reaches_all_types_ ? Effect::may_refuse
                                                       : Effect::none;
            const auto namesake = added.find(last_word(name));
            std::string hint = has_type_map_ ? "migrate drops it from each TypeMap" : "";
            if (has_type_map_ && namesake != added.end())
                hint += fmt::format("; if it has moved, give {} a 'was'", namesake->second);
            add({Op::removed, name, "type removed", effect, std::move(hint)});
            continue;
        }
        const Type& later = *heir->second;
        if (name != later.name) {
            add({Op::renamed, later.name, "type renamed from " + name, has_type_map_ ? Effect::migrates : Effect::none,
                 "migrate renames it where a file names it"});
        }
        waiting_.emplace_back(before_.types.find(name), &later);
    }
    compare_waiting();
    return std::move(changes_);
}

}  // namespace reflectdiff
