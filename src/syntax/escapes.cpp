#include "syntax/escapes.hpp"

#include <optional>

#include "base/number.hpp"
#include "base/unicode.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t unit_escape_length = 6;

std::optional<char32_t> read_unit(const char* at) {
    if (at[0] != '\\' || at[1] != 'u') return std::nullopt;
    char32_t unit = 0;
    for (std::size_t i = 2; i < unit_escape_length; ++i) {
        if (digit_value(at[i]) > 15) return std::nullopt;
        unit = unit << 4 | digit_value(at[i]);
    }
    return unit;
}

}  // namespace

bool is_surrogate_escape(const char* at) {
    return (read_unit(at).value_or(0) & 0xF800U) == 0xD800;
}

const char* decode_unicode_escape(const char* at, std::string& out) {
    std::optional<char32_t> value = read_unit(at);
    if (!value) return nullptr;
    at += unit_escape_length;
    if (const char32_t low = read_unit(at).value_or(0); (*value & 0xFC00U) == 0xD800 && (low & 0xFC00U) == 0xDC00) {
        value = 0x10000 + ((*value & 0x3FFU) << 10 | (low & 0x3FFU));
        at += unit_escape_length;
    }
    append_utf8(out, *value);
    return at;
}

}  // namespace reflectdiff
