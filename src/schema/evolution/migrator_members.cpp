#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "schema/evolution/migrator.hpp"
#include "schema/validate.hpp"
#include "syntax/equality.hpp"
#include "syntax/keys.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// `Unit.hp`, or `hp` in a type that has no name.
std::string member_name(const Type& owner, std::string_view member) {
    return owner.name.empty() ? std::string(member) : fmt::format("{}.{}", owner.name, member);
}

}  // namespace

const Field* Migrator::heir_of(std::string_view name, const Type& from, const Type& to) {
    const Field* const ancestor = from.kind == to.kind ? from.field(name) : nullptr;
    if (ancestor) {
        const auto [heirs, is_new] = member_heirs_.try_emplace({&from, &to});
        if (is_new) heirs->second = heirs_of_members(from, to);
        return heirs->second[static_cast<std::size_t>(ancestor - from.fields.data())];
    }
    if (const Field* namesake = to.field(name)) return namesake;
    const auto renamed = std::ranges::find_if(
        to.fields, [&](const Field& field) { return std::ranges::count(field.former_names, name) > 0; });
    return renamed == to.fields.end() ? nullptr : &*renamed;
}

const Document* Migrator::filling_for(const Passage& structure, const Field& field) {
    const Type& from = *structure.from;
    const Type& to = *structure.to;
    const auto is_ancestor = [&](const Field& each) { return heir_of(each.name, from, to) == &field; };
    const auto ancestor = from.kind == to.kind ? std::ranges::find_if(from.fields, is_ancestor) : from.fields.end();
    const bool is_needed = !to.partial && !field.type->may_be_absent();
    const Document* filling = ancestor == from.fields.end() || is_needed ? field.type->filling() : nullptr;
    if (ancestor != from.fields.end() && ancestor->type->attributes.default_value) {
        // By leaving the field out, the file gave it the old default.
        const Document& old_default = *ancestor->type->attributes.default_value;
        const std::optional<Document>& new_default = field.type->attributes.default_value;
        filling = new_default && same_value(new_default->root(), old_default.root()) ? nullptr : &old_default;
    }
    const std::string name = member_name(to, field.name);
    if (!filling) {
        if (is_needed)
            log_.refuse(structure.node(), structure.place, fmt::format("cannot fill {}: it has no value here", name),
                        "give the field a 'fill' or a 'default' in the new schema");
        return nullptr;
    }
    if (const std::optional<Diagnostic> mismatch = first_mismatch(filling->root(), *field.type, to_)) {
        log_.refuse(structure.node(), structure.place,
                    fmt::format("cannot fill {} with {}: {}", name, filling->source().text(), mismatch->message));
        return nullptr;
    }
    log_.count(fmt::format("{} filled with {}", name, abbreviate(filling->source().text(), 60)));
    if (!fillings_.contains({filling, field.type})) fillings_[{filling, field.type}] = new_value(*filling, *field.type);
    return filling;
}

