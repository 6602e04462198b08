#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Numbers stay text, so that no digit is lost. Every reader hands them over in one spelling: JSON's, or `NaN`,
/// `Infinity` and `-Infinity`. Unless it says otherwise, a function here takes that spelling.
namespace reflectdiff {

/// The one spelling that all equal numbers share: `1.50`, `15e-1` and `1.5` give `1.5`; `-0.0` gives `-0`.
/// The result points into `number` or into `scratch`.
[[nodiscard]] std::string_view canonical_number(std::string_view number, std::string& scratch);

[[nodiscard]] bool same_number(std::string_view a, std::string_view b);

/// Whether the two differ by `tolerance` or less. The arithmetic is decimal, so 1.1 is within 0.1 of 1.0.
[[nodiscard]] bool within_tolerance(std::string_view a, std::string_view b, std::string_view tolerance);

[[nodiscard]] constexpr bool is_finite_number(std::string_view number) {
    return number.back() != 'N' && number.back() != 'y';
}

/// Whether any text is an integer as JSON writes one.
[[nodiscard]] bool is_integer_text(std::string_view text);

/// The nearest value of that width; too large gives an infinity and too small a zero.
[[nodiscard]] double to_double(std::string_view number);
[[nodiscard]] float to_float(std::string_view number);

/// Whether the value is whole and within the range of an integer type of up to 128 bits.
[[nodiscard]] bool is_whole_number(std::string_view number);
[[nodiscard]] bool fits_integer(std::string_view number, unsigned bits, bool is_signed);

/// Respells a looser decimal (`+1`, `.5`, `1.`, `007`) as JSON's. Nothing if `text` is not one.
[[nodiscard]] std::optional<std::string> respell_decimal(std::string_view text);

/// Digits of base 2, 8 or 16 in decimal. Nothing for a wrong digit, or for more than 1,024 of them.
[[nodiscard]] std::optional<std::string> respell_digits(std::string_view digits, unsigned base);

/// The value of a hexadecimal digit, or 16 for any other character.
[[nodiscard]] constexpr unsigned digit_value(char c) {
    if (c >= '0' && c <= '9') return static_cast<unsigned>(c - '0');
    if (c >= 'a' && c <= 'f') return static_cast<unsigned>(c - 'a') + 10;
    if (c >= 'A' && c <= 'F') return static_cast<unsigned>(c - 'A') + 10;
    return 16;
}

}  // namespace reflectdiff
