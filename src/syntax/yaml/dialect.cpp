#include "syntax/yaml/dialect.hpp"

#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/yaml/aliases.hpp"
#include "syntax/yaml/merge_keys.hpp"
#include "syntax/yaml/overwrite.hpp"
#include "syntax/yaml/printer.hpp"
#include "syntax/yaml/reader.hpp"
#include "syntax/yaml/scalars.hpp"
#include "syntax/yaml/skim.hpp"

namespace reflectdiff::yaml {

constinit const YamlDialect dialect;

Likelihood YamlDialect::likelihood(const TextClues& clues) const {
    if (clues.start.starts_with("%YAML")) return Likelihood::distinctive;
    return clues.extension == Syntax::yaml ? Likelihood::probable : Likelihood::last_resort;
}

Sign YamlDialect::sign_in(const TextClues& clues, const SyntaxFault& fault) const {
    if (contains(clues.start, "\n---")) return Sign::clear;
    // People who write YAML in brackets leave out the quotes from the start.
    const std::size_t first_scalar = clues.start.find_first_not_of("[{ \t\r\n");
    if (first_scalar != std::string_view::npos && clues.start[first_scalar] == '"') return Sign::none;
    return is_letter(*fault.where) || contains("'&!#", *fault.where) ? Sign::clear : Sign::none;
}

/// Text that YAML takes as one bare string is some other file, damaged. So is text that starts as RON does.
bool YamlDialect::is_plausible(const Node& root, const TextClues& clues) const {
    const bool is_bare_text = root.shape() == Shape::string && root.form() == Form::plain;
    return !is_bare_text && !clues.start.starts_with('(') && !clues.start.starts_with("#![");
}

Node YamlDialect::read(std::string_view body, Arena& arena, Folds* folds) const {
    if (const std::optional<Node> root = folds ? skim(*this, body, arena, *folds) : std::nullopt) return *root;
    // A file with conflict markers can be valid YAML, so they are looked for before it is read.
    refuse_conflict_markers(body);
    return yaml::read(body, arena, {.dialect = *this, .masks = find_masks(body)});
}

Node YamlDialect::unfold(const Node& folded, Arena& arena) const {
    return skim_folded(*this, folded, arena);
}

std::optional<Node> YamlDialect::find_without_unfolding(const Node& folded, std::string_view key) const {
    return peek(*this, folded, key);
}

Node YamlDialect::read_keeping_aliases(std::string_view body, Arena& arena) const {
    return yaml::read(body, arena, {.dialect = *this, .masks = find_masks(body), .keeps_aliases = true});
}

Masks YamlDialect::find_masks(std::string_view /*body*/) const {
    return {};
}

Resolved YamlDialect::resolve_plain(std::string_view plain, bool /*is_key*/, Arena& arena) const {
    return yaml::resolve_plain(plain, arena);
}

std::string_view YamlDialect::variant_name(const Node& node) const {
    const std::string_view tag = node.tag();
    return tag.empty() ? Dialect::variant_name(node) : tag.substr(tag.starts_with('!') ? 1 : 0);
}

bool YamlDialect::is_merge_key(const Node& key) const {
    return yaml::is_merge_key(key);
}

bool YamlDialect::needs_quotes(std::string_view text) const {
    return spell_string(text, Form::plain, false) != text;
}

bool YamlDialect::must_stay_plain(const Node& node) const {
    return node.shape() == Shape::string && node.form() == Form::plain && misleads_older_readers(node.text());
}

void YamlDialect::set_default_habits(Style& style) const {
    style.list_indent = style.indent.size();
}

std::unique_ptr<Printer> YamlDialect::make_printer(const Style& style, bool cautious) const {
    return std::make_unique<YamlPrinter>(style, cautious);
}

std::string YamlDialect::spell_tag(const Node& node) const {
    return yaml::spell_tag(node.tag());
}

std::string_view YamlDialect::document_separator(std::string_view document) const {
    if (document.empty()) return "\n---";
    // A tag or anchor may be the first key's, and a block mapping cannot start beside the marker.
    const std::string_view line = document.substr(0, line_end(document, 0));
    const bool may_hold_key = line.ends_with(':') || contains(line, ": ") || contains(line, ":\t");
    const bool fits_beside = starts_with_header(document) || (contains("!&|>", document[0]) && !may_hold_key);
    return fits_beside ? "\n--- " : "\n---\n";
}

void YamlDialect::overwrite(const Overwrite& change, TextEditList& edits) const {
    overwrite_value(change, edits);
}

void YamlDialect::add_anchor(const Node& node, const EntryPosition& position, std::string_view anchor,
                             TextEditList& edits) const {
    insert_anchor(node, position, anchor, edits);
}

Revision YamlDialect::revision_of_text(const Node& root, const Revision& revision, Arena& arena) const {
    return detach_aliases(root, revision, arena);
}

std::string YamlDialect::file_for_fragment(std::string_view fragment, std::size_t indent) const {
    // An empty value and a header both need the `---` that was cut off.
    const std::string lead = fragment.empty() || starts_with_header(fragment)
                                 ? "--- "
                                 : std::string(contains(fragment, '\n') ? indent : 0, ' ');
    return lead + std::string(fragment);
}

}  // namespace reflectdiff::yaml