Revision Migrator::to_struct(const Passage& passage) {
    const Node& node = passage.node();
    const Type& from = *passage.from;
    const Type& to = *passage.to;
    const bool was_struct = from.kind == TypeKind::structure;
    const bool is_like_struct = node.is_map() && !node.dialect().has_type_names && from.kind == TypeKind::map;
    if ((!was_struct && !is_like_struct) || !read_as(node, from).type || node.form() == Form::range)
        return unchanged_or_refused(passage);

    Revision revision;
    std::vector<std::optional<std::size_t>> places(to.fields.size());
    for (std::size_t i = 0; node.is_map() && i < node.size(); ++i) {
        const std::string name = key_name(node.key(i));
        const Field* const heir = heir_of(name, from, to);
        if (!heir) {
            if (to.open && !to.field(name)) continue;
            if (was_struct && from.field(name)) {
                revision.removals.push_back({.index = i});
                log_.count(member_name(from, from.field(name)->name) + " dropped", true);
            } else {
                log_.refuse(node.key(i), passage.place.into(passage.value, i),
                            "cannot convert: " + key_mismatch(node.key(i), to, to_).value().message);
            }
            continue;
        }
        places[static_cast<std::size_t>(heir - to.fields.data())] = i;
        const Node* const new_name = to.field(name) == heir ? nullptr : &new_values_.key(heir->name);
        if (new_name) log_.count(fmt::format("{} renamed to {}", member_name(from, name), heir->name));
        // An Option that is None has no more of a value than one that is left out.
        const Value entry = passage.value.child(i);
        const bool is_none = entry.is(TypeKind::option) && entry.node().shape() == Shape::null;
        if (is_none && !heir->type->may_be_absent() && !to.partial && !read_as(entry.node(), *heir->type).type &&
            heir->type->filling()) {
            if (const Document* filling = filling_for(passage, *heir))
                revision.inner.push_back(
                    {i, {.replacement = SpelledValue{fillings_.at({filling, heir->type})}, .new_name = new_name}});
        } else {
            convert_entry(passage, i, heir->type, new_name, revision);
        }
    }

    JsonWriter whole(JsonLayout::compact);
    whole.begin_object();
    for (std::size_t k = 0, gap = 0; k < to.fields.size(); ++k) {
        const Field& field = to.fields[k];
        if (places[k]) gap = *places[k] + 1;
        const Document* const filling = places[k] ? nullptr : filling_for(passage, field);
        if (!filling) continue;
        revision.additions.push_back(
            {.gap = gap, .key = {new_values_.key(field.name)}, .value = {fillings_.at({filling, field.type})}});
        if (!node.is_map()) write_json(whole.key(field.name), filling->root());
    }
    // A struct with no fields may be `null`, `()` or a bare name, none of which has a place for an entry.
    const bool has_other_name = node.shape() == Shape::string && from.name != to.name;
    if (!node.is_map() &&
        (!revision.additions.empty() || has_other_name || (node.shape() == Shape::null && !to.fields.empty()))) {
        if (revision.additions.empty()) log_.count(fmt::format("{} rewritten", from.name));
        return replaced_by_json(whole.end_object().take(), passage);
    }
    revision.sort();
    refuse_repeated_keys(passage, revision);
    follow_type_name(passage, revision);
    return revision;
}

Revision Migrator::to_enum(const Passage& passage) {
    const Node& node = passage.node();
    const Type& from = *passage.from;
    const Type& to = *passage.to;
    const std::string name(variant_name(node));
    const bool was_text = from.kind == TypeKind::string && node.shape() == Shape::string;
    if (name.empty() || (from.kind != TypeKind::enumeration && !was_text)) return unchanged_or_refused(passage);
    const Field* const heir = heir_of(name, from, to);
    if (!heir) {
        log_.refuse(node, passage.place,
                    fmt::format("cannot convert: there is no variant {} any more", member_name(to, name)),
                    fmt::format("if it has a new name, give that variant 'was: [{}]'", name));
        return {};
    }
    const bool is_renamed = to.field(name) != heir;
    if (is_renamed) log_.count(fmt::format("{} renamed to {}", member_name(from, name), heir->name));
    const Field* const ancestor = was_text ? nullptr : from.field(name);
    const Type* const old_payload = ancestor                                     ? ancestor->type
                                    : node.is_container() || !node.tag().empty() ? heir->type
                                                                                 : nullptr;
    if ((old_payload == nullptr) != (heir->type == nullptr) ||
        (old_payload &&
         (old_payload->kind != heir->type->kind || old_payload->parts.size() != heir->type->parts.size()))) {
        log_.refuse(node, passage.place,
                    fmt::format("cannot convert: the variant {} holds other values now", member_name(to, heir->name)));
        return {};
    }

    Revision revision;
    if (node.tag().empty() && !node.is_map()) {
        const bool loses_quotes = was_text && node.dialect().has_type_names;
        if (loses_quotes && !is_renamed) log_.count(fmt::format("{} converted to {}", from.name, to.name));
        if (is_renamed || loses_quotes) revision = replaced_by_json(json_string(heir->name), passage);
    } else if (node.tag().empty()) {
        convert_entry(passage, 0, heir->type, is_renamed ? &new_values_.key(heir->name) : nullptr, revision);
    } else {
        const Reflector& owner = passage.from == passage.to ? to_ : from_;
        if (old_payload)
            revision = convert({owner.typed(node, old_payload), old_payload, heir->type, passage.rules, passage.place});
        const std::string mark = node.dialect().has_tags ? "!" : "";
        if (revision.replacement) {
            // The tag goes with the text that is replaced.
            const std::string payload(node.dialect().has_tags ? ' ' + to_json(revision.replacement->node)
                                                              : revision.replacement->node.content());
            return replaced_by_text(node, mark + heir->name + payload);
        }
        if (is_renamed) revision.new_tag = new_values_.keep(mark + heir->name);
    }
    return revision;
}

