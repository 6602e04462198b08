#include "syntax/unity/scalars.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::unity {
namespace {

bool is_all_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// `12`, `-0`, `0.25` or `1.5e-10`: no needless zero, and an exponent only with a sign and two digits or more.
bool is_spelled_as_number(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::string_view mantissa = text.substr(0, text.find('e'));
    const std::string_view whole = mantissa.substr(0, mantissa.find('.'));
    const std::string_view fraction = mantissa.substr(whole.size());
    const std::string_view exponent = text.substr(mantissa.size());
    if (!is_all_digits(whole) || (whole.size() > 1 && whole[0] == '0')) return false;
    if (!fraction.empty() && (!is_all_digits(fraction.substr(1)) || fraction.ends_with('0'))) return false;
    return exponent.empty() || (whole.size() == 1 && whole != "0" && exponent.size() >= 4 &&
                                contains("+-", exponent[1]) && is_all_digits(exponent.substr(2)));
}

bool is_printable_ascii(char c) {
    return c >= ' ' && c <= '~';
}

/// A space beside a line break would be lost in single quotes.
bool needs_escapes(std::string_view text) {
    return contains(text, " \n") || contains(text, "\n ") ||
           !std::ranges::all_of(text, [](char c) { return is_printable_ascii(c) || c == '\n'; });
}

bool can_go_without_quotes(std::string_view text, const ScalarPlace& place) {
    if (text.empty() || text.front() == ' ' || text.back() == ' ' || text.back() == ':') return false;
    if (contains(",[]{}#&*!|>'\"%@`", text[0]) || contains(text, ": ") || contains(text, '\n')) return false;
    if (contains("-?:", text[0]) && (text.size() == 1 || text[1] == ' ')) return false;
    if (place.column == 0 && (text.starts_with("---") || text.starts_with("..."))) return false;
    return !place.in_brackets || text.find_first_of(",[]{}?:#") == std::string_view::npos;
}

std::string escape_of(char32_t character) {
    constexpr std::string_view meanings("\"\\\n\r\t\0", 6);
    const auto value = static_cast<unsigned>(character);
    if (const std::size_t index = value < 0x80 ? meanings.find(static_cast<char>(value)) : std::string_view::npos;
        index != std::string_view::npos)
        return {'\\', "\"\\nrt0"[index]};
    if (value <= 0xFF) return fmt::format("\\x{:02X}", value);
    if (value <= 0xFFFF) return fmt::format("\\u{:04X}", value);
    return escape_of(0xD800 + ((character - 0x10000) >> 10)) + escape_of(0xDC00 + (character & 0x3FFU));
}

std::string with_escapes(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const CodePoint next = first_code_point_or_surrogate(text);
        const bool is_literal = is_printable_ascii(text[0]) && text[0] != '"' && text[0] != '\\';
        escaped += is_literal ? std::string(1, text[0]) : escape_of(next.value);
        text.remove_prefix(std::max<std::size_t>(next.bytes, 1));
    }
    return escaped;
}

/// Lays a scalar out in lines. A single space past the line's width becomes a line break, which is read as a space. So
/// a run of real line breaks is written with one more.
std::string in_lines(std::string_view inner, std::string_view quote, const ScalarPlace& place) {
    std::string out(quote);
    std::size_t column = place.column + quote.size();
    for (std::size_t at = 0; at < inner.size(); ++at) {
        const bool follows_break = at > 0 && inner[at - 1] == '\n';
        const bool is_single_space =
            inner[at] == ' ' && at > 0 && at + 1 < inner.size() && inner[at - 1] != ' ' && inner[at + 1] != ' ';
        if (inner[at] == '\n') {
            out += follows_break ? "\n" : "\n\n";
        } else if (is_single_space && place.may_wrap && column >= line_width) {
            out.append("\n").append(place.indent, ' ');
            column = place.indent;
        } else {
            if (follows_break) out.append(place.indent, ' ');
            out += inner[at];
            column = (follows_break ? place.indent : column) + 1;
        }
    }
    return out.append(quote);
}

}  // namespace

yaml::Resolved resolve_plain(std::string_view plain) {
    if (plain.empty()) return {Shape::null, "null"};
    if (plain == "true" || plain == "false") return {Shape::boolean, plain};
    return {is_spelled_as_number(plain) ? Shape::number : Shape::string, plain};
}

std::string spell_string(std::string_view text, const ScalarPlace& place) {
    if (needs_escapes(text) || (contains(text, '\n') && !place.may_wrap))
        return in_lines(with_escapes(text), "\"", place);
    if (can_go_without_quotes(text, place)) return in_lines(text, "", place);
    return in_lines(replace_all(text, "'", "''"), "'", place);
}

}  // namespace reflectdiff::unity
