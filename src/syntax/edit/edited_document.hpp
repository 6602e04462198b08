#pragma once

#include "syntax/document.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

/// A file after some edits of its text. It knows what was copied, so only the edited stretches are read again.
class EditedDocument {
public:
    /// The edits are in order, and are written in `dialect`. Throws an Error if the result is not valid.
    EditedDocument(const Document& original, std::span<const TextEdit> edits, const Dialect& dialect);

    [[nodiscard]] const Document& result() const { return result_; }

    /// `same_value` for a node of the result, and one that is mostly made of the original's.
    [[nodiscard]] bool has_value(const Node& node, const Node& expected) const;

private:
    [[nodiscard]] bool is_copy(const Node& node, const Node& original) const;

    Source original_;
    std::vector<SharedStretch> copied_;
    Document result_;
    mutable std::size_t set_aside_ = 0;  ///< How much of the original has been, since it was copied.
};

}  // namespace reflectdiff
