#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reflectdiff/error.hpp"
#include "reflectdiff/kind.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/reflect/type.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff::reflect {

/// What a value is, in terms that all syntaxes share. The root of an empty file is `absent`.
enum class Shape : std::uint8_t { absent, null, boolean, number, string, list, map };

/// One value of a Snapshot, seen through a schema if there is one. The same code reads every syntax: RON's `Some(x)`
/// and `(x)` are that x, its structs are maps and its tuples are lists. A file of several documents is a list of them.
///
/// A call that asks for what is not there throws an Error with the file, the line and the path.
class Value {
public:
    class Iterator;

    [[nodiscard]] Shape shape() const;
    [[nodiscard]] bool is_null() const { return shape() == Shape::null; }
    /// As the schema has it, or else as the structure suggests.
    [[nodiscard]] Kind kind() const;
    /// Nothing where the schema is silent.
    [[nodiscard]] std::optional<Type> type() const;

    /// Reads a bool, an integer, a float, a double or a std::string. An integer must be whole and in the range of T,
    /// and a float is the nearest one to the decimal number. Nothing is converted: `"7"` is no int, unless it is a key.
    template <class T>
    [[nodiscard]] T as() const;
    /// A number with every digit that the file has, spelled as in JSON, or `NaN`, `Infinity` or `-Infinity`.
    [[nodiscard]] std::string digits() const;

    /// The number of elements or entries; 0 for a scalar.
    [[nodiscard]] std::size_t size() const;
    /// The values of a list or map, in the file's order.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;
    [[nodiscard]] Value operator[](std::size_t index) const;
    /// The first entry of a map with this key. The time is linear in the size of the map.
    [[nodiscard]] Value operator[](std::string_view key) const;
    [[nodiscard]] std::optional<Value> find(std::string_view key) const;
    /// The value at a path that starts here, such as `units[id=4].hp`. A path with wildcards is an Error.
    [[nodiscard]] Value at(std::string_view path) const;
    [[nodiscard]] std::optional<Value> find_at(std::string_view path) const;

    /// The name of an enum's variant, from `"Idle"`, `{"Hit": 3}`, `!Hit 3` or `Hit(3)`, and what it holds. With no
    /// schema only a tag or a RON name counts as a variant. The name is empty if this is none.
    [[nodiscard]] std::string variant() const;
    [[nodiscard]] Value payload() const;

    /// The list or map that holds this; nothing for the root.
    [[nodiscard]] std::optional<Value> parent() const;
    /// Its place there, from 0.
    [[nodiscard]] std::size_t index() const;
    /// For the value of a map's entry: its key as text, or else nothing; and the key as a value of its own.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] Value key() const;
    /// The path from the root, as `at` takes it. The time is linear in the size of the containers on the way.
    [[nodiscard]] std::string path() const;
    /// Its line and column. The time is linear in the size of the file.
    [[nodiscard]] Place place() const;

    /// As the file spells it.
    [[nodiscard]] std::string text() const;
    /// As JSON on one line, like the values of `rdiff --format json`.
    [[nodiscard]] std::string json() const;

private:
    friend struct Handles;
    struct State;
    explicit Value(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    [[nodiscard]] bool read_boolean() const;
    [[nodiscard]] std::int64_t read_signed(unsigned bits) const;
    [[nodiscard]] std::uint64_t read_unsigned(unsigned bits) const;
    [[nodiscard]] double read_real(unsigned bits) const;
    [[nodiscard]] std::string read_string() const;

    std::shared_ptr<const State> state_;
};

class Value::Iterator {
public:
    // NOLINTBEGIN(readability-identifier-naming): the standard chooses the names.
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = Value;
    using reference = Value;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    // NOLINTEND(readability-identifier-naming)

    Iterator() = default;

    [[nodiscard]] Value operator*() const { return Value(container_)[index_]; }
    Iterator& operator++() {
        ++index_;
        return *this;
    }
    Iterator operator++(int) { return {container_, index_++}; }
    friend bool operator==(const Iterator& first, const Iterator& second) { return first.index_ == second.index_; }

private:
    friend Value;
    Iterator(std::shared_ptr<const State> container, std::size_t index)
        : container_(std::move(container)), index_(index) {}

    std::shared_ptr<const State> container_;
    std::size_t index_ = 0;
};

/// The root value of a snapshot. It finds its schema as `diff` does, and throws an Error if the snapshot does not fit
/// one that `options` names.
[[nodiscard]] Value read(const Snapshot& snapshot, const Options& options = {});

template <class T>
T Value::as() const {
    constexpr unsigned bits = sizeof(T) * 8;
    if constexpr (std::same_as<T, bool>) {
        return read_boolean();
    } else if constexpr (std::signed_integral<T> && bits <= 64) {
        return static_cast<T>(read_signed(bits));
    } else if constexpr (std::unsigned_integral<T> && bits <= 64) {
        return static_cast<T>(read_unsigned(bits));
    } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
        return static_cast<T>(read_real(bits));
    } else {
        static_assert(std::same_as<T, std::string>, "for other types, use from_value<T> of describe.hpp, or digits()");
        return read_string();
    }
}

}  // namespace reflectdiff::reflect
