#include "schema/evolution/migrator.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "schema/evolution/migration.hpp"
#include "schema/new_mismatches.hpp"
#include "schema/validate.hpp"
#include "syntax/edit/editor.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

/// The alternative of a `one_of` that reads the node; null if none does.
const Type* fitting_alternative(const Type& one_of, const Node& node) {
    const auto found = std::ranges::find_if(one_of.parts, [&](const Type* part) { return read_as(node, *part).type; });
    return found == one_of.parts.end() ? nullptr : *found;
}

/// Whether the node spells out the wrapper that `from` is: `Some(x)`, `(x)`, or the `[x]` of old Bevy files.
bool spells_wrapper(const Node& node, const Type& from) {
    return from.is_transparent() && node.is_list() && node.size() == 1 && read_as(node, from).type == &from;
}

}  // namespace

MigratedDocument migrate(const Document& document, const Reflector& from, const Reflector& to) {
    Migrator migrator(document, from, to);
    Document result = revise(document, document.root().form() == Form::stream, migrator.run());
    std::vector<Diagnostic> faults = new_mismatches(document, from, result, to);
    if (!faults.empty()) throw Misfit(std::move(faults));
    return {std::move(result), migrator.steps()};
}

Migrator::Migrator(const Document& document, const Reflector& from, const Reflector& to)
    : document_(document),
      from_(from),
      to_(to),
      type_heirs_(heirs_of_types(from.types, to.types)),
      new_values_(document, to),
      log_(document) {}

Revision Migrator::run() {
    const Value root = from_.unfiltered_root(document_.root());
    const LazyPath top;
    Revision revision = convert({root, root.declared(), to_.root(document_.root()).declared(), to_.rules.start(), top});
    steps_ = log_.finish();
    return revision;
}

Revision Migrator::convert(const Passage& passage) {
    const ScopedUnfold open(passage.node());
    const Node& node = *open;
    const Type* to = passage.to ? &passage.to->resolved() : nullptr;
    const Type* from = passage.from ? &passage.from->resolved() : nullptr;
    while (from && from->kind == TypeKind::one_of) {
        const Type* const alternative = fitting_alternative(*from, node);
        from = alternative ? &alternative->resolved() : nullptr;
    }
    Passage resolved{passage.value.with_node(node), from, to, passage.rules, passage.place};
    if (!to || takes_anything(*to)) {
        // A rule may give a type to something further in, and the root type is that of each document.
        const Type* of_entries = node.form() == Form::stream && !to ? to_.root_type : nullptr;
        Revision revision;
        for (std::size_t i = 0; (passage.rules || of_entries) && i < node.size(); ++i)
            convert_entry(resolved, i, of_entries, nullptr, revision);
        return revision;
    }
    if (to->kind == TypeKind::one_of) {
        const auto is_heir = [&](const Type* part) {
            const auto heir = from ? type_heirs_.find(from->name) : type_heirs_.end();
            return (heir != type_heirs_.end() && heir->second == &part->resolved()) ||
                   (from && from->kind == TypeKind::enumeration && part->resolved().kind == from->kind);
        };
        const auto heir = std::ranges::find_if(to->parts, is_heir);
        const Type* chosen = heir != to->parts.end() ? *heir : fitting_alternative(*to, node);
        return chosen ? convert(resolved.between(from, chosen)) : unchanged_or_refused(resolved);
    }
    if (!from || takes_anything(*from)) {
        // Nothing is known of the old value, so it is taken to be meant as the new type.
        resolved.value = to_.typed(node, to);
        resolved.from = to;
    }
    return convert_resolved(resolved);
}

Revision Migrator::convert_resolved(const Passage& passage) {
    const Type& from = *passage.from;
    const Type& to = *passage.to;
    if (to.kind == TypeKind::option) return to_option(passage);
    if (from.kind == TypeKind::option || (is_newtype(from) && !is_newtype(to))) {
        if (from.kind == TypeKind::option && passage.node().shape() == Shape::null)
            return unchanged_or_refused(passage);
        return spells_wrapper(passage.node(), from) ? without_wrapper(passage)
                                                    : convert(passage.between(from.parts[0], &to));
    }
    if (is_newtype(to)) return to_newtype(passage);
    if (is_sequence(to)) return to_sequence(passage);
    switch (to.kind) {
        case TypeKind::structure: return to_struct(passage);
        case TypeKind::enumeration: return to_enum(passage);
        case TypeKind::map: return to_map(passage);
        case TypeKind::type_map: return to_type_map(passage);
        default: return to_scalar(passage);
    }
}

