#include "base/number.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <fast_float/fast_float.h>
#include <limits>
#include <vector>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// A canonical number has no exponent unless it would then need more digits than this.
constexpr std::int64_t most_plain_digits = 64;

std::string_view take_digits(std::string_view& text) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

/// Skips a sign and says whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::string_view without_leading_zeros(std::string_view digits) {
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

/// Adds `shift` to a decimal number of any length that is larger than it.
std::string shifted_digits(std::string_view digits, std::int64_t shift) {
    std::string result = "0" + std::string(digits);
    for (auto digit = result.rbegin(); shift != 0; ++digit) {
        const std::int64_t sum = *digit - '0' + shift;
        const std::int64_t rest = (sum % 10 + 10) % 10;
        *digit = static_cast<char>('0' + rest);
        shift = (sum - rest) / 10;
    }
    return std::string(without_leading_zeros(result));
}

/// `digits` times ten to the `exponent`, where `digits` neither starts nor ends with a zero.
std::string positional_or_scientific(const std::string& digits, std::int64_t exponent) {
    const std::int64_t point = std::ssize(digits) + exponent;
    if (std::max(point, std::int64_t{1}) + std::max(-exponent, std::int64_t{0}) > most_plain_digits) {
        return digits + 'e' + std::to_string(exponent);
    }
    if (exponent >= 0) return digits + std::string(static_cast<std::size_t>(exponent), '0');
    if (point <= 0) return "0." + std::string(static_cast<std::size_t>(-point), '0') + digits;
    return std::string(digits).insert(static_cast<std::size_t>(point), 1, '.');
}

std::string canonical_magnitude(std::string_view rest) {
    std::string digits(take_digits(rest));
    std::int64_t shift = 0;
    if (rest.starts_with('.')) {
        rest.remove_prefix(1);
        const std::string_view fraction = take_digits(rest);
        digits += fraction;
        shift -= std::ssize(fraction);
    }
    digits = std::string(without_leading_zeros(digits));
    if (digits.empty()) return "0";
    for (; digits.back() == '0'; digits.pop_back()) ++shift;

    if (!rest.empty()) rest.remove_prefix(1);
    const bool negative = take_sign(rest);
    rest = without_leading_zeros(rest);
    constexpr std::size_t longest_small_exponent = 18;
    if (rest.size() > longest_small_exponent) {
        return digits + (negative ? "e-" : "e") + shifted_digits(rest, negative ? -shift : shift);
    }
    const auto exponent = static_cast<std::int64_t>(parse_unsigned(rest).value_or(0));
    return positional_or_scientific(digits, (negative ? -exponent : exponent) + shift);
}

/// For a number that is out of a float's range: whether it is too large rather than too small.
bool is_huge(std::string_view magnitude) {
    const std::string canonical = canonical_magnitude(magnitude);
    const std::size_t mark = canonical.find("e-");
    if (mark == std::string::npos) return canonical[0] != '0';
    return parse_unsigned(canonical.substr(mark + 2)).value_or(mark) < mark;
}

template <typename Float>
Float nearest(std::string_view number) {
    Float value{};
    // The from_chars of libc++ reads no floats before version 20, and none before macOS 26.
    if (fast_float::from_chars(number.data(), number.data() + number.size(), value).ec == std::errc{}) return value;
    const bool negative = take_sign(number);
    value = is_huge(number) ? std::numeric_limits<Float>::infinity() : 0;
    return negative ? -value : value;
}

/// A finite number's magnitude as digits, with `most_plain_digits` on each side of the point; nothing if it needs more.
std::optional<std::string> fixed_point(std::string_view number) {
    take_sign(number);
    const std::string canonical = canonical_magnitude(number);
    if (contains(canonical, 'e')) return std::nullopt;
    const std::size_t point = std::min(canonical.find('.'), canonical.size());
    std::string digits = std::string(most_plain_digits + 1 - point, '0') + replace_all(canonical, ".", "");
    digits.resize(2 * most_plain_digits + 1, '0');
    return digits;
}

std::string sum_of(std::string a, const std::string& b) {
    int carry = 0;
    for (std::size_t at = a.size(); at-- > 0; carry /= 10) {
        carry += a[at] - '0' + b[at] - '0';
        a[at] = static_cast<char>('0' + carry % 10);
    }
    return a;
}

