// Between the scalars of a file and those of C++, both ways.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "api/reflect/handles.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace reflectdiff::reflect {
namespace {

/// JSON has to quote a number or a boolean that is a key.
bool is_quoted_key(const Handles::ValueState& state) {
    return state.role == Handles::ValueState::Role::key && state.node().shape() == InnerShape::string;
}

template <class Integer>
Integer read_integer(const Value& value, unsigned bits) {
    const std::string digits = value.digits();
    constexpr bool is_signed = std::is_signed_v<Integer>;
    if (!fits_integer(digits, bits, is_signed))
        throw Handles::of(value).expected(fmt::format("a whole number that fits {}{}", is_signed ? 'i' : 'u', bits));
    std::string scratch;
    const std::string_view plain = canonical_number(digits, scratch);
    Integer number = 0;  // It stays so for `-0`, which is no unsigned number to from_chars.
    std::from_chars(plain.data(), plain.data() + plain.size(), number);
    return number;
}

template <class Real>
char* spell_any_real(Real value, char* start) {
    const auto append = [](char* at, std::string_view text) { return std::ranges::copy(text, at).out; };
    if (!std::isfinite(value)) return append(start, std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
    char* const end = std::to_chars(start, start + longest_number, value).ptr;
    return std::any_of(start, end, [](char c) { return c == '.' || c == 'e'; }) ? end : append(end, ".0");
}

template <class Real>
std::string text_of_real(Real value) {
    std::array<char, longest_number> buffer{};
    return {buffer.data(), spell_any_real(value, buffer.data())};
}

}  // namespace

char* spell_real(float value, char* start) {
    return spell_any_real(value, start);
}

char* spell_real(double value, char* start) {
    return spell_any_real(value, start);
}

std::string Value::digits() const {
    const Node& node = state_->node();
    std::optional<std::string> number = is_quoted_key(*state_) ? respell_decimal(node.text()) : std::nullopt;
    const bool is_declared_text = state_->open.is(InnerTypeKind::string) || state_->open.is(InnerTypeKind::character);
    if (!number && !is_declared_text) number = number_in(node);
    if (!number) throw state_->expected("a number");
    return std::move(*number);
}

bool Value::read_boolean() const {
    const std::string_view text = state_->node().text();
    if (shape() != Shape::boolean && !(is_quoted_key(*state_) && (text == "true" || text == "false")))
        throw state_->expected("true or false");
    return text == "true";
}

std::int64_t Value::read_signed(unsigned bits) const {
    return read_integer<std::int64_t>(*this, bits);
}

std::uint64_t Value::read_unsigned(unsigned bits) const {
    return read_integer<std::uint64_t>(*this, bits);
}

double Value::read_real(unsigned bits) const {
    const std::string number = digits();
    const double nearest = bits == 32 ? to_float(number) : to_double(number);
    if (std::isinf(nearest) && is_finite_number(number))
        throw state_->expected(fmt::format("a number that fits f{}", bits));
    return nearest;
}

std::string Value::read_string() const {
    const Node& node = state_->node();
    if (node.shape() == InnerShape::string) return std::string(node.text());
    // Where the engine takes every scalar as text, `007` may be a name.
    const bool is_bare_text = shape() == Shape::string || (node.dialect().scalars_are_text && !node.is_container());
    if (!is_bare_text) throw state_->expected("a string");
    return std::string(node.content());
}

Literal::Literal(float value) : Literal(parse(text_of_real(value), Syntax::json)) {}

Literal::Literal(double value) : Literal(parse(text_of_real(value), Syntax::json)) {}

Literal::Literal(std::string_view text) : Literal(parse(json_string(text), Syntax::json)) {}

Literal Literal::parse(std::string text, std::optional<Syntax> syntax) {
    static const auto no_schema = std::make_shared<const Reflector>();
    const auto file = std::make_shared<const TypedFile>(
        TypedFile{Document::parse(Source("<value>", std::move(text)), syntax), no_schema});
    if (file->document.root().shape() == InnerShape::absent) throw Error("expected a value, found empty text");
    return {Handles::root(file, no_schema->root(file->document.root()))};
}

}  // namespace reflectdiff::reflect
