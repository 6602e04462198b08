#pragma once

#include <optional>
#include <string_view>

#include "syntax/edit/layout.hpp"

namespace reflectdiff {

/// An entry of a container, or with no container, the root.
struct EntryRef {
    const Node* container = nullptr;
    std::size_t index = 0;
};

/// An entry in the text of its container. `index` counts the entries as they are written, which differs from their
/// order as values where a map has a `<<`.
struct WrittenEntry {
    Layout layout;
    std::size_t index;

    [[nodiscard]] Span span() const { return layout.entry_with_blanks(index); }
    [[nodiscard]] const Node& value() const { return layout.value(index); }
    /// The offset from whose column the later lines of its value are indented.
    [[nodiscard]] std::size_t value_owner() const { return layout.is_stream() ? 0 : layout.entry(index).begin; }
};

/// Nothing for the root, and for an entry with no text of its own: one that is inside an alias, or inherited.
[[nodiscard]] inline std::optional<WrittenEntry> find_written(std::string_view text, EntryRef entry) {
    if (!entry.container || entry.container->is_alias()) return std::nullopt;
    const Layout layout(text, *entry.container);
    const std::optional<std::size_t> index = layout.written_index(entry.index);
    return index ? std::optional<WrittenEntry>({layout, *index}) : std::nullopt;
}

}  // namespace reflectdiff
