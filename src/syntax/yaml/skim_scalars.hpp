#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/platform/byte_search.hpp"
#include "base/platform/compiler.hpp"
#include "syntax/node.hpp"

/// How the YAML skimmer finds the ends of scalars, and reads them. Each `end_of_` function returns null for a scalar
/// that it cannot vouch for. None checks bounds: the zero bytes after a Source's text stop them.
namespace reflectdiff::yaml::skimming {

[[nodiscard]] inline bool ends_token(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\0';
}

[[nodiscard]] inline const char* spaces(const char* at) {
    while (*at == ' ') ++at;
    return at;
}

/// The start of the next line, if a line ends at `at`; else null.
[[nodiscard]] inline const char* past_line_break(const char* at) {
    return *at == '\n' ? at + 1 : at[0] == '\r' && at[1] == '\n' ? at + 2 : nullptr;
}

/// For the start of a line.
[[nodiscard]] inline bool is_document_marker(const char* at) {
    return (at[0] == '-' || at[0] == '.') && at[1] == at[0] && at[2] == at[0];
}

/// Past the character beyond ASCII at `at`, if YAML takes it as plain text; else null.
[[nodiscard]] const char* past_wide_character(const char* at);

/// The first of `stops`, or the first control character, from `at` on.
template <char... stops>
[[nodiscard]] REFLECTDIFF_ALWAYS_INLINE inline const char* text_up_to(const char* at) {
    at = platform::skip_ascii_text<'\x7F', stops...>(at);
    while (static_cast<signed char>(*at) < 0) {
        at = past_wide_character(at);
        if (!at) return nullptr;
        if (static_cast<signed char>(*at) >= 0) at = platform::skip_ascii_text<'\x7F', stops...>(at);
    }
    return at;
}

/// Whether a scalar with no quotes can start here. It then has at least this character.
[[nodiscard]] inline bool starts_plain(const char* at) {
    constexpr auto is_first = [] {
        std::array<bool, 256> table{};
        for (std::size_t byte = '!'; byte < table.size(); ++byte)
            table[byte] = std::string_view("-<?:,[]{}#&*!|>%@`'\"").find(static_cast<char>(byte)) == std::string::npos;
        table['\x7F'] = false;
        return table;
    };
    static constexpr std::array<bool, 256> table = is_first();
    return table[static_cast<unsigned char>(*at)] || (*at == '<' && at[1] != '<') ||
           (*at == '-' && !ends_token(at[1]) && at[1] != ',' && at[1] != ']' && at[1] != '}');
}

/// The end of as much of a plain scalar as stands on this line of a block. A comment ends it unless `hash_is_text`.
[[nodiscard]] REFLECTDIFF_ALWAYS_INLINE inline const char* end_of_plain_line(const char* at, bool hash_is_text) {
    while (true) {
        at = text_up_to<':', '#'>(at);
        if (!at) return nullptr;
        if (*at == ':' ? ends_token(at[1]) : *at != '#' || (at[-1] == ' ' && !hash_is_text)) break;
        ++at;
    }
    while (at[-1] == ' ') --at;
    return at;
}

/// For a plain scalar inside brackets. It stops at every colon, and at the end of the line.
[[nodiscard]] REFLECTDIFF_ALWAYS_INLINE inline const char* end_of_plain_in_flow(const char* at) {
    at = text_up_to<':', '#', ',', '?', '[', ']', '{', '}'>(at);
    while (at && at[-1] == ' ') --at;
    return at;
}

/// `end` is that of a plain scalar's first line. Takes in the lines below that are indented past `indent`.
[[nodiscard]] const char* end_of_plain_lines(const char* end, std::ptrdiff_t indent, bool hash_is_text);
[[nodiscard]] const char* end_of_quoted(const char* quote);
/// For a `|` or `>` in a collection whose entries start in the column `indent`.
[[nodiscard]] const char* end_of_block_scalar(const char* sign, std::ptrdiff_t indent);

/// The text of a scalar that one of the functions above has passed. It points into `content` or `arena`.
[[nodiscard]] std::string_view text_of_scalar(std::string_view content, Form form, Arena& arena);

}  // namespace reflectdiff::yaml::skimming
