#pragma once

#include "reflect/value.hpp"
#include "reflectdiff/reflect.hpp"
#include "schema/loaded_schema.hpp"

/// What the classes of reflect.hpp hide. In this namespace Type, Value, Field and Change are the public classes, so the
/// library's own have other names.
namespace reflectdiff::reflect {

using InnerType = reflectdiff::Type;
using InnerTypeKind = reflectdiff::TypeKind;
using InnerValue = reflectdiff::Value;
using InnerShape = reflectdiff::Shape;

/// A file with its types: all that the Values of one walk point into.
struct TypedFile {
    Document document;
    std::shared_ptr<const Reflector> reflector;
    std::shared_ptr<const void> other_nodes{};  ///< Owns those that are not the document's.
};

struct Type::State {
    std::shared_ptr<const Reflector> reflector;
    const InnerType& type;
};

struct Value::State {
    enum class Role : std::uint8_t {
        entry,    ///< Or the root.
        key,      ///< Of entry `index`.
        payload,  ///< Of the parent, which is the same node with a tag or name for the variant.
    };

    State(std::shared_ptr<const TypedFile> its_file, std::shared_ptr<const State> its_parent, std::size_t its_index,
          const InnerValue& value, Role its_role = Role::entry);

    [[nodiscard]] const Node& node() const { return open.node(); }
    [[nodiscard]] Path path() const;
    [[nodiscard]] Place place() const;
    [[nodiscard]] Error error(std::string message, std::string hint = {}) const;
    /// `expected WHAT, found ...`
    [[nodiscard]] Error expected(std::string_view what) const;

    std::shared_ptr<const TypedFile> file;
    std::shared_ptr<const State> parent;
    std::size_t index;
    Role role;
    InnerValue written;        ///< As it stands in its container.
    InnerValue open;           ///< The same inside any `Some(...)` and newtypes.
    std::size_t wrappers = 0;  ///< How many of those there are.
};

/// The way between the public classes and what they hide.
struct Handles {
    using ValueState = Value::State;
    using ChangeState = Change::State;

    static Schema wrap(std::shared_ptr<const LoadedSchema> loaded) { return Schema(std::move(loaded)); }
    static const LoadedSchema& of(const Schema& schema) { return *schema.loaded_; }

    static Type wrap(std::shared_ptr<const Reflector> reflector, const InnerType& type) {
        return Type(std::make_shared<const Type::State>(Type::State{std::move(reflector), type}));
    }

    static Value wrap(std::shared_ptr<const ValueState> state) { return Value(std::move(state)); }
    static const ValueState& of(const Value& value) { return *value.state_; }
    static Value root(std::shared_ptr<const TypedFile> file, const InnerValue& value) {
        return Value(std::make_shared<const ValueState>(std::move(file), nullptr, 0, value));
    }
    /// The same place, with another reading of it.
    static Value reread(const Value& value, std::shared_ptr<const TypedFile> file, const InnerValue& reading) {
        const ValueState& state = of(value);
        return Value(
            std::make_shared<const ValueState>(std::move(file), state.parent, state.index, reading, state.role));
    }

    static Change wrap(std::shared_ptr<const ChangeState> state) { return Change(std::move(state)); }
};

inline constexpr std::size_t longest_number = 32;

/// Writes the fewest digits that read back as the same number, with a point or an exponent as serde does, and returns
/// their end. There must be room for `longest_number` bytes.
[[nodiscard]] char* spell_real(float value, char* start);
[[nodiscard]] char* spell_real(double value, char* start);

}  // namespace reflectdiff::reflect
