#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <array>

namespace reflectdiff {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// Text copied from a web page has these where it shows spaces.
inline constexpr std::string_view no_break_space = "\xC2\xA0";

[[nodiscard]] constexpr bool is_continuation_byte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

struct CodePoint {
    char32_t value = 0;
    std::size_t bytes = 0;  ///< 0 when the text is not valid UTF-8 there.
};

/// The character at the start of `text`.
[[nodiscard]] CodePoint first_code_point(std::string_view text);

/// A game that cuts a string short may save half of a surrogate pair, as the escape `\ud83d`. In a decoded string such
/// a lone surrogate has the three bytes that UTF-8 would give it. That is not valid UTF-8, so it is written as an
/// escape.
[[nodiscard]] bool starts_with_surrogate(std::string_view text);
[[nodiscard]] CodePoint first_code_point_or_surrogate(std::string_view text);

void append_utf8(std::string& out, char32_t code_point);

/// The offset of the first byte that is not valid UTF-8, if there is one.
[[nodiscard]] std::optional<std::size_t> find_invalid_utf8(std::string_view text);

[[nodiscard]] std::size_t count_characters(std::string_view text);

/// The first, or last, `count` characters of `text`.
[[nodiscard]] std::string_view first_characters(std::string_view text, std::size_t count);
[[nodiscard]] std::string_view last_characters(std::string_view text, std::size_t count);

enum class Encoding { utf8, utf16_little_endian, utf16_big_endian };
/// As our files spell them, in the same order.
inline constexpr std::array<std::string_view, 3> encoding_names{"utf-8", "utf-16le", "utf-16be"};

/// UTF-16 is recognised by its byte order mark.
[[nodiscard]] Encoding detect_encoding(std::string_view bytes);

struct Decoded {
    std::string text;      ///< UTF-8, byte order mark included.
    bool complete = true;  ///< False when `text` stops at a lone surrogate or half a unit.
};

[[nodiscard]] Decoded decode_utf16(std::string_view bytes, Encoding encoding);

/// Valid UTF-8 `text` as bytes in `encoding`.
[[nodiscard]] std::string encode(std::string text, Encoding encoding);

}  // namespace reflectdiff
