#pragma once

#include <string>

#include "syntax/edit/layout.hpp"
#include "syntax/edit/style.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

/// Rewrites the text between two entries that stay where they are: the entries `first` to `last` (exclusive) leave,
/// and others may arrive. Commas, line breaks and indentation are copied from the container's own gaps.
///
///     [a, b, c]     with first = 1 and last = 2, and `add("x")` and `add("y")`, gives     [a, x, y, c]
///
/// The one edit covers all from the end of `a` to the start of `c`. Edits of single entries would have to agree on
/// whose comma is whose.
class GapRewriter {
public:
    GapRewriter(const Layout& layout, const Style& style, std::size_t first, std::size_t last);

    /// Comments above an entry that leaves, which are to stay. Call before `add`.
    void keep_lines(std::string_view lines) { orphans_ += lines; }
    /// `text` and `comments` have the file's line ends already.
    void add(std::string_view text, const EntryComments& comments);
    [[nodiscard]] TextEdit finish();

private:
    /// What stands before an entry: the parts of a Gap with the same names.
    struct Lead {
        std::string head;
        std::string indent;
    };

    [[nodiscard]] std::string_view comma() const;
    [[nodiscard]] Lead usual_lead(std::string_view text) const;
    [[nodiscard]] Lead first_lead(std::string_view text) const;
    [[nodiscard]] std::string own_line_indent() const;
    void begin_entry(Lead lead, std::string above);
    [[nodiscard]] bool begin_with_header(std::string_view text, const std::string& above);
    void end_container();

    const Layout& layout_;
    const Style& style_;
    std::size_t first_;
    std::size_t last_;
    Gap opening_;
    Gap closing_;
    bool has_previous_;
    std::string beside_;   ///< Of the entry written last; it follows that entry's comma.
    std::string orphans_;  ///< The lines given to `keep_lines`, until they are written.
    std::string out_;
};

}  // namespace reflectdiff