/// The decimal digits of 2 to the power of `exponent`, which is at most 128.
std::string_view power_of_two(unsigned exponent) {
    static const std::vector<std::string> powers = [] {
        std::vector<std::string> all{"1"};
        while (all.size() <= 128) {
            const std::string with_room_for_carry = '0' + all.back();
            all.emplace_back(without_leading_zeros(sum_of(with_room_for_carry, with_room_for_carry)));
        }
        return all;
    }();
    return powers.at(exponent);
}

}  // namespace

std::string_view canonical_number(std::string_view number, std::string& scratch) {
    if (!is_finite_number(number)) return number;
    bool has_point = false;
    bool has_exponent = false;
    for (const char c : number) {
        has_point |= c == '.';
        has_exponent |= c > '9';
    }
    if (!has_exponent && std::ssize(number) <= most_plain_digits) {
        if (!has_point) return number;
        const std::size_t last = number.find_last_not_of('0');
        return number.substr(0, number[last] == '.' ? last : last + 1);
    }
    scratch = take_sign(number) ? "-" : "";
    return scratch += canonical_magnitude(number);
}

bool same_number(std::string_view a, std::string_view b) {
    if (a == b) return true;
    std::string a_scratch;
    std::string b_scratch;
    return canonical_number(a, a_scratch) == canonical_number(b, b_scratch);
}

bool within_tolerance(std::string_view a, std::string_view b, std::string_view tolerance) {
    if (!is_finite_number(a) || !is_finite_number(b)) return a == b;
    // Doubles decide all but the cases that lie within their rounding error of the boundary.
    const double x = to_double(a);
    const double y = to_double(b);
    const double excess = std::abs(x - y) - to_double(tolerance);
    if (std::abs(excess) > 1e-12 * std::max(std::abs(x), std::abs(y))) return excess < 0;
    const auto first = fixed_point(a);
    const auto second = fixed_point(b);
    const auto limit = fixed_point(tolerance);
    if (!first || !second || !limit) return same_number(a, b) || (x != y && excess <= 0);
    if (a.starts_with('-') != b.starts_with('-')) return sum_of(*first, *second) <= *limit;
    return std::max(*first, *second) <= sum_of(std::min(*first, *second), *limit);
}

bool is_integer_text(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && std::ranges::all_of(text, is_digit) && (text[0] != '0' || text.size() == 1);
}

double to_double(std::string_view number) {
    return nearest<double>(number);
}

float to_float(std::string_view number) {
    return nearest<float>(number);
}

bool is_whole_number(std::string_view number) {
    std::string scratch;
    const std::string_view canonical = canonical_number(number, scratch);
    return is_finite_number(canonical) && !contains(canonical, '.') && !contains(canonical, "e-");
}

bool fits_integer(std::string_view number, unsigned bits, bool is_signed) {
    std::string scratch;
    std::string_view digits = canonical_number(number, scratch);
    if (!is_integer_text(digits)) return false;
    const bool negative = take_sign(digits);
    if (negative && !is_signed) return digits == "0";
    // Eight bits hold 0 to 255, or -128 to 127: only a negative number may reach the power of two.
    const std::string_view bound = power_of_two(is_signed ? bits - 1 : bits);
    if (digits.size() != bound.size()) return digits.size() < bound.size();
    return negative ? digits <= bound : digits < bound;
}

std::optional<std::string> respell_decimal(std::string_view text) {
    std::string result = take_sign(text) ? "-" : "";
    const std::string_view whole = take_digits(text);
    result += without_leading_zeros(whole).empty() ? "0" : without_leading_zeros(whole);
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = take_digits(text);
        result.append(".").append(fraction.empty() ? "0" : fraction);
    }
    if (whole.empty() && fraction.empty()) return std::nullopt;
    if (text.starts_with('e') || text.starts_with('E')) {
        result += text;
        text.remove_prefix(1);
        take_sign(text);
        if (take_digits(text).empty()) return std::nullopt;
    }
    return text.empty() ? std::optional(result) : std::nullopt;
}

std::optional<std::string> respell_digits(std::string_view digits, unsigned base) {
    constexpr std::size_t most_digits = 1024;  // The conversion is quadratic.
    if (digits.empty() || digits.size() > most_digits) return std::nullopt;
    std::string reversed = "0";
    for (const char c : digits) {
        unsigned carry = digit_value(c);
        if (carry >= base) return std::nullopt;
        for (char& digit : reversed) {
            carry += static_cast<unsigned>(digit - '0') * base;
            digit = static_cast<char>('0' + carry % 10);
            carry /= 10;
        }
        for (; carry > 0; carry /= 10) reversed += static_cast<char>('0' + carry % 10);
    }
    return std::string(reversed.rbegin(), reversed.rend());
}

}  // namespace reflectdiff
