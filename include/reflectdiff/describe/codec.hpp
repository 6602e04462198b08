#pragma once

// Codec<T> is all that describe.hpp knows of a C++ type. This file has those of scalars and of described types.
//
//     label                  what it is called as an alternative of a std::variant
//     type(collector)        its expression in the schema
//     write(writer, object)
//     read(value, object)    from a Value that has been checked against the schema
//     same(a, b)             true only if the two are written alike; it may miss that
//     hash(object)           equal for two that are written alike
//     update(changes, object)    optional: carries out the changes of its entries; false if it must be read whole
//     write_both(writer, a, b)   optional: writes two versions without much of what they share; false if it will not

#include <bit>
#include <cmath>
#include <concepts>
#include <string>
#include <utility>

#include "reflectdiff/describe/bridge.hpp"
#include "reflectdiff/describe/description.hpp"
#include "reflectdiff/entity.hpp"

namespace reflectdiff {
namespace describe_detail {

template <class T>
struct Codec {};

}  // namespace describe_detail

/// A described type, a number, a string, or a standard container or wrapper of such.
template <class T>
concept Reflected = requires { describe_detail::Codec<T>::label; };

namespace describe_detail {

template <class T>
void update(const reflect::Change& change, T& object) {
    if constexpr (requires(std::span<const reflect::Change> children) { Codec<T>::update(children, object); }) {
        const std::vector<reflect::Change> children = change.children();
        if (!children.empty() && Codec<T>::update(children, object)) return;
    }
    if (change.op() != reflect::Change::Op::no_change) Codec<T>::read(*change.new_value(), object);
}

[[nodiscard]] inline bool edits_in_place(const reflect::Change& change) {
    return change.op() == reflect::Change::Op::modified || change.op() == reflect::Change::Op::replaced;
}

template <class T>
void write_both(PairWriter& writer, const T& before, const T& after) {
    if constexpr (requires { Codec<T>::write_both(writer, before, after); }) {
        if (Codec<T>::write_both(writer, before, after)) return;
    }
    Codec<T>::write(writer.writer(Side::before), before);
    Codec<T>::write(writer.writer(Side::after), after);
}

/// One that JSON can have as the key of a map.
template <class T>
concept HasKeyText = requires(const T& key) { Codec<T>::key_text(key); };

template <>
struct Codec<bool> {
    static constexpr std::string_view label = "bool";
    static std::string type(TypeCollector& /*types*/) { return "bool"; }
    static std::string key_text(bool value) { return value ? "true" : "false"; }
    static void write(Writer& writer, bool value) { writer.boolean(value); }
    static void read(const reflect::Value& value, bool& object) { object = value.as<bool>(); }
    static bool same(bool a, bool b) { return a == b; }
    static std::uint64_t hash(bool value) { return value ? 1 : 0; }
};

/// The integer as which a T is saved. `char` is unsigned everywhere, so that a file means the same on every processor.
template <class T>
struct Underlying {
    using Type = std::conditional_t<std::same_as<T, char>, unsigned char, T>;
};

template <class T>
    requires std::is_enum_v<T>
struct Underlying<T> : Underlying<std::underlying_type_t<T>> {};

/// An enum with no description is its number, which suits flags.
template <class T>
    requires((std::integral<T> || (std::is_enum_v<T> && !HasDescription<T>)) && sizeof(T) <= 8)
struct Codec<T> {
    using Integer = typename Underlying<T>::Type;
    using Widest = std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>;
    static constexpr std::string_view labels[2][4]{{"u8", "u16", "u32", "u64"}, {"i8", "i16", "i32", "i64"}};
    static constexpr std::string_view label = labels[std::is_signed_v<Integer> ? 1 : 0][std::countr_zero(sizeof(T))];

    static Widest widened(T value) { return static_cast<Widest>(static_cast<Integer>(value)); }
    static std::string type(TypeCollector& /*types*/) { return std::string(label); }
    static std::string key_text(T value) { return std::to_string(widened(value)); }
    static void write(Writer& writer, T value) { writer.number(widened(value)); }
    static void read(const reflect::Value& value, T& object) { object = static_cast<T>(value.as<Widest>()); }
    static bool same(T a, T b) { return a == b; }
    static std::uint64_t hash(T value) { return static_cast<std::uint64_t>(widened(value)); }
};

template <class T>
    requires(std::same_as<T, float> || std::same_as<T, double>)
struct Codec<T> {
    using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;
    static constexpr std::string_view label = std::same_as<T, float> ? "f32" : "f64";

    static std::string type(TypeCollector& /*types*/) { return std::string(label); }
    static void write(Writer& writer, T value) { writer.number(value); }
    static void read(const reflect::Value& value, T& object) { object = value.as<T>(); }
    static bool same(T a, T b) { return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b); }
    static std::uint64_t hash(T value) { return std::isnan(value) ? 1 : std::bit_cast<Bits>(value); }
};

template <class Allocator>
struct Codec<std::basic_string<char, std::char_traits<char>, Allocator>> {
    using String = std::basic_string<char, std::char_traits<char>, Allocator>;
    static constexpr std::string_view label = "String";

