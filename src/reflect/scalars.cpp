#include "reflect/scalars.hpp"

#include <bit>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

/// The text of a scalar of that shape. It points into the node or into `scratch`.
std::string_view typed_text(const Value& value, Shape shape, std::string& scratch) {
    const Node& node = value.node();
    if (shape == node.shape()) return node.text();
    return shape == Shape::string ? node.content() : std::string_view(scratch = number_in(node).value());
}

unsigned float_bits(const Value& value) {
    return value.is(TypeKind::real) ? value.type()->bits : 0;
}

/// The bit pattern at that width, in which zeros keep their signs and all NaNs are one.
std::uint64_t rounded(std::string_view number, unsigned bits) {
    return bits == 32 ? std::bit_cast<std::uint32_t>(to_float(number))
                      : std::bit_cast<std::uint64_t>(to_double(number));
}

/// An id that is nearly right is wrong.
bool has_tolerance(const Value& value) {
    return value.tolerance() && !value.refers();
}

}  // namespace

std::optional<std::string> decimal_in(const Node& node) {
    const bool is_fraction_as_text = node.dialect().scalars_are_text && contains(node.text(), '.');
    return node.shape() == Shape::number || is_fraction_as_text ? number_in(node) : std::nullopt;
}

Shape shape_of(const Value& value) {
    if (!value.type() && has_tolerance(value) && value.node().shape() == Shape::string && decimal_in(value.node()))
        return Shape::number;
    if (!value.type() || !value.node().dialect().has_untyped_scalars) return value.node().shape();
    if (value.is(TypeKind::string) || value.is(TypeKind::character)) return Shape::string;
    return value.is(TypeKind::integer) || value.is(TypeKind::real) ? Shape::number : value.node().shape();
}

bool same_scalar(const Value& a, const Value& b) {
    const Shape shape = shape_of(a);
    std::string a_scratch;
    std::string b_scratch;
    const std::string_view first = typed_text(a, shape, a_scratch);
    const std::string_view second = typed_text(b, shape, b_scratch);
    if (first == second || shape != Shape::number) return first == second;
    if (has_tolerance(a) && within_tolerance(first, second, *a.tolerance())) return true;
    const unsigned bits = float_bits(a);
    return bits > 0 ? rounded(first, bits) == rounded(second, bits) : same_number(first, second);
}

Hash hash_scalar(const Value& value) {
    const Shape shape = shape_of(value);
    std::string scratch;
    const std::string_view text = typed_text(value, shape, scratch);
    if (shape == Shape::number && has_tolerance(value)) return scramble(1);
    if (const unsigned bits = float_bits(value); bits > 0) return scramble(rounded(text, bits) + 2);
    return hash_scalar(shape, text);
}

}  // namespace reflectdiff
