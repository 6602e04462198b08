#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "reflectdiff/options.hpp"
#include "reflectdiff/reflect/literal.hpp"
#include "reflectdiff/reflect/value.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff::reflect {

/// Collects edits of one snapshot, and makes them all at once. Every other byte stays: comments, order and spelling.
///
/// Each path and index describes the snapshot as it was, whatever has been edited since. So a loop may erase elements
/// as it meets them, and any number of edits take one pass over the file. To edit what an edit has put in, make another
/// Editor of the result.
///
/// An edit throws an Error, and is not made, if its place is not there or its value does not fit a schema that the
/// options name. What depends on other edits too is checked by `result`. An Editor is for one thread at a time.
class Editor {
public:
    /// The value that an edit is about: a path, or a Value of this snapshot.
    class Target {
    public:
        Target(Value value) : target_(std::move(value)) {}
        Target(std::string path) : target_(std::move(path)) {}
        Target(const char* path) : target_(std::string(path)) {}

    private:
        friend Editor;
        std::variant<std::string, Value> target_;
    };

    /// Reads the snapshot as `read` does.
    explicit Editor(const Snapshot& snapshot, const Options& options = {});
    Editor(Editor&& other) noexcept;
    Editor& operator=(Editor&& other) noexcept;
    ~Editor();

    /// The snapshot's values, without the edits.
    [[nodiscard]] Value root() const;

    /// Replaces a value. This and `erase` take the place of earlier edits inside it, and refuse later ones.
    Editor& set(const Target& target, const Literal& value);
    /// Adds an element before the one that has this index, or at the end. Those for one place keep their order.
    Editor& insert(const Target& list, std::size_t index, const Literal& value);
    Editor& append(const Target& list, const Literal& value);
    /// Adds an entry at the end of a map or struct.
    Editor& insert(const Target& map, std::string_view key, const Literal& value);
    /// Removes an element or an entry, with the comment at the end of its line.
    Editor& erase(const Target& target);
    /// Gives an entry of a map or struct another key. It keeps its place and its comments.
    Editor& rename(const Target& target, std::string_view key);

    /// The edited file, under the same name. Throws an Error if a key would be there twice. Under a named schema it
    /// does so for any mismatch that the edits cause, such as a missing field, a repeated id or a dangling reference.
    [[nodiscard]] Snapshot result() const;

private:
    struct State;
    [[nodiscard]] Value find(const Target& target) const;

    std::unique_ptr<State> state_;
};

}  // namespace reflectdiff::reflect
