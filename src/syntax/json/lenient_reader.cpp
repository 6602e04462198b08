// A recursive-descent parser, since RapidJSON has no JSON5. It checks no bounds: the zero bytes after a Source's text
// stop it.
#include "syntax/json/lenient_reader.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/escapes.hpp"
#include "syntax/json/lenient_dialect.hpp"

namespace reflectdiff::json {
namespace {

/// A number token in JSON's spelling; nothing if it is not one.
std::optional<std::string> lenient_number(std::string_view token) {
    const std::string sign = token.starts_with('-') ? "-" : "";
    const std::string_view magnitude = token.substr(token.starts_with('-') || token.starts_with('+') ? 1 : 0);
    if (magnitude == "Infinity" || magnitude == "Inf") return sign + "Infinity";
    if (magnitude == "NaN") return "NaN";
    if (magnitude.starts_with("0x") || magnitude.starts_with("0X")) {
        const std::optional<std::string> decimal = respell_digits(magnitude.substr(2), 16);
        return decimal ? std::optional(sign + *decimal) : std::nullopt;
    }
    // Readers disagree on whether `010` is octal.
    if (magnitude.empty() || (magnitude.size() > 1 && magnitude[0] == '0' && is_digit(magnitude[1]))) return {};
    return respell_decimal(token);
}

class LenientParser {
public:
    LenientParser(std::string_view text, Arena& arena, bool fold)
        : text_(text), arena_(arena), builder_(lenient_dialect.id, arena, fold) {}

    Node read() {
        for (skip_trivia(); at_ < text_.size();) {
            value();
            const std::size_t value_end = at_;
            skip_trivia();
            if (at_ < text_.size() && !contains(since(value_end), '\n')) throw expected("the end of the file");
        }
        return make_root(lenient_dialect.id, text_, builder_.siblings(), arena_);
    }

private:
    [[nodiscard]] const char* here() const { return text_.data() + at_; }
    [[nodiscard]] std::string_view since(std::size_t begin) const { return text_.substr(begin, at_ - begin); }
    [[nodiscard]] SyntaxFault expected(std::string_view what) const {
        return {here(), fmt::format("expected {}, {}", what, found_at(here(), text_.data() + text_.size())),
                at_ >= text_.size() ? "the file seems to be cut off" : ""};
    }

    void skip_trivia() {
        const std::size_t begin = std::exchange(at_, reflectdiff::skip_trivia(lenient_trivia_rules, text_, at_));
        refuse_bare_carriage_return_in_comment(lenient_trivia_rules, since(begin));
    }

    bool take(char mark) {
        if (*here() != mark) return false;
        ++at_;
        return true;
    }

    void add(Shape shape, Form form, std::size_t begin, std::string_view value) {
        const std::string_view source = since(begin);
        const std::string_view inner = source.substr(form == Form::plain ? 0 : 1, value.size());
        builder_.add(
            Node::scalar(lenient_dialect.id, shape, form, source, inner == value ? inner : arena_.copy(value)));
    }

    void value() {
        if (*here() == '{' || *here() == '[') return container();
        if (*here() == '"' || *here() == '\'') return string();
        const std::size_t begin = at_;
        while (is_word_character(*here()) || contains("+-.", *here())) ++at_;
        const std::string_view word = since(begin);
        if (word == "true" || word == "false") return add(Shape::boolean, Form::plain, begin, word);
        if (word == "null") return add(Shape::null, Form::plain, begin, word);
        if (const std::optional<std::string> number = lenient_number(word))
            return add(Shape::number, Form::plain, begin, *number);
        at_ = begin;
        throw expected("a value");
    }

    void container() {
        const bool is_map = *here() == '{';
        const char closing = is_map ? '}' : ']';
        builder_.open(here());
        ++at_;
        for (skip_trivia(); !take(closing); skip_trivia()) {
            if (is_map) key_and_colon();
            value();
            skip_trivia();
            if (!take(',') && *here() != closing) throw expected(fmt::format("',' or '{}'", closing));
        }
        builder_.close(is_map ? Shape::map : Shape::list, Form::bracketed, here());
    }

    void key_and_colon() {
        *here() == '"' || *here() == '\'' ? string() : bare_key();
        skip_trivia();
        if (!take(':')) throw expected("':' after the key");
        skip_trivia();
    }

    /// Any character beyond ASCII that is not blank may be a part of a name.
    [[nodiscard]] bool is_at_name_character() const {
        if (static_cast<signed char>(*here()) >= 0) return is_word_character(*here()) || *here() == '$';
        return reflectdiff::skip_trivia(lenient_trivia_rules, text_, at_) == at_;
    }

    void bare_key() {
        const std::size_t begin = at_;
        std::string name;
        while (unicode_escape(name) || is_at_name_character()) {
            if (is_at_name_character()) name += text_[at_++];
        }
        if (name.empty()) throw expected("a key");
        add(Shape::string, Form::plain, begin, name);
    }

    void string() {
        const std::size_t begin = at_;
        const char quote = text_[at_++];
        std::string decoded;
        while (!take(quote)) {
            // As in all other places, CRLF is a line end and no more.
            if (text_.substr(at_).starts_with("\r\n")) ++at_;
            if (*here() == '\0' || *here() == '\r') throw expected("the string's closing quote");
            if (*here() != '\\') {
                decoded += text_[at_++];
            } else if (!unicode_escape(decoded)) {
                other_escape(decoded);
            }
        }
        add(Shape::string, quote == '"' ? Form::double_quoted : Form::single_quoted, begin, decoded);
    }

    bool unicode_escape(std::string& decoded) {
        const char* const end = decode_unicode_escape(here(), decoded);
        if (end) at_ = static_cast<std::size_t>(end - text_.data());
        return end != nullptr;
    }

    void other_escape(std::string& decoded) {
        ++at_;
        for (const std::string_view line_break : {"\n", "\r\n", "\u2028", "\u2029"}) {
            if (!text_.substr(at_).starts_with(line_break)) continue;
            at_ += line_break.size();
            return;
        }
        constexpr std::string_view letters = "bfnrtv0";
        constexpr std::string_view meanings("\b\f\n\r\t\v\0", letters.size());
        const char* const escape = here();
        if (escape[0] == 'x' && digit_value(escape[1]) < 16 && digit_value(escape[2]) < 16) {
            append_utf8(decoded, digit_value(escape[1]) << 4 | digit_value(escape[2]));
            at_ += 3;
            return;
        }
        const bool is_octal = is_digit(escape[0]) && (escape[0] != '0' || is_digit(escape[1]));
        if (is_octal || escape[0] == '\0' || contains("xu\r", escape[0])) throw expected("a valid escape");
        decoded += contains(letters, escape[0]) ? meanings[letters.find(escape[0])] : escape[0];
        ++at_;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    Arena& arena_;
    NodeBuilder builder_;
};

}  // namespace

Node read_leniently(std::string_view text, Arena& arena, bool fold) {
    if (const auto bad = find_invalid_utf8(text)) throw SyntaxFault{text.data() + *bad, "invalid UTF-8"};
    return LenientParser(text, arena, fold).read();
}

}  // namespace reflectdiff::json
