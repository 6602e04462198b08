#pragma once

#include "patch/value_extractor.hpp"

namespace reflectdiff {

/// Takes values from one version of a file into another, as their text wherever that suits the new place. That also
/// carries what we cannot see as a change of value, such as `1.1` to `1.10`.
class TextTransfer {
public:
    TextTransfer(const Document& from, const Document& into);

    /// Whether this value can be written into the other file just as it stands.
    [[nodiscard]] bool keeps_text(const Node& node, EntryRef own) const;
    [[nodiscard]] SpelledValue spelled(const Node& node, EntryRef own) const;
    [[nodiscard]] Revision::Addition addition(EntryRef own) const;
    /// The whole entry, if it can stand in the place of `target` unchanged. Empty otherwise.
    [[nodiscard]] std::string_view entry_text(EntryRef own, EntryRef target) const;

private:
    std::string_view from_;
    std::string_view into_;
    ValueExtractor extractor_;
    bool shares_layout_;
    bool shares_line_ends_;
};

/// An entry as it is written in `text`, from its key or dash on. Empty at the root, and if it is inside an alias.
[[nodiscard]] std::string_view written_entry(std::string_view text, EntryRef entry);

}  // namespace reflectdiff
