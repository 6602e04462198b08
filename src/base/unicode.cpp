#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace reflectdiff {
namespace {

constexpr bool is_surrogate(char32_t value) {
    return value >= 0xD800 && value <= 0xDFFF;
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
    if (text.empty()) return {};
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xC2 || lead > 0xF4) return {};
    const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (text.size() < bytes) return {};
    char32_t value = lead & (0x7FU >> bytes);
    for (std::size_t i = 1; i < bytes; ++i) {
        if (!is_continuation_byte(text[i])) return {};
        value = value << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    if (value < smallest[bytes] || value > 0x10FFFF || is_surrogate(value)) return {};
    return {value, bytes};
}

void append_utf8(std::string& out, char32_t code_point) {
    if (code_point < 0x80) {
        out += static_cast<char>(code_point);
        return;
    }
    const int tail = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    out += static_cast<char>((0xFF80U >> tail) | (code_point >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80U | ((code_point >> (6 * i)) & 0x3FU));
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size()) {
        if (std::array<std::uint64_t, 4> words{}; at + sizeof words <= text.size()) {
            std::memcpy(words.data(), text.data() + at, sizeof words);
            if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0) {
                at += sizeof words;
                continue;
            }
        }
        const std::size_t bytes = first_code_point(text.substr(at)).bytes;
        if (bytes == 0) return at;
        at += bytes;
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

Decoded decode_utf16(std::string_view bytes, Encoding encoding) {
    const std::size_t high = encoding == Encoding::utf16_big_endian ? 0 : 1;
    const auto unit = [&](std::size_t at) {
        return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                     static_cast<unsigned char>(bytes[at + 1 - high]));
    };
    Decoded decoded;
    decoded.text.reserve(bytes.size() / 2);
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
        char32_t value = unit(at);
        if (is_surrogate(value)) {
            if (value >= 0xDC00 || at + 4 > bytes.size() || (unit(at + 2) & 0xFC00U) != 0xDC00) break;
            at += 2;
            value = 0x10000 + ((value & 0x3FFU) << 10 | (unit(at) & 0x3FFU));
        }
        append_utf8(decoded.text, value);
    }
    decoded.complete = at == bytes.size();
    return decoded;
}

std::string encode(std::string text, Encoding encoding) {
    if (encoding == Encoding::utf8) return text;
    std::string bytes;
    bytes.reserve(text.size() * 2);
    const auto put = [&](char32_t unit) {
        const bool big_endian = encoding == Encoding::utf16_big_endian;
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    };
    for (std::string_view rest = text; !rest.empty();) {
        const auto [value, size] = first_code_point(rest);
        if (value >= 0x10000) put(0xD800 | (value - 0x10000) >> 10);
        put(value >= 0x10000 ? 0xDC00 | (value & 0x3FFU) : value);
        rest.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return bytes;
}

}  // namespace reflectdiff
