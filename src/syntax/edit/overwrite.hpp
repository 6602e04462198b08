#pragma once

#include <functional>
#include <string>
#include <vector>

#include "syntax/edit/print_context.hpp"

/// What the editor hands to a dialect when a value is to be overwritten.
namespace reflectdiff {

/// Where a node stands: entry `index` of `parent`, or with no parent, at the root.
struct EntryPosition {
    const Layout* parent = nullptr;
    std::size_t index = 0;
    bool gaps_change = false;  ///< Entries of the parent come or go, so the blanks after this one may be rewritten.
};

struct Overwrite {
    const Node& old_value;
    /// Null when the old container is only printed afresh, with other entries.
    const Node* new_value;
    EntryPosition position;
    PrintContext context;
    /// Gives the new text. A dialect may ask for it in another context than the one above.
    std::function<std::string(const PrintContext&)> print;
};

/// The edits of one file, which must be added in the order of its text.
class TextEditList {
public:
    TextEditList(const Source& source, const Style& style) : source_(source), style_(style) {}

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Style& style() const { return style_; }
    /// `text` with the file's line ends in place of LF.
    [[nodiscard]] std::string with_line_ends(std::string_view text) const;

    /// Adds only the part of `edit` that changes anything.
    void add(const TextEdit& edit);
    void add_whole(TextEdit edit) { edits_.push_back(std::move(edit)); }

    /// The offset at which the last edit ends; 0 if there is none.
    [[nodiscard]] std::size_t end_of_last() const { return edits_.empty() ? 0 : edits_.back().span.end; }
    /// Gives out the edits so far, and goes on with `others` in their place.
    std::vector<TextEdit> exchange(std::vector<TextEdit> others);

private:
    const Source& source_;
    const Style& style_;
    std::vector<TextEdit> edits_;
};

}  // namespace reflectdiff
