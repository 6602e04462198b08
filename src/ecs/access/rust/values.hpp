#pragma once

#include <functional>
#include <memory>

#include "ecs/access/rust/types.hpp"

namespace reflectdiff::access::rust {

struct AppRecord;
struct ScheduleRecord;
struct Value;
using ValuePtr = std::shared_ptr<const Value>;

/// What is known of an expression's result. Only what can end up in an App is kept.
struct Value {
    enum class Kind {
        unknown,
        argument,    ///< A parameter of a function whose callers are not known.
        literal,     ///< `name` is its text.
        object,      ///< A struct or variant, or a path or call into a crate that is not read.
        function,    ///< `item` in `context`. With no item it is a closure, and `fields` name what it captures.
        tuple,       ///< Or an array.
        configured,  ///< The first of `items`, on which the method `name` was called with the rest.
        plugin_group,
        alternatives,  ///< One of `items`, as `if` or `match` gives.
        app,           ///< Or its World.
        schedule,
        deferred,  ///< A call that is followed only if its result is needed.
    };

    Kind kind = Kind::unknown;
    Tokens written{};
    std::string name{};  ///< Also an object's variant or associated function, and a closure's path.
    std::vector<ValuePtr> items{};
    std::vector<std::string_view> fields{};  ///< The names of `items`, where they have any.

    RustType type{};
    ValuePtr base{};        ///< Of an object written with `..base`, which has its other fields.
    bool is_vague = false;  ///< An object of which only the type is known.

    const Item* item = nullptr;
    Context context{};
    Tokens parameters{};
    Tokens parameter_types{};  ///< For a closure whose parameters have none of their own.
    Tokens body{};

    AppRecord* app = nullptr;
    ScheduleRecord* schedule = nullptr;

    mutable std::function<ValuePtr()> compute{};
    mutable ValuePtr result{};
    std::size_t depth = 0;
    std::size_t weight = 1;  ///< How many values a walk over it meets.
};

/// A value that is too deep or too large to walk becomes unknown.
[[nodiscard]] ValuePtr make_value(Value value);
[[nodiscard]] ValuePtr unknown_value(const Tokens& written);
/// A function or constant of the source, with its generics as `context` has them.
[[nodiscard]] ValuePtr function_value(const Item& item, Context context, const Tokens& written);
/// Whether it is an object whose type is of a crate that is not read.
[[nodiscard]] bool is_unread_object(const Value& value);
/// Follows a deferred call. Any other value is its own result.
[[nodiscard]] ValuePtr forced(ValuePtr value);

/// Whether it is, or is made from, a parameter that only callers outside the source supply.
[[nodiscard]] bool is_up_to_callers(const ValuePtr& value);

/// A function's or closure's name, with its type arguments.
[[nodiscard]] Label label_of_function(const Value& function);
/// The name of a set, schedule, state or function. Nothing if some part of it is not known.
[[nodiscard]] std::optional<Label> label_of(const ValuePtr& value);

/// A run condition as `StateGate` reads it, and the types of the states that it tests.
struct ConditionText {
    Label text;
    std::vector<Label> states{};
};

[[nodiscard]] ConditionText text_of_condition(const ValuePtr& condition);

}  // namespace reflectdiff::access::rust
