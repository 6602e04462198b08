#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

/// Describes a struct by its members, or an enum by its enumerators, up to 256 of either:
///
///     REFLECTDIFF_DESCRIBE(Player, health, mana, items);
///     REFLECTDIFF_DESCRIBE(State, idle, fleeing);
///
/// It stands in the type's own namespace or in `reflectdiff`, before the first use. For private members it stands in
/// the class, after `friend`. Inherited members are listed like the others. A member that is left out is not compared
/// or saved, and a patch leaves it alone. A template needs one for each instance, through an alias if that has a comma.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define REFLECTDIFF_DESCRIBE(Type, ...)                                                                           \
    constexpr auto reflectdiff_description(::reflectdiff::Described<Type> tag) {                                  \
        return []<class Self>(::reflectdiff::Described<Self>) {                                                   \
            if constexpr (std::is_enum_v<Self>) {                                                                 \
                return ::reflectdiff::describe_detail::description(#Type REFLECTDIFF_EACH(Self::, __VA_ARGS__));  \
            } else {                                                                                              \
                return ::reflectdiff::describe_detail::description(#Type REFLECTDIFF_EACH(&Self::, __VA_ARGS__)); \
            }                                                                                                     \
        }(tag);                                                                                                   \
    }                                                                                                             \
    static_assert(true)

/// Gives a described type the attributes of reflectdiff-schema(5), as YAML. Those of its members or enumerators stand
/// under `fields`. A `key` is that of every list of this type.
///
///     REFLECTDIFF_ATTRIBUTES(Unit, "{key: id, fields: {hp: {was: health}, speed: {tolerance: 0.001}}}");
#define REFLECTDIFF_ATTRIBUTES(Type, yaml)                                              \
    constexpr std::string_view reflectdiff_attributes(::reflectdiff::Described<Type>) { \
        return yaml;                                                                    \
    }                                                                                   \
    static_assert(true)

// Gives `, Member<PREFIX a>{"a"}` for each name. A macro cannot call itself, so each step leaves a call that the next
// scan expands, and REFLECTDIFF_SCAN makes enough scans.
#define REFLECTDIFF_EACH(prefix, ...) __VA_OPT__(REFLECTDIFF_SCAN(REFLECTDIFF_EACH_STEP(prefix, __VA_ARGS__)))
#define REFLECTDIFF_EACH_STEP(prefix, name, ...)                             \
    , ::reflectdiff::describe_detail::Member<prefix name>{#name} __VA_OPT__( \
          REFLECTDIFF_EACH_AGAIN REFLECTDIFF_PARENTHESES(prefix, __VA_ARGS__))
#define REFLECTDIFF_EACH_AGAIN() REFLECTDIFF_EACH_STEP
#define REFLECTDIFF_PARENTHESES ()
#define REFLECTDIFF_SCAN(...) REFLECTDIFF_SCAN_64(REFLECTDIFF_SCAN_64(REFLECTDIFF_SCAN_64(__VA_ARGS__)))
#define REFLECTDIFF_SCAN_64(...) \
    REFLECTDIFF_SCAN_16(REFLECTDIFF_SCAN_16(REFLECTDIFF_SCAN_16(REFLECTDIFF_SCAN_16(__VA_ARGS__))))
#define REFLECTDIFF_SCAN_16(...) \
    REFLECTDIFF_SCAN_4(REFLECTDIFF_SCAN_4(REFLECTDIFF_SCAN_4(REFLECTDIFF_SCAN_4(__VA_ARGS__))))
#define REFLECTDIFF_SCAN_4(...) \
    REFLECTDIFF_SCAN_1(REFLECTDIFF_SCAN_1(REFLECTDIFF_SCAN_1(REFLECTDIFF_SCAN_1(__VA_ARGS__))))
#define REFLECTDIFF_SCAN_1(...) __VA_ARGS__
// NOLINTEND(bugprone-macro-parentheses)

namespace reflectdiff {

/// The argument by which the functions of the two macros are found.
template <class T>
struct Described {};

namespace describe_detail {

/// `Which` is a pointer to a member, or an enumerator. As a part of the type it is a constant wherever it is used.
template <auto Which>
struct Member {
    static constexpr auto which = Which;
    std::string_view name;
};

/// A std::tuple of many members would take minutes to compile.
template <class... Members>
struct Description {
    std::string_view name;
    std::array<std::string_view, sizeof...(Members)> member_names;

    /// Calls `visit(member)` for each in order, for as long as it returns true.
    template <class Visit>
    constexpr bool all_of([[maybe_unused]] Visit visit) const {
        [[maybe_unused]] std::size_t position = 0;
        return (visit(Members{member_names[position++]}) && ...);
    }
};

template <class... Members>
constexpr Description<Members...> description(std::string_view name, Members... members) {
    return {name, {members.name...}};
}

template <class T>
concept HasDescription = requires { reflectdiff_description(Described<T>()); };

template <HasDescription T>
inline constexpr auto description_of = reflectdiff_description(Described<T>());

template <class T>
constexpr std::string_view attributes_of() {
    if constexpr (requires { reflectdiff_attributes(Described<T>()); }) {
        return reflectdiff_attributes(Described<T>());
    } else {
        return {};
    }
}

/// Calls `visit(member)` for each, in order.
template <HasDescription T, class Visit>
constexpr void for_each_member(Visit visit) {
    description_of<T>.all_of([&](const auto& member) {
        visit(member);
        return true;
    });
}

}  // namespace describe_detail
}  // namespace reflectdiff
