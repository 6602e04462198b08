#pragma once

#include <optional>
#include <span>

#include "base/hash_index.hpp"
#include "reflect/path.hpp"
#include "syntax/node.hpp"

/// How the entries of a container are told apart: a map's by their keys, a keyed list's by fields of its elements.
namespace reflectdiff {

/// The first value that `path` leads to. RON's `Some(x)` and `(x)` are looked through on the way.
[[nodiscard]] std::optional<Node> find_at(const Node& node, std::span<const Step> path);

/// The index of the entry that a key, an index or a condition finds. Linear time.
[[nodiscard]] std::optional<std::size_t> find_entry(const Node& container, const Step& step);

/// Whether a position in the file's text is inside this node.
[[nodiscard]] inline bool holds_text(const Node& node, const char* position) {
    return node.source().data() <= position && position < node.source().data() + node.source().size();
}

/// `node` without any such wrappers.
[[nodiscard]] const Node& unwrapped(const Node& node);
[[nodiscard]] bool is_wrapper(const Node& node);

/// The fields that identify the elements of a list.
class KeyFields {
public:
    KeyFields() = default;
    explicit KeyFields(std::vector<Path> paths);
    /// The fields that a `where` step names.
    explicit KeyFields(const Step& where);

    [[nodiscard]] bool empty() const { return paths_.empty(); }
    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// The `where` step that finds this element, and the same as a hash. Neither unfolds the element for good.
    [[nodiscard]] Step step_for(const Node& element) const;
    [[nodiscard]] Hash hash_for(const Node& element) const;
    /// A shortcut to the scalar of a key that is one field. Nothing if there is none, or if it takes unfolding.
    [[nodiscard]] std::optional<Node> find_without_unfolding(const Node& element) const;

private:
    std::vector<Path> paths_;
    std::vector<std::string> names_;
};

[[nodiscard]] Step key_step(const Node& key);

/// The hash of an entry that a `key`, `complex_key` or `where` step finds; `nth` is not part of it.
[[nodiscard]] Hash hash_of(const Step& step);

/// The hash of each entry's identity. `fields` is for lists.
[[nodiscard]] std::vector<Hash> identity_hashes(const Node& container, const KeyFields& fields = {});

/// Gives the step to each entry of a container: its key, its key fields, or else its index.
class Steps {
public:
    /// Unless `may_repeat`, identities are taken to be unique, which saves a pass over the container.
    Steps(const Node& container, const KeyFields* fields, bool may_repeat);

    [[nodiscard]] Step operator()(std::size_t index) const;

private:
    const Node& container_;
    const KeyFields* fields_;
    std::optional<HashIndex> repeats_;
};

}  // namespace reflectdiff
