#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reflectdiff/diff.hpp"
#include "reflectdiff/kind.hpp"
#include "reflectdiff/reflect/value.hpp"

namespace reflectdiff::reflect {

/// How one value differs, with the old and the new Value. It is a node of the tree that `rdiff --format tree` prints.
/// A container that is `modified` has children, and its kind says what they are:
///
///     struct, map                 the entries that were modified, replaced, inserted or deleted, each with its name
///     tuple, tuple struct, array  the members that were modified or replaced, each with its index
///     list, set                   the elements that were, and those that were inserted, deleted or moved
///     enum                        what changed in the payload; none if it is another variant now
///
/// An element that moved and changed is two children.
class Change {
public:
    using Op = DiffTree::Op;

    [[nodiscard]] Op op() const;
    /// Of the old value, or if it is inserted, of the new one.
    [[nodiscard]] Kind kind() const;
    /// As reports show it. An index in it counts in the old list.
    [[nodiscard]] std::string path() const;
    /// The field or key; empty for an element and for the root.
    [[nodiscard]] std::string name() const;
    /// The entry's place in the old and the new container; nothing on a side that lacks it, and for the root.
    [[nodiscard]] std::optional<std::size_t> old_index() const;
    [[nodiscard]] std::optional<std::size_t> new_index() const;
    /// Whether the schema says that the value follows from others.
    [[nodiscard]] bool is_derived() const;

    /// Nothing on a side that lacks the value. Where entities were renumbered, the old values have the new ids. A Diff
    /// of a program's objects keeps only the changed part of a long list or map, and gives no value for that container
    /// or those around it, and no index for the entries of such a map.
    [[nodiscard]] std::optional<Value> old_value() const;
    [[nodiscard]] std::optional<Value> new_value() const;

    /// In the order of the old container.
    [[nodiscard]] std::vector<Change> children() const;
    /// The child for this field or key; nothing if that has not changed.
    [[nodiscard]] std::optional<Change> find(std::string_view name) const;
    /// All the changes from here down that have no children.
    [[nodiscard]] std::vector<Change> leaves() const;

private:
    friend struct Handles;
    struct State;
    explicit Change(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

/// The change of the root. Its `op` is `no_change` if no value differs.
[[nodiscard]] Change changes_of(const Diff& diff);

}  // namespace reflectdiff::reflect
