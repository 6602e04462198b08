// The default answers, which suit a syntax with brackets and quoted strings.
#include "syntax/dialect.hpp"

#include <stdexcept>

#include "syntax/edit/overwrite.hpp"
#include "syntax/node.hpp"

namespace reflectdiff {

Sign Dialect::sign_in(const TextClues& /*clues*/, const SyntaxFault& /*fault*/) const {
    return Sign::clear;
}

bool Dialect::is_plausible(const Node& /*root*/, const TextClues& /*clues*/) const {
    return true;
}

bool Dialect::claims(std::string_view /*text*/) const {
    return false;
}

Node Dialect::read_keeping_aliases(std::string_view body, Arena& arena) const {
    return read(body, arena, nullptr);
}

Node Dialect::unfold(const Node& /*folded*/, Arena& /*arena*/) const {
    throw std::logic_error("a dialect that folds containers must unfold them");
}

std::optional<Node> Dialect::find_without_unfolding(const Node& /*folded*/, std::string_view /*key*/) const {
    return std::nullopt;
}

std::string_view Dialect::type_name_in(std::string_view /*source*/) const {
    return {};
}

std::string_view Dialect::after_type_name(std::string_view source) const {
    return source;
}

bool Dialect::same_markup(const Node& a, const Node& b) const {
    return a.tag() == b.tag() && a.identity() == b.identity();
}

Hash Dialect::hash_markup(const Node& node) const {
    return node.tag().empty() ? 0 : combine(hash_bytes(node.tag()), hash_bytes(node.identity()));
}

std::string_view Dialect::variant_name(const Node& node) const {
    if (node.shape() == Shape::string) return node.text();
    return node.is_map() && node.size() == 1 ? node.key(0).text() : std::string_view();
}

bool Dialect::is_bare_name(const Node& /*node*/) const {
    return false;
}

bool Dialect::is_ordinary_string(const Node& node) const {
    return node.shape() == Shape::string;
}

bool Dialect::is_merge_key(const Node& /*key*/) const {
    return false;
}

bool Dialect::needs_quotes(std::string_view /*text*/) const {
    return true;
}

bool Dialect::must_stay_plain(const Node& /*node*/) const {
    return false;
}

void Dialect::set_default_habits(Style& /*style*/) const {}

void Dialect::find_own_habits(std::string_view /*text*/, Style& /*style*/) const {}

std::string Dialect::spell_tag(const Node& node) const {
    return std::string(node.tag());
}

std::string_view Dialect::document_separator(std::string_view /*document*/) const {
    return "\n";
}

bool Dialect::starts_with_header(std::string_view /*document*/) const {
    return false;
}

void Dialect::overwrite(const Overwrite& change, TextEditList& edits) const {
    edits.add({edits.source().span_of(change.old_value.source()), edits.with_line_ends(change.print(change.context))});
}

void Dialect::add_anchor(const Node& /*node*/, const EntryPosition& /*position*/, std::string_view /*anchor*/,
                         TextEditList& /*edits*/) const {}

Revision Dialect::revision_of_text(const Node& /*root*/, const Revision& revision, Arena& /*arena*/) const {
    return revision;
}

std::string Dialect::file_for_fragment(std::string_view fragment, std::size_t /*indent*/) const {
    return std::string(fragment);
}

}  // namespace reflectdiff