void Migrator::convert_entry(const Passage& container, std::size_t index, const Type* type, const Node* name,
                             Revision& revision) {
    const RuleState* rules = nullptr;
    if (container.rules && name) {
        const std::array entry{*name, container.node().value(index)};
        rules = to_.rules.next(*container.rules,
                               Node::container(document_.dialect().id, Shape::map, Form::bracketed, {}, entry), 0, 0);
    } else if (container.rules) {
        rules = to_.rules.next(*container.rules, container.node(), index, index);
    }
    const Value entry = container.value.child(index);
    const LazyPath place = container.place.into(container.value, index);
    Revision inner = convert(
        {entry, entry.declared(), rules && rules->attributes.type ? rules->attributes.type : type, rules, place});
    inner.new_name = name;
    if (!inner.empty()) revision.inner.push_back({index, std::move(inner)});
}

Revision Migrator::to_option(const Passage& passage) {
    const Node& node = passage.node();
    const Type& from = *passage.from;
    const Type* const inner = passage.to->parts[0];
    if (from.kind == TypeKind::option) {
        if (node.shape() == Shape::null) return {};
        return spells_wrapper(node, from) ? inside_wrapper(passage, inner)
                                          : convert(passage.between(from.parts[0], inner));
    }
    Revision revision = convert(passage.between(&from, inner));
    if (!node.dialect().has_type_names) return revision;
    log_.count(fmt::format("{} wrapped in Some", inner->name.empty() ? "a value" : inner->name));
    return replaced_by_text(node, "Some(" + revised_text(node, revision) + ')');
}

Revision Migrator::to_newtype(const Passage& passage) {
    const Node& node = passage.node();
    const Type& from = *passage.from;
    const Type* const inner = passage.to->parts[0];
    if (spells_wrapper(node, from)) {
        Revision revision = inside_wrapper(passage, inner);
        follow_type_name(passage, revision);
        return revision;
    }
    if (is_newtype(from)) {
        const bool lacks_member = from.partial && read_as(node, from).type == &from;
        return lacks_member ? unchanged_or_refused(passage) : convert(passage.between(from.parts[0], inner));
    }
    Revision revision = convert(passage.between(&from, inner));
    if (!node.dialect().has_type_names) return revision;
    log_.count(fmt::format("a value wrapped as {}", passage.to->name.empty() ? "a tuple struct" : passage.to->name));
    return replaced_by_text(node, '(' + revised_text(node, revision) + ')');
}

Revision Migrator::inside_wrapper(const Passage& passage, const Type* to) {
    const LazyPath place = passage.place.into(passage.value, 0);
    Revision inner = convert({passage.value.child(0), passage.from->parts[0], to, passage.rules, place});
    Revision revision;
    if (!inner.empty()) revision.inner.push_back({0, std::move(inner)});
    return revision;
}

Revision Migrator::without_wrapper(const Passage& passage) {
    const Node& node = passage.node();
    const Revision revision = inside_wrapper(passage, passage.to);
    log_.count(fmt::format("{} unwrapped", passage.from->name.empty() ? "a tuple struct" : passage.from->name));
    const Revision* inner = revision.inside(0);
    // Comments between the brackets and the value stay, and a comma after it goes.
    const std::string_view brackets = node.content();
    const std::string_view value = node.value(0).source();
    const std::string_view before(brackets.data() + 1, value.data());
    std::string after(value.data() + value.size(), &brackets.back());
    if (const std::size_t comma = skip_trivia(node.dialect().trivia, after, 0); comma < after.size())
        after.erase(comma, 1);
    const auto if_commented = [](std::string_view gap) { return std::string(trim(gap).empty() ? "" : gap); };
    if (!node.dialect().has_type_names)
        return replaced_by_text(node, revised_text(node.value(0), inner ? *inner : Revision()));
    return replaced_by_text(
        node, if_commented(before) + revised_text(node.value(0), inner ? *inner : Revision()) + if_commented(after));
}