Revision Migrator::to_map(const Passage& passage) {
    const Node& node = passage.node();
    const Type& to = *passage.to;
    if (!node.is_map() || passage.from->kind == TypeKind::enumeration) return unchanged_or_refused(passage);
    if (node.form() == Form::parenthesized && passage.from->kind != TypeKind::map) {
        log_.refuse(node, passage.place, fmt::format("cannot convert: expected {}, found a struct", to.name));
        return {};
    }
    const Type& key_type = to.parts[0]->resolved();
    const Type& old_key_type = passage.from->kind == TypeKind::map ? passage.from->parts[0]->resolved() : key_type;
    Revision revision;
    for (std::size_t i = 0; i < node.size(); ++i) {
        const Node& key = node.key(i);
        const std::string name = key_name(key);
        const bool is_variant = key_type.kind == TypeKind::enumeration && !key.is_container();
        const Field* const heir = is_variant ? heir_of(name, old_key_type, key_type) : nullptr;
        const bool is_renamed = heir && key_type.field(name) != heir;
        const bool is_respelled =
            !key.is_container() && key_type.kind != old_key_type.kind && node.dialect().has_type_names;
        const Node* const new_name =
            is_renamed || is_respelled ? &new_values_.key(heir ? heir->name : name, &key_type) : nullptr;
        if (is_renamed) log_.count(fmt::format("{} renamed to {}", member_name(old_key_type, name), heir->name));
        if (is_respelled && !is_renamed)
            log_.count(fmt::format("{} converted to {}", old_key_type.name, key_type.name));
        const LazyPath place = passage.place.into(passage.value, i);
        if (const std::optional<Diagnostic> mismatch = key_mismatch(new_name ? *new_name : key, to, to_)) {
            log_.refuse(key, place, "cannot convert this key: " + mismatch->message, mismatch->hint);
        } else if (is_variant && !heir) {
            log_.refuse(key, place, fmt::format("cannot convert this key: the variant {} is another now", name));
        }
        convert_entry(passage, i, to.parts[1], new_name, revision);
    }
    refuse_repeated_keys(passage, revision);
    return revision;
}

Revision Migrator::to_type_map(const Passage& passage) {
    const Node& node = passage.node();
    if (!node.is_map()) return unchanged_or_refused(passage);
    Revision revision;
    for (std::size_t i = 0; i < node.size(); ++i) {
        const std::string name = key_name(node.key(i));
        const bool was_known = passage.from->kind == TypeKind::type_map && from_.types.find(name);
        const auto heir = was_known ? type_heirs_.find(name) : type_heirs_.end();
        if (was_known && heir == type_heirs_.end()) {
            revision.removals.push_back({.index = i});
            log_.count(name + " dropped", true);
            continue;
        }
        const Type* const type = was_known ? heir->second : to_.types.find(name);
        const bool is_renamed = type && type->name != name;
        if (is_renamed) log_.count(fmt::format("{} renamed to {}", name, type->name));
        convert_entry(passage, i, type, is_renamed ? &new_values_.key(type->name) : nullptr, revision);
    }
    refuse_repeated_keys(passage, revision);
    return revision;
}

void Migrator::refuse_repeated_keys(const Passage& map, const Revision& revision) {
    const auto is_renamed = [](const Revision::Inner& inner) { return inner.revision.new_name != nullptr; };
    if (std::ranges::none_of(revision.inner, is_renamed)) return;
    const Node& node = map.node();
    std::map<std::string, std::size_t> owners;
    for (const RevisedEntry& entry : revised_order(node.size(), revision)) {
        if (entry.added) continue;
        const std::string name = key_name(revised_key(node.key(entry.index), revision.inside(entry.index)));
        const auto [owner, is_new] = owners.try_emplace(name, entry.index);
        if (is_new || key_name(node.key(owner->second)) == key_name(node.key(entry.index))) continue;
        log_.refuse(node.key(entry.index), map.place.into(map.value, entry.index),
                    fmt::format("cannot rename: '{}' and '{}' would both be '{}'", key_name(node.key(owner->second)),
                                key_name(node.key(entry.index)), name));
    }
}

}  // namespace reflectdiff
