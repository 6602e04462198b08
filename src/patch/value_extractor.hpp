#pragma once

#include "patch/script.hpp"
#include "syntax/edit/printer.hpp"
#include "syntax/edit/written_entry.hpp"

namespace reflectdiff {

/// Takes values out of one file (`from`) in a form from which they can be written into another (`into`) with the text
/// that they had. Plain JSON is preferred, since it reads best and suits any file: YAML's `[1, 2]` is stored as `[1,2]`
/// if the printer would write it back the same. Source text is stored for what JSON cannot carry, such as `Some(0x1F)`
/// or a comment, and for what the printer would lay out in another way.
class ValueExtractor {
public:
    ValueExtractor(const Document& from, const Document& into);

    /// The fingerprint of the layout, if the two files share one.
    [[nodiscard]] const std::string& layout() const { return layout_; }

    /// `node` stands at `own`, and is to be written at or beside `target`.
    [[nodiscard]] StoredValue stored_value(const Node& node, EntryRef own, EntryRef target) const;
    /// Whether only replacing `target` whole can give the text of `own`, though the two could be edited into each
    /// other.
    [[nodiscard]] bool needs_replacement(EntryRef own, EntryRef target) const;
    /// The whole entry, to be inserted before `target`.
    [[nodiscard]] StoredEntry stored_entry(EntryRef own, EntryRef target) const;

    /// The same for a merge, which has both files at hand.
    [[nodiscard]] SpelledValue spelled(const Node& node, EntryRef own) const;
    [[nodiscard]] Revision::Addition addition(EntryRef own) const;

private:
    [[nodiscard]] StoredValue standalone(const Node& node, EntryRef own, EntryRef target) const;
    [[nodiscard]] bool has_unusual_indent(const Node& node, EntryRef own) const;
    [[nodiscard]] SpelledValue written(const Node& node, EntryRef own) const;
    [[nodiscard]] bool prints_as_written(const StoredValue& plain, const SpelledValue& spelled, EntryRef target) const;
    [[nodiscard]] std::optional<StoredValue> key(const Node& key, EntryRef target) const;

    std::string_view from_;
    std::string_view into_;
    Style style_;  ///< Of `into`.
    bool one_syntax_;
    bool into_empty_file_;
    std::string layout_;
};

/// The comments of an entry; none for one that has no text of its own.
[[nodiscard]] EntryComments comments_at(std::string_view text, EntryRef entry);

}  // namespace reflectdiff
