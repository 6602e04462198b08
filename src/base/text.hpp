#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reflectdiff {

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

[[nodiscard]] constexpr bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

[[nodiscard]] constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || is_capital(c);
}

[[nodiscard]] constexpr bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

[[nodiscard]] constexpr bool is_blank(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

[[nodiscard]] constexpr bool contains(std::string_view text, char c) {
    return text.find(c) != std::string_view::npos;
}

[[nodiscard]] constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

[[nodiscard]] std::string_view trim(std::string_view text);
/// How many bytes the two share at their starts, or at their ends.
[[nodiscard]] std::size_t common_prefix(std::string_view a, std::string_view b);
[[nodiscard]] std::size_t common_suffix(std::string_view a, std::string_view b);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Decimal digits only; nothing if there is anything else or the value does not fit.
[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text);

/// A finite decimal number; nothing if there is anything else.
[[nodiscard]] std::optional<double> parse_real(std::string_view text);

/// `1234567` as `1,234,567`.
[[nodiscard]] std::string with_commas(std::uint64_t number);

/// `1 change`, `1,200 changes`. `plural` defaults to `singular` with an s.
[[nodiscard]] std::string count_of(std::uint64_t count, std::string_view singular, std::string_view plural = {});

/// `text` cut to `characters`, with `...` in place of what was cut.
[[nodiscard]] std::string abbreviate(std::string_view text, std::size_t characters);

/// `text` with control characters, direction overrides and invalid UTF-8 written as escapes, safe for a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Appends `text` as a JSON string, quotes included. A control character other than a tab or line end is spelled
/// `\u0008` or `\u001b`, where RapidJSON has `\b` and `\u001B` and no option to change them. Stored patches hold hashes
/// of text that is spelled this way.
void append_json_string(std::string& out, std::string_view text);
[[nodiscard]] std::string json_string(std::string_view text);

/// `did you mean 'x'?` for the candidate nearest to `word`, or nothing when none is near.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

/// The same, falling back to a list of the candidates.
[[nodiscard]] std::string suggest_one_of(std::string_view word, std::span<const std::string> candidates);

}  // namespace reflectdiff