    static std::string type(TypeCollector& /*types*/) { return "String"; }
    static std::string_view key_text(const String& value) { return value; }
    static void write(Writer& writer, const String& value) { writer.string(value); }
    static void read(const reflect::Value& value, String& object) { object = value.as<std::string>(); }
    static bool same(const String& a, const String& b) { return a == b; }
    static std::uint64_t hash(const String& value) { return hash_text(value); }
};

template <>
struct Codec<Entity> {
    static constexpr std::string_view label = "Entity";

    static std::string type(TypeCollector& types) { return types.entity(); }
    static std::string key_text(Entity value) { return std::to_string(value.bits()); }
    static void write(Writer& writer, Entity value) { writer.number(value.bits()); }
    static void read(const reflect::Value& value, Entity& object) {
        object = Entity::from_bits(value.as<std::uint64_t>());
    }
    static bool same(Entity a, Entity b) { return a == b; }
    static std::uint64_t hash(Entity value) { return std::rotl(value.bits(), 32); }
};

template <HasDescription T>
    requires std::is_enum_v<T>
struct Codec<T> {
    static constexpr std::string_view label = description_of<T>.name;

    static std::string type(TypeCollector& types) {
        std::vector<std::string_view> names;
        for_each_member<T>([&](const auto& member) { names.push_back(member.name); });
        return types.enumeration(&description_of<T>, label, attributes_of<T>(), names);
    }
    static std::string_view key_text(T value) {
        std::string_view name;
        for_each_member<T>([&](const auto& member) {
            if (name.empty() && member.which == value) name = member.name;
        });
        if (name.empty()) refuse_unnamed_enumerator(label, static_cast<std::int64_t>(value));
        return name;
    }
    static void write(Writer& writer, T value) { writer.string(key_text(value)); }
    static void read(const reflect::Value& value, T& object) {
        const std::string name = value.variant();
        for_each_member<T>([&](const auto& member) {
            if (member.name == name) object = member.which;
        });
    }
    static bool same(T a, T b) { return a == b; }
    static std::uint64_t hash(T value) { return static_cast<std::uint64_t>(value); }
};

template <HasDescription T>
    requires(!std::is_enum_v<T>)
struct Codec<T> {
    static constexpr std::string_view label = description_of<T>.name;

    template <class Member>
    using TypeOf = std::remove_cvref_t<decltype(std::declval<T&>().*Member::which)>;

    static std::string type(TypeCollector& types) {
        return types.structure(&description_of<T>, label, attributes_of<T>(), [&] {
            TypeCollector::Fields fields;
            for_each_member<T>([&]<class Member>(const Member& member) {
                static_assert(Reflected<TypeOf<Member>>, "the type of this member needs a REFLECTDIFF_DESCRIBE");
                fields.push_back({std::string(member.name), Codec<TypeOf<Member>>::type(types)});
            });
            return fields;
        });
    }

    static void write(Writer& writer, const T& object) {
        writer.begin_map();
        for_each_member<T>([&]<class Member>(const Member& member) {
            writer.key(member.name);
            Codec<TypeOf<Member>>::write(writer, object.*member.which);
        });
        writer.end_map();
    }

    static bool write_both(PairWriter& writer, const T& before, const T& after) {
        writer.begin_struct();
        for_each_member<T>([&](const auto& member) {
            writer.member(member.name);
            describe_detail::write_both(writer, before.*member.which, after.*member.which);
        });
        writer.end_struct();
        return true;
    }

    static void read(const reflect::Value& value, T& object) {
        std::size_t position = 0;
        for_each_member<T>([&]<class Member>(const Member& member) {
            if (const std::optional<reflect::Value> field = field_of(value, member.name, position++)) {
                Codec<TypeOf<Member>>::read(*field, object.*member.which);
            } else if constexpr (requires { Codec<TypeOf<Member>>::may_be_null; }) {
                (object.*member.which).reset();
            }
        });
    }

    static bool update(std::span<const reflect::Change> changes, T& object) {
        for (const reflect::Change& change : changes) {
            if (!edits_in_place(change)) return false;
        }
        for (const reflect::Change& change : changes) {
            const std::string name = change.name();
            for_each_member<T>([&](const auto& member) {
                if (member.name == name) describe_detail::update(change, object.*member.which);
            });
        }
        return true;
    }

    static bool same(const T& a, const T& b) {
        return description_of<T>.all_of([&]<class Member>(const Member& /*member*/) {
            return Codec<TypeOf<Member>>::same(a.*Member::which, b.*Member::which);
        });
    }

    static std::uint64_t hash(const T& object) {
        std::uint64_t hash = 0;
        for_each_member<T>([&]<class Member>(const Member& member) {
            hash = chain_hash(hash, Codec<TypeOf<Member>>::hash(object.*member.which));
        });
        return hash;
    }
};

}  // namespace describe_detail
}  // namespace reflectdiff
