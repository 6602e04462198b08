#pragma once

#include <initializer_list>

#include "syntax/document.hpp"

namespace reflectdiff {

/// Checked access to the nodes of a file that a program wrote, such as a patch. Unlike Config it copies nothing, which
/// matters for a file of a million lines. Each function throws an Error that points at a node that is not as asked.
class Fields {
public:
    explicit Fields(const Document& document) : document_(document) {}

    [[nodiscard]] Error error(const Node& node, std::string message, std::string hint = {}) const {
        return document_.error(node, std::move(message), std::move(hint));
    }

    /// Requires a map with no other keys than these.
    void allow(const Node& map, std::initializer_list<std::string_view> keys) const;
    [[nodiscard]] const Node& at(const Node& map, std::string_view key) const;

    [[nodiscard]] std::span<const Node> list(const Node& node) const;
    [[nodiscard]] std::string_view string(const Node& node) const;
    [[nodiscard]] std::uint64_t number(const Node& node) const;
    [[nodiscard]] Hash hexadecimal(const Node& node) const;
    /// False if the map lacks the key.
    [[nodiscard]] bool flag(const Node& map, std::string_view key) const;

    /// Reads the version that `key` names and refuses one above `newest`.
    void check_version(const Node& map, std::string_view key, std::string_view format, std::uint64_t newest) const;

private:
    [[nodiscard]] Error expected(const Node& node, std::string_view what) const;

    const Document& document_;
};

/// `a list of 3`, `the string "x"`: for the "found" of a message.
[[nodiscard]] std::string describe(const Node& node);

}  // namespace reflectdiff
