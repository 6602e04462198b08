#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "reflectdiff/reflect/value.hpp"
#include "reflectdiff/syntax.hpp"

namespace reflectdiff::reflect {

/// A value that is to be written somewhere: a C++ scalar, a Value of any file, or text in any syntax. It is printed in
/// the syntax and the style of the place where it goes. describe.hpp makes one of a program's own object.
class Literal {
public:
    Literal(std::nullptr_t /*null*/) : Literal(parse("null", Syntax::json)) {}
    template <std::same_as<bool> Bool>
    Literal(Bool value) : Literal(parse(value ? "true" : "false", Syntax::json)) {}
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool> && !std::same_as<Integer, char>)
    Literal(Integer value) : Literal(parse(std::to_string(value), Syntax::json)) {}
    /// With the fewest digits that read back as the same float or double.
    Literal(float value);
    Literal(double value);
    /// A string, which must be UTF-8.
    Literal(std::string_view text);
    Literal(const std::string& text) : Literal(std::string_view(text)) {}
    Literal(const char* text) : Literal(std::string_view(text)) {}
    Literal(Value value) : value_(std::move(value)) {}

    /// Any value, such as `{"x": 1}` or `Hit(dmg: 3)`. Throws an Error if the text is faulty or empty.
    [[nodiscard]] static Literal parse(std::string text, std::optional<Syntax> syntax = {});

    [[nodiscard]] const Value& value() const { return value_; }

private:
    Value value_;
};

}  // namespace reflectdiff::reflect
