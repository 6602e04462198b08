#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "reflectdiff/reflect/literal.hpp"
#include "reflectdiff/reflect/schema.hpp"

namespace reflectdiff::reflect {

struct FieldDefinition;
struct VariantDefinition;

/// The definition of a type, as reflectdiff-schema(5) describes it. Nothing is checked until the Schema is built.
class Definition {
public:
    /// An expression, such as `u32` or `Vec<Unit>`.
    Definition(std::string expression);
    Definition(const char* expression) : Definition(std::string(expression)) {}

    [[nodiscard]] static Definition structure(const std::vector<FieldDefinition>& fields);
    [[nodiscard]] static Definition tuple(const std::vector<Definition>& members);
    [[nodiscard]] static Definition tuple_struct(const std::vector<Definition>& members);
    [[nodiscard]] static Definition enumeration(const std::vector<VariantDefinition>& variants);
    [[nodiscard]] static Definition one_of(const std::vector<Definition>& alternatives);

    /// The same with an attribute, or any other key of a definition: `.with("key", "id")`, `.with("open", true)`.
    [[nodiscard]] Definition with(const std::string& attribute, const Literal& value) const;

private:
    friend class SchemaBuilder;
    struct State;
    explicit Definition(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

struct FieldDefinition {
    std::string name;
    Definition type;
};

struct VariantDefinition {
    std::string name;
    /// A `structure` gives it fields and a `tuple_struct` members; any other definition is its one value.
    std::optional<Definition> payload{};
    std::vector<std::string> was{};
};

/// Builds a Schema in code.
///
///     const Schema schema = SchemaBuilder()
///         .type("Unit", Definition::structure({{"id", "Entity"}, {"hp", Definition("u32").with("default", 100)}}))
///         .root(Definition("Vec<Unit>").with("key", "id"))
///         .build();
class SchemaBuilder {
public:
    /// A preset, a schema file or a Bevy type registry.
    SchemaBuilder& include(std::string name);
    SchemaBuilder& root(Definition definition);
    SchemaBuilder& type(std::string name, Definition definition);
    SchemaBuilder& rule(const std::string& pattern, const std::string& attribute, const Literal& value);

    /// Throws an Error if the schema is faulty. Its place is in the text that `Schema::text` would give.
    [[nodiscard]] Schema build(std::string name = "<schema>") const;

private:
    std::vector<std::string> includes_;
    std::optional<Definition> root_;
    std::vector<std::pair<std::string, Definition>> types_;
    std::vector<Definition> rules_;
};

}  // namespace reflectdiff::reflect
