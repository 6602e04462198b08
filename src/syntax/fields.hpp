#pragma once

#include <initializer_list>

#include "syntax/document.hpp"
#include "syntax/field_errors.hpp"

namespace reflectdiff {

/// Checked access to a JSON file that a program wrote, such as a patch. Each function throws an Error that points at a
/// node that is not as asked.
///
/// Config does the same for files that people write. It copies the whole file and takes any scalar as text. This reads
/// the Document's nodes in place, which matters for a patch of a million lines, and tells `1` from `"1"`.
class Fields {
public:
    explicit Fields(const Document& document) : document_(document) {}

    [[nodiscard]] Error error(const Node& node, std::string message, std::string hint = {}) const {
        return document_.error(node, std::move(message), std::move(hint));
    }

    /// Requires a map with no other keys than these.
    void allow(const Node& map, std::span<const std::string_view> keys) const;
    void allow(const Node& map, std::initializer_list<std::string_view> keys) const {
        allow(map, std::span(keys.begin(), keys.size()));
    }
    [[nodiscard]] const Node& at(const Node& map, std::string_view key) const;

    [[nodiscard]] std::span<const Node> list(const Node& node) const;
    /// Empty if the map lacks the key.
    [[nodiscard]] std::span<const Node> optional_list(const Node& map, std::string_view key) const;
    [[nodiscard]] std::string_view string(const Node& node) const;
    [[nodiscard]] std::uint64_t number(const Node& node) const;
    [[nodiscard]] Hash hexadecimal(const Node& node) const;
    /// False if the map lacks the key.
    [[nodiscard]] bool flag(const Node& map, std::string_view key) const;

    /// Reads the version that `key` names and refuses one above `newest`.
    void check_version(const Node& map, std::string_view key, std::string_view format, std::uint64_t newest) const;

private:
    [[nodiscard]] FieldErrors errors_at(const Node& node) const {
        return {document_.source(), document_.span_of(node)};
    }
    [[nodiscard]] Error expected(const Node& node, std::string_view what) const;

    const Document& document_;
};

/// `a list of 3`, `the string "x"`: for the "found" of a message.
[[nodiscard]] std::string describe(const Node& node);

}  // namespace reflectdiff
