#include "syntax/ron/scalars.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/ron/dialect.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::ron {
namespace {

bool is_raw_identifier_character(char c) {
    return is_word_character(c) || c == '.' || c == '+' || c == '-';
}

SyntaxFault expected_in(std::string_view text, std::size_t at, std::string_view what) {
    const char* const where = text.data() + std::min(at, text.size());
    return {where, fmt::format("expected {}, {}", what, found_at(where, text.data() + text.size())),
            at >= text.size() ? "the file seems to be cut off" : ""};
}

Node make_scalar(Shape shape, Form form, std::string_view source, std::string_view text, Arena& arena) {
    const std::size_t inside = source.find(text);
    const std::string_view kept =
        inside == std::string_view::npos ? arena.copy(text) : source.substr(inside, text.size());
    return Node::scalar(Syntax::ron, shape, form, source, kept);
}

/// Decodes the escape at `at` and returns its end.
std::size_t decode_escape(std::string_view text, std::size_t at, std::string& out) {
    constexpr std::string_view letters = "\"'\\nrt0";
    constexpr std::string_view meanings("\"'\\\n\r\t\0", 7);
    const std::string_view rest = text.substr(at + 1, 10);
    if (const std::size_t index = letters.find(rest.substr(0, 1)); !rest.empty() && index != std::string_view::npos) {
        out += meanings[index];
        return at + 2;
    }
    const auto hexadecimal = [](std::string_view digits) {
        return parse_unsigned(respell_digits(digits, 16).value_or(""));
    };
    if (rest.size() >= 3 && rest[0] == 'x') {
        if (const auto byte = hexadecimal(rest.substr(1, 2))) {
            out += static_cast<char>(*byte);
            return at + 4;
        }
    }
    if (const std::size_t close = rest.find('}'); rest.starts_with("u{") && close <= 8) {
        const auto value = hexadecimal(rest.substr(2, close - 2));
        if (value && *value <= 0x10FFFF && (*value < 0xD800 || *value > 0xDFFF)) {
            append_utf8(out, static_cast<char32_t>(*value));
            return at + close + 2;
        }
    }
    throw SyntaxFault{text.data() + at, R"(expected an escape such as \n, \x7f or \u{e9}, found an invalid one)"};
}

/// Reads from the opening quote at `at`, or from the `r` of a raw string, and returns the end.
std::size_t decode_quoted(std::string_view text, std::size_t at, std::string& out) {
    if (text[at] == 'r') {
        const std::size_t open = text.find_first_not_of('#', at + 1);
        const std::string closing = '"' + std::string(open - at - 1, '#');
        const std::size_t close = text.find(closing, open + 1);
        if (close == std::string_view::npos) throw expected_in(text, text.size(), "the raw string's closing quote");
        out = text.substr(open + 1, close - open - 1);
        return close + closing.size();
    }
    const char mark = text[at++];
    while (at < text.size() && text[at] != mark) {
        if (text[at] == '\\') {
            at = decode_escape(text, at, out);
        } else {
            out += text[at++];
        }
    }
    if (at == text.size()) throw expected_in(text, at, "a closing quote");
    return at + 1;
}

bool starts_quoted(std::string_view text) {
    if (!text.starts_with('r')) return text.starts_with('"') || text.starts_with('\'');
    const std::size_t open = text.find_first_not_of('#', 1);
    return open != std::string_view::npos && text[open] == '"';
}

Node read_quoted(std::string_view text, bool is_bytes, Arena& arena) {
    std::string value;
    const std::size_t open = is_bytes ? 1 : 0;
    const std::string_view source = text.substr(0, decode_quoted(text, open, value));
    if (const auto bad = find_invalid_utf8(source)) throw SyntaxFault{text.data() + *bad, "invalid UTF-8"};
    const bool is_character = text[open] == '\'';
    if (is_character && (is_bytes ? value.size() : count_characters(value)) != 1) {
        throw SyntaxFault{text.data(), "expected one character between single quotes", "a string takes double quotes"};
    }
    if (is_bytes && is_character) {
        return make_scalar(Shape::number, Form::plain, source, std::to_string(static_cast<unsigned char>(value[0])),
                           arena);
    }
    if (is_bytes) {
        std::string characters;
        for (const char byte : value) append_utf8(characters, static_cast<unsigned char>(byte));
        return make_scalar(Shape::string, Form::bytes, source, characters, arena);
    }
    if (find_invalid_utf8(value)) throw SyntaxFault{text.data(), "invalid UTF-8 in this string"};
    return make_scalar(Shape::string, is_character ? Form::single_quoted : Form::double_quoted, source, value, arena);
}

/// A number token's value; nothing if it is not one.
std::optional<std::string> number_value(std::string_view token) {
    const std::string sign = token.starts_with('-') ? "-" : "";
    if (!sign.empty() || token.starts_with('+')) token.remove_prefix(1);
    if (token.starts_with('_')) return std::nullopt;
    const unsigned base = token.starts_with("0x") ? 16 : token.starts_with("0o") ? 8 : token.starts_with("0b") ? 2 : 10;

    constexpr std::array<std::string_view, 12> suffixes{"i8",  "i16", "i32", "i64",  "i128", "u8",
                                                        "u16", "u32", "u64", "u128", "f32",  "f64"};
    for (const std::string_view suffix : suffixes) {
        if (!token.ends_with(suffix) || (suffix[0] == 'f' && base != 10)) continue;
        token.remove_suffix(suffix.size());
        if (suffix[0] != 'f' && base == 10 && token.find_first_not_of("0123456789_") != std::string::npos) return {};
        break;
    }
    if (token == "inf") return sign + "Infinity";
    if (token == "NaN") return "NaN";
    const std::string digits = replace_all(token, "_", "");
    if (base == 10)
        return digits.starts_with('+') || digits.starts_with('-') ? std::nullopt : respell_decimal(sign + digits);
    const auto value = respell_digits(std::string_view(digits).substr(2), base);
    return value ? std::optional(sign + *value) : std::nullopt;
}

/// The length of what can only be a number at the start of `text`. It stops before the dots of a range.
std::size_t number_token_size(std::string_view text) {
    const bool hexadecimal = contains(text.substr(0, 3), "0x");
    std::size_t at = 0;
    for (; at < text.size(); ++at) {
        const char c = text[at];
        const bool signed_here = at == 0 || (!hexadecimal && (text[at - 1] == 'e' || text[at - 1] == 'E'));
        const bool is_point = c == '.' && !text.substr(at).starts_with("..");
        if (!is_word_character(c) && !is_point && !(signed_here && (c == '-' || c == '+'))) break;
    }
    return at;
}

Node read_number_or_range(std::string_view text, Arena& arena) {
    std::size_t at = 0;
    const auto take_number = [&] {
        if (text.substr(at).starts_with("b'")) {
            const Node byte = read_quoted(text.substr(at), true, arena);
            at += byte.source().size();
            return std::string(byte.text());
        }
        const std::string_view token = text.substr(at, number_token_size(text.substr(at)));
        const auto value = token.empty() ? std::string() : number_value(token);
        if (!value)
            throw SyntaxFault{token.data(), fmt::format("expected a number, found '{}'", abbreviate(token, 40))};
        at += token.size();
        return *value;
    };
    std::string value = take_number();
    if (!text.substr(at).starts_with("..")) {
        if (value.empty()) throw expected_in(text, 0, "a value");
        return make_scalar(Shape::number, Form::plain, text.substr(0, at), value, arena);
    }
    const std::string_view dots = text.substr(at).starts_with("..=") ? "..=" : "..";
    at += dots.size();
    const std::string last = take_number();
    if (last.empty() && dots == "..=") throw expected_in(text, at, "the end of the range");
    return make_scalar(Shape::string, Form::range, text.substr(0, at), value.append(dots).append(last), arena);
}

}  // namespace

