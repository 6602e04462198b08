#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reflectdiff::reflect {

/// What a type is, in the terms of reflectdiff-schema(5). Later releases add others at the end.
enum class TypeKind : std::uint8_t {
    any,
    boolean,
    integer,
    real,
    character,
    string,
    entity,
    opaque,
    option,
    list,
    set,
    array,
    map,
    type_map,
    tuple,
    tuple_struct,
    structure,
    enumeration,
    one_of,
};

/// `any`, `bool`, `integer`, ... `tuple struct`, `struct`, `enum`, `one of`.
[[nodiscard]] std::string_view name_of(TypeKind kind);

struct Field;
struct Variant;

/// A type of a Schema. One that only gives another a new name or attributes has the kind and the parts of that other.
class Type {
public:
    /// Its name or expression, such as `Unit` or `Vec<Unit>`. Empty for a definition that stands inside another.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] TypeKind kind() const;

    /// Of a struct and of an enum, in the schema's order. Empty for any other kind.
    [[nodiscard]] std::vector<Field> fields() const;
    [[nodiscard]] std::vector<Variant> variants() const;
    [[nodiscard]] std::optional<Field> find_field(std::string_view name) const;
    /// The one inner type of an Option, list, set or array; the key and the value of a map; the members of a tuple or
    /// tuple struct; or the alternatives of a `one_of`.
    [[nodiscard]] std::vector<Type> parts() const;

    [[nodiscard]] std::size_t length() const;  ///< Of an array.
    [[nodiscard]] unsigned bits() const;   ///< Of a number. It is 0 for a float of a preset that was only recognised.
    [[nodiscard]] bool is_signed() const;  ///< Of an integer.

    /// An attribute as JSON: `attribute("key")` may be `"id"` with its quotes. Nothing if the type does not set it, or
    /// if its schema was not loaded as a Schema.
    [[nodiscard]] std::optional<std::string> attribute(const std::string& name) const;

    /// Whether the two are one type of one schema, whatever names and attributes they add to it.
    friend bool operator==(const Type& first, const Type& second) { return first.definition() == second.definition(); }

private:
    friend struct Handles;
    struct State;
    explicit Type(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    [[nodiscard]] const void* definition() const;

    std::shared_ptr<const State> state_;
};

struct Field {
    std::string name;
    Type type;
    bool may_be_absent = false;
};

struct Variant {
    std::string name;
    std::optional<Type> payload;  ///< A struct or a tuple struct; nothing if the variant holds no value.
};

}  // namespace reflectdiff::reflect
