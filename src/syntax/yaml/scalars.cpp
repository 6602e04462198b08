#include "syntax/yaml/scalars.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::yaml {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text) != words.end();
}

std::optional<std::string> core_number(std::string_view plain) {
    const std::string_view magnitude = plain.substr(plain[0] == '-' || plain[0] == '+' ? 1 : 0);
    if (is_one_of(magnitude, {".inf", ".Inf", ".INF"})) return plain[0] == '-' ? "-Infinity" : "Infinity";
    if (is_one_of(plain, {".nan", ".NaN", ".NAN"})) return "NaN";
    if (plain.starts_with("0x")) return respell_digits(plain.substr(2), 16);
    if (plain.starts_with("0o")) return respell_digits(plain.substr(2), 8);
    if (magnitude.size() > 1 && magnitude[0] == '0' && is_digit(magnitude[1])) return std::nullopt;
    return respell_decimal(plain);
}

bool has_only(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

/// YAML 1.1 allows `_` among the digits, a sign before any base, base 2, and base 60 as in `1:30`.
bool is_older_number(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (text.starts_with("0x") || text.starts_with("0X")) return has_only(text.substr(2), "0123456789abcdefABCDEF_");
    if (text.starts_with("0b") || text.starts_with("0o")) return has_only(text.substr(2), "01234567_");
    const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
    const std::string_view digits = text.substr(0, exponent);
    return std::ranges::any_of(digits, is_digit) && has_only(digits, "0123456789_:.+-") &&
           (exponent == text.size() || has_only(text.substr(exponent + 1), "0123456789+-"));
}

bool is_timestamp(std::string_view text) {
    constexpr std::size_t year = 4;
    return text.size() > year && has_only(text.substr(0, year), "0123456789") && text[year] == '-' &&
           has_only(text, "0123456789-+:. \ttTZ");
}

}  // namespace

bool misleads_older_readers(std::string_view text) {
    if (text.size() <= 3 && is_one_of(lower_case(text), {"y", "n", "yes", "no", "on", "off", "="})) return true;
    return is_older_number(text) || is_timestamp(text);
}

bool can_be_plain(std::string_view text, bool in_flow) {
    if (text.empty() || text.front() == ' ' || text.back() == ' ' || text.back() == ':') return false;
    if (contains("?:,[]{}#&*!|>'\"%@`", text[0]) || text == "-" || text == "<<") return false;
    if (text.starts_with("- ") || text.starts_with("--") || text.starts_with("...")) return false;
    if (contains(text, ": ") || contains(text, " #")) return false;
    if (in_flow && text.find_first_of(",[]{}?") != std::string_view::npos) return false;
    Arena scratch;
    return resolve_plain(text, scratch).shape == Shape::string && printable(text) == text;
}

Resolved resolve_plain(std::string_view plain, Arena& arena) {
    if (plain.empty()) return {Shape::null, "null"};
    if (is_digit(plain[0]) || plain[0] == '-' || plain[0] == '+' || plain[0] == '.') {
        const std::optional<std::string> number = core_number(plain);
        if (number) return {Shape::number, *number == plain ? plain : arena.copy(*number)};
    } else if (plain.size() <= 5) {
        if (is_one_of(plain, {"~", "null", "Null", "NULL"})) return {Shape::null, "null"};
        if (is_one_of(plain, {"true", "True", "TRUE"})) return {Shape::boolean, "true"};
        if (is_one_of(plain, {"false", "False", "FALSE"})) return {Shape::boolean, "false"};
    }
    return {Shape::string, plain};
}

std::string spell_string(std::string_view text, Form preferred, bool in_flow) {
    // Beyond what a terminal must not see, libyaml refuses these three unless they are escaped.
    const auto escaped = [](std::string_view raw) {
        const std::string safe = replace_all(printable(raw), byte_order_mark, "\\ufeff");
        return replace_all(replace_all(safe, "\xEF\xBF\xBE", "\\ufffe"), "\xEF\xBF\xBF", "\\uffff");
    };
    if (escaped(text) == text) {
        if (preferred == Form::plain && can_be_plain(text, in_flow) && !misleads_older_readers(text))
            return std::string(text);
        if (preferred == Form::single_quoted) return '\'' + replace_all(text, "'", "''") + '\'';
    }
    return escaped(json_string(text));
}

std::string spell_tag(std::string_view tag) {
    const bool is_local = tag.starts_with('!');
    std::string text = is_local ? "!" : "!<";
    for (const char c : tag.substr(is_local ? 1 : 0)) {
        const bool is_safe =
            is_word_character(c) || contains("-;/?:@&=+$.~*'()", c) || (!is_local && contains("!,[]", c));
        text += is_safe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return is_local ? text : text + '>';
}

}  // namespace reflectdiff::yaml
