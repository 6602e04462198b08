#pragma once

// The Codecs of the standard types with a fixed number of parts: optional, unique_ptr, variant, pair, tuple and arrays.

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <tuple>
#include <variant>

#include "reflectdiff/describe/codec.hpp"

namespace reflectdiff::describe_detail {

template <class Holder, class T>
struct OptionCodec {
    static_assert(
        !requires { Codec<T>::may_be_null; }, "a file cannot tell an empty optional from one that holds such");
    static constexpr std::string_view label = "Option";
    static constexpr bool may_be_null = true;

    static std::string type(TypeCollector& types) { return "Option<" + Codec<T>::type(types) + '>'; }
    static void write(Writer& writer, const Holder& object) {
        object ? Codec<T>::write(writer, *object) : writer.null();
    }
    static void read(const reflect::Value& value, Holder& object) {
        if (value.is_null() && value.variant().empty()) return object.reset();
        if constexpr (requires { object.emplace(); }) {
            if (!object) object.emplace();
        } else {
            if (!object) object = std::make_unique<T>();
        }
        Codec<T>::read(value, *object);
    }
    static bool update(std::span<const reflect::Change> changes, Holder& object) {
        if constexpr (requires { Codec<T>::update(changes, *object); }) {
            return object && Codec<T>::update(changes, *object);
        } else {
            return false;
        }
    }
    static bool same(const Holder& a, const Holder& b) { return a && b ? Codec<T>::same(*a, *b) : !a && !b; }
    static std::uint64_t hash(const Holder& object) { return object ? chain_hash(1, Codec<T>::hash(*object)) : 0; }
};

template <Reflected T>
struct Codec<std::optional<T>> : OptionCodec<std::optional<T>, T> {};

template <Reflected T>
struct Codec<std::unique_ptr<T>> : OptionCodec<std::unique_ptr<T>, T> {};

template <>
struct Codec<std::monostate> {
    static constexpr std::string_view label = "Empty";

    static std::string type(TypeCollector& types) { return types.unit(); }
    static void write(Writer& writer, std::monostate /*object*/) {
        writer.begin_map();
        writer.end_map();
    }
    static void read(const reflect::Value& /*value*/, std::monostate& /*object*/) {}
    static bool same(std::monostate /*a*/, std::monostate /*b*/) { return true; }
    static std::uint64_t hash(std::monostate /*object*/) { return 0; }
};

/// Calls `visit(std::integral_constant<std::size_t, I>())` for each I below Count.
template <std::size_t Count, class Visit>
void for_each_index(Visit visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(std::integral_constant<std::size_t, Index>()), ...);
    }(std::make_index_sequence<Count>());
}

/// An enum with a variant for each alternative, named after its type: `{"Circle": {"radius": 1}}`, or `"Empty"`.
template <Reflected... Alternatives>
struct Codec<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;
    static constexpr std::string_view label = "Variant";

    static const std::vector<std::string>& names() {
        static const std::vector<std::string> all = variant_names({Codec<Alternatives>::label...});
        return all;
    }

    static std::string type(TypeCollector& types) {
        return types.variant(
            names(),
            {(std::same_as<Alternatives, std::monostate> ? std::string() : Codec<Alternatives>::type(types))...});
    }

    static void write(Writer& writer, const Variant& object) {
        std::visit(
            [&]<class Held>(const Held& held) {
                if constexpr (std::same_as<Held, std::monostate>) {
                    writer.string(names()[object.index()]);
                } else {
                    writer.begin_map();
                    writer.key(names()[object.index()]);
                    Codec<Held>::write(writer, held);
                    writer.end_map();
                }
            },
            object);
    }

    static void read(const reflect::Value& value, Variant& object) {
        const std::string name = value.variant();
        for_each_index<sizeof...(Alternatives)>([&]<class Index>(Index /*index*/) {
            using Held = std::variant_alternative_t<Index::value, Variant>;
            if (names()[Index::value] != name) return;
            if (object.index() != Index::value) object.template emplace<Index::value>();
            if constexpr (!std::same_as<Held, std::monostate>)
                Codec<Held>::read(value.payload(), std::get<Index::value>(object));
        });
    }

    static bool update(std::span<const reflect::Change> changes, Variant& object) {
        if (changes.size() != 1 || !edits_in_place(changes[0])) return false;
        std::visit([&](auto& held) { describe_detail::update(changes[0], held); }, object);
        return true;
    }

    static bool same(const Variant& a, const Variant& b) {
        bool equal = false;
        for_each_index<sizeof...(Alternatives)>([&]<class Index>(Index /*index*/) {
            if (a.index() != Index::value || b.index() != Index::value) return;
            equal = Codec<std::variant_alternative_t<Index::value, Variant>>::same(std::get<Index::value>(a),
                                                                                   std::get<Index::value>(b));
        });
        return equal;
    }

    static std::uint64_t hash(const Variant& object) {
        return chain_hash(object.index(),
                          std::visit([]<class Held>(const Held& held) { return Codec<Held>::hash(held); }, object));
    }
};