std::string_view identifier_at(std::string_view text) {
    const bool raw = text.starts_with("r#");
    std::size_t end = raw ? 2 : 0;
    if (text.size() == end || (!raw && is_digit(text[0]))) return text.substr(0, 0);
    while (end < text.size()) {
        if (raw ? is_raw_identifier_character(text[end]) : is_word_character(text[end])) {
            ++end;
            continue;
        }
        // Any character beyond ASCII that is neither blank nor a byte order mark may be part of a name.
        const std::size_t bytes =
            static_cast<signed char>(text[end]) < 0 ? first_code_point(text.substr(end)).bytes : 0;
        if (bytes == 0 || text.substr(end).starts_with(byte_order_mark) || skip_trivia(trivia_rules, text, end) > end)
            break;
        end += bytes;
    }
    return text.substr(0, raw && end == 2 ? 0 : end);
}

std::string_view without_raw_mark(std::string_view identifier) {
    return identifier.substr(identifier.starts_with("r#") ? 2 : 0);
}

Node read_scalar(std::string_view text, Arena& arena) {
    if (starts_quoted(text)) return read_quoted(text, false, arena);
    if (text.starts_with("b'")) return read_number_or_range(text, arena);
    if (text.starts_with('b') && starts_quoted(text.substr(1))) return read_quoted(text, true, arena);
    const std::string_view word = identifier_at(text);
    if (word.empty() || ((word.starts_with("inf") || word.starts_with("NaN")) && number_value(word))) {
        return read_number_or_range(text, arena);
    }
    if (word == "true" || word == "false") return Node::scalar(Syntax::ron, Shape::boolean, Form::plain, word, word);
    if (word == "None") return Node::scalar(Syntax::ron, Shape::null, Form::plain, word, "null");
    return Node::scalar(Syntax::ron, Shape::string, Form::plain, word, without_raw_mark(word));
}

RangeBounds bounds_of(const Node& range) {
    const std::string_view text = range.text();
    const std::size_t dots = text.find("..");
    const bool is_inclusive = text.substr(dots).starts_with("..=");
    return {text.substr(0, dots), text.substr(dots + (is_inclusive ? 3 : 2)), is_inclusive};
}

std::string quote(std::string_view text, char mark) {
    std::string out(1, mark);
    for (const char c : text) {
        if (c == mark || c == '\\') {
            out += {'\\', c};
        } else if (c == '\n' || c == '\r' || c == '\t') {
            out += printable({&c, 1});
        } else if (static_cast<unsigned char>(c) < ' ') {
            out += fmt::format("\\u{{{:x}}}", static_cast<int>(c));
        } else {
            out += c;
        }
    }
    return out + mark;
}

std::string quote_bytes(std::string_view text) {
    std::string out = "b\"";
    for (CodePoint byte; (byte = first_code_point(text)).bytes > 0; text.remove_prefix(byte.bytes)) {
        out += fmt::format("\\x{:02x}", static_cast<unsigned>(byte.value));
    }
    return out + '"';
}

std::optional<std::string> spell_identifier(std::string_view name) {
    if (name.empty() || name.starts_with("r#")) return std::nullopt;
    if (identifier_at(name) == name) return std::string(name);
    const std::string raw = "r#" + std::string(name);
    return identifier_at(raw) == raw ? std::optional(raw) : std::nullopt;
}

}  // namespace reflectdiff::ron
