#include "syntax/ron/dialect.hpp"

#include "base/text.hpp"
#include "syntax/ron/printer.hpp"
#include "syntax/ron/reader.hpp"
#include "syntax/ron/scalars.hpp"

namespace reflectdiff::ron {
namespace {

/// Whether a parenthesis or a key that is no string stands outside every string.
bool has_own_punctuation(std::string_view body) {
    char last = 0;
    for (std::size_t at = 0; at < body.size(); ++at) {
        const char c = body[at];
        if (c == '(' || (c == ':' && is_digit(last))) return true;
        if (c == '"') {
            for (++at; at < body.size() && body[at] != '"'; ++at) at += body[at] == '\\' ? 1 : 0;
        }
        last = c;
    }
    return false;
}

/// Whether another reader stopped at what RON takes for a variant, or for the rest of a number such as `1u8` or `0x1F`.
/// `True` and the like are more likely damaged JSON.
bool stops_at_own_word(std::string_view body, const SyntaxFault& fault) {
    const std::string_view word = leading_name({fault.where, body.data() + body.size()});
    if (word.empty()) return false;
    const std::string lower = lower_case(word);
    const bool is_capitalised = lower[0] != word[0];
    return (fault.where > body.data() && is_digit(fault.where[-1])) ||
           (is_capitalised && lower != "true" && lower != "false" && lower != "null");
}

}  // namespace

constinit const RonDialect dialect;

Likelihood RonDialect::likelihood(const TextClues& clues) const {
    if (clues.extension == Syntax::ron) return Likelihood::certain;
    if (clues.start.starts_with("#![") || after_name(clues.start).starts_with('(')) return Likelihood::distinctive;
    return !clues.extension && clues.is_bracketed() ? Likelihood::possible : Likelihood::none;
}

Sign RonDialect::sign_in(const TextClues& clues, const SyntaxFault& fault) const {
    if (has_own_punctuation(clues.body)) return Sign::clear;
    if (!stops_at_own_word(clues.body, fault)) return Sign::none;
    // `[Idle, Hit]` suits YAML as well, unless it comes after a `//` comment.
    const bool starts_with_comment = !trim({clues.body.data(), clues.start.data()}).empty();
    return starts_with_comment ? Sign::clear : Sign::weak;
}

Node RonDialect::read(std::string_view body, Arena& arena, Folds* folds) const {
    return ron::read(body, arena, folds);
}

Node RonDialect::unfold(const Node& folded, Arena& arena) const {
    return ron::unfold(folded.source(), arena);
}

std::string_view RonDialect::type_name_in(std::string_view source) const {
    return leading_name(source);
}

std::string_view RonDialect::after_type_name(std::string_view source) const {
    return after_name(source);
}

/// The form counts: `Idle` is not `"Idle"`, and `(1, 2)` is not `[1, 2]`.
bool RonDialect::same_markup(const Node& a, const Node& b) const {
    return a.form() == b.form() && a.tag() == b.tag();
}

Hash RonDialect::hash_markup(const Node& node) const {
    return combine(hash_tag(node.form()), node.is_container() ? hash_bytes(node.tag()) : 0);
}

std::string_view RonDialect::variant_name(const Node& node) const {
    if (node.form() == Form::parenthesized) return node.tag();
    return node.shape() == Shape::null ? "None" : Dialect::variant_name(node);
}

bool RonDialect::is_bare_name(const Node& node) const {
    return node.form() == Form::plain && node.shape() != Shape::number && node.shape() != Shape::boolean;
}

bool RonDialect::is_ordinary_string(const Node& node) const {
    return node.shape() == Shape::string && node.form() == Form::double_quoted;
}

void RonDialect::set_default_habits(Style& style) const {
    style.trailing_comma = true;
}

std::unique_ptr<Printer> RonDialect::make_printer(const Style& style, bool cautious) const {
    return std::make_unique<RonPrinter>(style, cautious);
}

std::string RonDialect::spell_tag(const Node& node) const {
    return spell_identifier(node.tag()).value_or("");
}

}  // namespace reflectdiff::ron
