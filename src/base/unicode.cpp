#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <ranges>

#include <utf8.h>

#include "base/platform/compiler.hpp"

namespace reflectdiff {
namespace {

/// Most files are nearly all ASCII, which is checked this many bytes at a time.
constexpr std::size_t ascii_block_bytes = 32;

bool starts_with_ascii_block(std::string_view text) {
    std::array<std::uint64_t, ascii_block_bytes / sizeof(std::uint64_t)> words{};
    if (text.size() < ascii_block_bytes) return false;
    std::memcpy(words.data(), text.data(), ascii_block_bytes);
    return ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0;
}

/// The character at the start of `text`, if it is valid and takes `Bytes` bytes. utf8::next would throw at an invalid
/// one, which is too slow for a caller that steps through a binary file. With the length a constant, the compiler makes
/// one pass of the check and the decoding.
template <std::size_t Bytes>
CodePoint character_of_length(std::string_view text) {
    if (text.size() < Bytes || !utf8::is_valid(text.data(), text.data() + Bytes)) return {};
    return {utf8::unchecked::peek_next(text.data()), Bytes};
}

/// Which of the two bytes of a UTF-16 unit is the more significant.
std::size_t high_byte_offset(Encoding encoding) {
    return encoding == Encoding::utf16_big_endian ? 0 : 1;
}

}  // namespace

REFLECTDIFF_INLINE_ALL_CALLS CodePoint first_code_point(std::string_view text) {
    if (text.empty()) return {};
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xE0) return character_of_length<2>(text);
    return lead < 0xF0 ? character_of_length<3>(text) : character_of_length<4>(text);
}

bool starts_with_surrogate(std::string_view text) {
    return text.size() >= 3 && text[0] == '\xED' && (static_cast<unsigned char>(text[1]) & 0xE0U) == 0xA0U &&
           is_continuation_byte(text[2]);
}

CodePoint first_code_point_or_surrogate(std::string_view text) {
    return starts_with_surrogate(text) ? CodePoint{utf8::unchecked::peek_next(text.data()), 3} : first_code_point(text);
}

void append_utf8(std::string& out, char32_t code_point) {
    utf8::unchecked::append(code_point, std::back_inserter(out));
}

REFLECTDIFF_INLINE_ALL_CALLS std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        if (starts_with_ascii_block(text.substr(at))) {
            at += ascii_block_bytes;
            continue;
        }
        std::size_t end = std::min(at + ascii_block_bytes, text.size());
        while (end < text.size() && is_continuation_byte(text[end])) ++end;
        at = static_cast<std::size_t>(utf8::find_invalid(text.data() + at, text.data() + end) - text.data());
        if (at < end) return at;
    }
    return std::nullopt;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (const char byte : text) count += is_continuation_byte(byte) ? 0 : 1;
    return count;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::size_t end = 0;
    for (; end < text.size(); ++end) {
        if (!is_continuation_byte(text[end]) && count-- == 0) break;
    }
    return text.substr(0, end);
}

std::string_view last_characters(std::string_view text, std::size_t count) {
    std::size_t begin = text.size();
    while (begin > 0 && count > 0) {
        if (!is_continuation_byte(text[--begin])) --count;
    }
    return text.substr(begin);
}

Encoding detect_encoding(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little_endian;
    if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big_endian;
    return Encoding::utf8;
}

REFLECTDIFF_INLINE_ALL_CALLS Decoded decode_utf16(std::string_view bytes, Encoding encoding) {
    const auto unit_at = [bytes, high = high_byte_offset(encoding)](std::size_t index) {
        return static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * index + high]) << 8 |
                                     static_cast<unsigned char>(bytes[2 * index + 1 - high]));
    };
    const auto units = std::views::iota(std::size_t{0}, bytes.size() / 2) | std::views::transform(unit_at);
    Decoded decoded{.complete = bytes.size() % 2 == 0};
    decoded.text.reserve(bytes.size() / 2);
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(decoded.text));
    } catch (const utf8::invalid_utf16&) {
        decoded.complete = false;
    }
    return decoded;
}

std::string encode(std::string text, Encoding encoding) {
    if (encoding == Encoding::utf8) return text;
    // No character takes more UTF-16 units than it takes UTF-8 bytes.
    std::u16string units(text.size(), 0);
    char16_t* end = units.data();
    for (std::string_view rest = text;; ++end) {
        const std::size_t valid = find_invalid_utf8(rest).value_or(rest.size());
        end = utf8::unchecked::utf8to16(rest.data(), rest.data() + valid, end);
        if (valid == rest.size()) break;
        rest.remove_prefix(valid + 1);  // The unit for this invalid byte stays zero.
    }
    units.resize(static_cast<std::size_t>(end - units.data()));
    std::string bytes(2 * units.size(), '\0');
    char* pair = bytes.data();
    for (const std::size_t high = high_byte_offset(encoding); const char16_t unit : units) {
        pair[high] = static_cast<char>(unit >> 8);
        pair[1 - high] = static_cast<char>(unit);
        pair += 2;
    }
    return bytes;
}

}  // namespace reflectdiff
