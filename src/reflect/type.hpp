#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "reflect/attributes.hpp"

namespace reflectdiff {

enum class TypeKind : std::uint8_t {
    any,
    boolean,
    integer,
    real,
    character,
    string,
    entity,
    opaque,
    option,  ///< `parts` holds the one inner type, as for the next three.
    list,
    set,
    array,
    map,           ///< `parts` holds the key and value types.
    type_map,      ///< Each key names the type of its value.
    tuple,         ///< `parts` holds the members, as for the next.
    tuple_struct,  ///< With one member it is a newtype, which JSON writes as that member.
    structure,
    enumeration,  ///< `fields` holds the variants: a structure, a tuple struct, or null for a unit variant.
    one_of,       ///< Whichever of `parts` fits the value, for a type with several written forms.
    alias,        ///< `parts` holds the type that this gives attributes or another name to.
};

struct Field {
    std::string name;
    const Type* type = nullptr;
    std::vector<std::string> former_names{};  ///< The schema's `was`.
};

struct Type {
    std::string name{};
    TypeKind kind = TypeKind::any;
    std::vector<const Type*> parts{};
    std::vector<Field> fields{};
    std::size_t length = 0;  ///< Of an array.
    unsigned bits = 0;       ///< Of a number. A real of 0 bits compares exactly.
    bool is_signed = false;
    bool open = false;      ///< A struct that may have other fields.
    bool partial = false;   ///< A struct or tuple struct that may lack any field.
    bool any_case = false;  ///< Its fields or variants may be written `maxHp` or `MAX-HP` for `max_hp`.
    Attributes attributes{};
    std::vector<std::string> former_names{};  ///< The `was` of a named type.
    std::optional<Document> fill{};           ///< What a migration writes into a new field of this type.
    /// Each attribute of the definition as JSON, if LoadOptions asked for that.
    std::map<std::string, std::string> written_attributes{};

    /// Whether a value of this type can contain something that defines ids, or refers to or counts them.
    bool reaches_definitions = false;
    bool reaches_references = false;
    Features reachable_features{};

    [[nodiscard]] const Field* field(std::string_view field_name) const;
    /// The type behind any aliases.
    [[nodiscard]] const Type& resolved() const { return kind == TypeKind::alias ? parts[0]->resolved() : *this; }
    /// Whether JSON writes a value of this type as it writes `parts[0]`.
    [[nodiscard]] bool is_transparent() const;
    /// Whether a struct may lack a field of this type.
    [[nodiscard]] bool may_be_absent() const;
    /// `written_attributes`, with those of the types that this stands for.
    [[nodiscard]] std::map<std::string, std::string> all_written_attributes() const;
    /// The `fill` of this type or of one that it stands for, or else its `default`. Null if there is neither.
    [[nodiscard]] const Document* filling() const;
};

/// Owns the types of a schema. Types may refer to each other in any order and in cycles: declare the names, fill the
/// types in, then call `link`.
class TypeRegistry {
public:
    /// A `lossless` registry has no type that hides a difference: floats compare exactly, and sets keep their order.
    explicit TypeRegistry(bool lossless = false) : lossless_(lossless) {}
    TypeRegistry(const TypeRegistry&) = delete;
    TypeRegistry& operator=(const TypeRegistry&) = delete;

    /// The type of this name, made blank if it is new.
    Type& declare(const std::string& name);
    Type& anonymous(Type type);

    /// Reads an expression such as `Map<String, [f32; 3]>`. Throws a TypeFault.
    const Type& parse(std::string_view expression);

    /// Passes attributes up through transparent types. Returns a type that is defined only by itself, if there is one.
    [[nodiscard]] const Type* link();

    [[nodiscard]] const Type* find(std::string_view name) const;
    /// Whether `type` is declared under its name, rather than being an expression or a part of a definition.
    [[nodiscard]] bool declares(const Type& type) const { return find(type.name) == &type; }
    /// The declared names, sorted.
    [[nodiscard]] std::vector<std::string> names() const;
    /// With those that have no name.
    [[nodiscard]] const std::deque<Type>& all() const { return types_; }

private:
    const Type& parse(std::string_view expression, std::size_t depth);
    [[nodiscard]] std::optional<Type> scalar(std::string_view name) const;
    [[nodiscard]] Type composite(std::string_view expression, std::size_t depth);
    void find_entities();
    void find_features();

    bool lossless_;
    std::deque<Type> types_;
    std::map<std::string, Type*, std::less<>> named_;
    std::map<std::string, const Type*, std::less<>> expressions_;
};

struct TypeFault {
    std::string_view where;  ///< A part of the expression.
    std::string message;
    std::string hint{};
};

}  // namespace reflectdiff