template <class Tuple>
struct TupleCodec {
    static constexpr std::string_view label = "Tuple";

    /// Calls `visit(index, codec)` for each member.
    template <class Visit>
    static void each(Visit visit) {
        for_each_index<std::tuple_size_v<Tuple>>([&]<class Index>(Index index) {
            visit(index, Codec<std::remove_const_t<std::tuple_element_t<Index::value, Tuple>>>());
        });
    }

    static std::string type(TypeCollector& types) {
        std::string members;
        each([&](auto index, auto codec) { members.append(index == 0 ? "" : ", ").append(codec.type(types)); });
        return '(' + members + ')';
    }
    static void write(Writer& writer, const Tuple& object) {
        writer.begin_list();
        each([&](auto index, auto codec) { codec.write(writer, std::get<index>(object)); });
        writer.end_list();
    }
    static void read(const reflect::Value& value, Tuple& object) {
        each([&](auto index, auto codec) { codec.read(value[index()], std::get<index>(object)); });
    }
    static bool update(std::span<const reflect::Change> changes, Tuple& object) {
        for (const reflect::Change& change : changes) {
            each([&](auto index, auto /*codec*/) {
                if (change.old_index() == index()) describe_detail::update(change, std::get<index>(object));
            });
        }
        return true;
    }
    static bool same(const Tuple& a, const Tuple& b) {
        bool equal = true;
        each([&](auto index, auto codec) { equal = equal && codec.same(std::get<index>(a), std::get<index>(b)); });
        return equal;
    }
    static std::uint64_t hash(const Tuple& object) {
        std::uint64_t hash = 0;
        each([&](auto index, auto codec) { hash = chain_hash(hash, codec.hash(std::get<index>(object))); });
        return hash;
    }
};

template <Reflected... Members>
struct Codec<std::tuple<Members...>> : TupleCodec<std::tuple<Members...>> {};

/// The first of a map's entry is const.
template <class First, Reflected Second>
    requires Reflected<std::remove_const_t<First>>
struct Codec<std::pair<First, Second>> : TupleCodec<std::pair<First, Second>> {};

template <class Array, class T, std::size_t Length>
struct ArrayCodec {
    static constexpr std::string_view label = "Array";

    static std::string type(TypeCollector& types) {
        return '[' + Codec<T>::type(types) + "; " + std::to_string(Length) + ']';
    }
    static void write(Writer& writer, const Array& object) {
        writer.begin_list();
        for (const T& element : object) Codec<T>::write(writer, element);
        writer.end_list();
    }
    static void read(const reflect::Value& value, Array& object) {
        std::size_t index = 0;
        for (T& element : object) Codec<T>::read(value[index++], element);
    }
    static bool update(std::span<const reflect::Change> changes, Array& object) {
        if (!std::ranges::all_of(changes, edits_in_place)) return false;
        for (const reflect::Change& change : changes) describe_detail::update(change, object[*change.old_index()]);
        return true;
    }
    static bool same(const Array& a, const Array& b) {
        return std::equal(std::begin(a), std::end(a), std::begin(b),
                          [](const T& first, const T& second) { return Codec<T>::same(first, second); });
    }
    static std::uint64_t hash(const Array& object) {
        std::uint64_t hash = 0;
        for (const T& element : object) hash = chain_hash(hash, Codec<T>::hash(element));
        return hash;
    }
};

template <Reflected T, std::size_t Length>
struct Codec<std::array<T, Length>> : ArrayCodec<std::array<T, Length>, T, Length> {};

template <Reflected T, std::size_t Length>
struct Codec<T[Length]> : ArrayCodec<T[Length], T, Length> {};

}  // namespace reflectdiff::describe_detail
