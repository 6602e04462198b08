#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "syntax/node.hpp"

namespace reflectdiff {

/// A value to write into a file, with the text that it had where it came from. That may be any document, in any syntax.
struct SpelledValue {
    Node node;
    /// The text to write if it suits the place. When empty, the value is printed in the file's style.
    std::string_view text{};
    /// The column from which the later lines of `text` are indented.
    std::size_t indent = 0;
};

/// The comments and blank lines that belong to an entry.
struct EntryComments {
    std::string_view above{};   ///< Whole lines.
    std::string_view beside{};  ///< The rest of its last line.
    /// The entry stands below lines that belong to the place, not to it, such as a file's header.
    bool under_heading = false;
};

/// What is to become of one node, in terms of the indices of its own children. To turn `[a, b, c]` into `[b, x, C]`
/// takes a Removal of 0, an Addition of `x` at gap 2, and an inner Revision of 2 with the replacement `C`.
///
/// Patches and merges are both resolved to this, so that only the editor has to know about text.
struct Revision {
    struct Inner;
    struct Removal {
        std::size_t index = 0;
        std::string_view above{};  ///< The lines above go too if they are these; comments stay otherwise.
        bool moved = false;
    };
    struct Addition {
        std::size_t gap = 0;  ///< It goes before the entry that now has this index.
        /// The entry that moves here; it has a Removal too. Without it, `key` and `value` are the new entry.
        std::optional<std::size_t> moved_from{};
        SpelledValue key{};
        SpelledValue value{};
        EntryComments comments{};
    };

    std::optional<SpelledValue> replacement{};
    std::vector<Inner> inner;
    std::vector<Removal> removals{};
    std::vector<Addition> additions{};
    /// With a `replacement`: the whole entry, from its key or dash, as another version of the file has it in this very
    /// place. It is written as it is.
    std::string_view entry_text{};
    std::string_view new_key{};      ///< Another spelling of the entry's key.
    std::string_view new_anchor{};   ///< For a YAML value that has none.
    const Node* new_name = nullptr;  ///< Another key for the entry, which keeps its place, comments and value.
    std::string_view new_tag{};      ///< For a value that has a tag or type name. It is written as it is.

    [[nodiscard]] bool empty() const;
    [[nodiscard]] bool rearranges() const { return !removals.empty() || !additions.empty(); }
    /// Puts the three lists in the order of their indices, which all readers expect. Additions at one gap keep theirs.
    void sort();
    [[nodiscard]] const Revision* inside(std::size_t index) const;
};

struct Revision::Inner {
    std::size_t index = 0;
    Revision revision;
};

/// One entry of a revised container: an old one, or an Addition that is no move.
struct RevisedEntry {
    std::size_t index = 0;
    const Revision::Addition* added = nullptr;
};

[[nodiscard]] std::vector<RevisedEntry> revised_order(std::size_t size, const Revision& revision);

/// The key that an entry is to have. `revision` is the entry's own, or null.
[[nodiscard]] inline const Node& revised_key(const Node& key, const Revision* revision) {
    return revision && revision->new_name ? *revision->new_name : key;
}

/// The value that `node` is to have, built in `arena` without touching any text. This is the definition of a Revision,
/// against which spliced text is checked.
[[nodiscard]] Node revised_value(const Node& node, const Revision& revision, Arena& arena);

}  // namespace reflectdiff