Revision Migrator::to_sequence(const Passage& passage) {
    const Node& node = passage.node();
    const Type& to = *passage.to;
    const bool has_known_members = !to.partial || node.size() == to.parts.size();
    if (!node.is_list() || !is_sequence(*passage.from) || !read_as(node, to).type || !has_known_members)
        return unchanged_or_refused(passage);
    Revision revision;
    for (std::size_t i = 0; i < node.size(); ++i) convert_entry(passage, i, element_type(to, i), nullptr, revision);
    if (!node.dialect().has_type_names || has_fixed_length(*passage.from) == has_fixed_length(to)) {
        follow_type_name(passage, revision);
        return revision;
    }
    const std::string text = revised_text(node, revision);
    const std::size_t opening = node.source().size() - node.content().size();
    const std::string_view brackets = has_fixed_length(to) ? "()" : "[]";
    log_.count(fmt::format("{} rewritten as {}", passage.from->name, to.name));
    return replaced_by_text(node, brackets[0] + text.substr(opening + 1, text.size() - opening - 2) + brackets[1]);
}

Revision Migrator::to_scalar(const Passage& passage) {
    const Node& node = passage.node();
    const Type& from = *passage.from;
    const Type& to = *passage.to;
    if (from.kind == to.kind || node.is_container()) return unchanged_or_refused(passage);
    const bool to_text = to.kind == TypeKind::string || to.kind == TypeKind::character;
    const bool fits = !first_mismatch(node, to, to_);
    std::string json;
    std::string scratch;
    if (to.kind == TypeKind::integer && node.shape() == Shape::number) {
        // `2.0` is whole, but a game that wants an integer may not read it.
        if (fits && !is_integer_text(node.text())) json = canonical_number(node.text(), scratch);
    } else if (to_text && node.shape() == Shape::string) {
        // A bare name, a character and a string are spelled differently only where a syntax has all three.
        if (fits && node.dialect().has_type_names) json = json_string(node.text());
    } else if (!fits && is_integer_text(node.text())) {
        if (to_text && from.kind == TypeKind::integer) json = json_string(node.text());
        if (to.kind == TypeKind::integer && fits_integer(node.text(), to.bits, to.is_signed)) json = node.text();
    }
    if (json.empty()) return unchanged_or_refused(passage);
    log_.count(fmt::format("{} converted to {}", from.name.empty() ? "a value" : from.name, to.name));
    return replaced_by_json(json, passage);
}

Revision Migrator::unchanged_or_refused(const Passage& passage) {
    if (std::optional<Diagnostic> mismatch = first_mismatch(passage.node(), *passage.to, to_))
        log_.refuse(passage.node(), passage.place, "cannot convert: " + mismatch->message, std::move(mismatch->hint));
    return {};
}

Node Migrator::new_value(const Document& json, const Type& type, const Node* guide) {
    return new_values_.value(json, to_.typed(json.root(), &type), &type, guide);
}

Revision Migrator::replaced_by_json(const std::string& json, const Passage& passage) {
    const Document& parsed = replacements_.emplace_back(Document::parse(Source({}, json), Syntax::json));
    return {.replacement = SpelledValue{new_value(parsed, *passage.to)}};
}

std::string Migrator::revised_text(const Node& node, const Revision& revision) {
    if (revision.empty()) return std::string(node.source());
    if (!style_) style_ = Style::of(document_);
    return splice(document_.source().text(), document_.span_of(node),
                  edits_for(document_.source(), *style_, node, revision, Fidelity::values));
}

Revision Migrator::replaced_by_text(const Node& node, const std::string& text) {
    const std::size_t indent = indent_at(document_.source().text(), document_.span_of(node).begin).size();
    return {.replacement = new_values_.spelled(text, indent)};
}

void Migrator::follow_type_name(const Passage& passage, Revision& revision) {
    const Node& node = passage.node();
    const std::string_view old_name = last_word(passage.from->name);
    const std::string_view new_name = last_word(passage.to->name);
    if (!node.dialect().has_type_names || old_name == new_name || node.tag() != old_name || old_name.empty() ||
        !to_.types.declares(*passage.to))
        return;
    revision.new_tag = new_values_.keep(new_name);
    log_.count(fmt::format("{} renamed to {}", passage.from->name, passage.to->name));
}

}  // namespace reflectdiff
