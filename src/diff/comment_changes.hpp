#pragma once

#include <string_view>
#include <vector>

#include "syntax/document.hpp"

/// Comments are no values, so the diff passes them over. A reviewer who sees only our output must not miss them:
///
///     hp: 10  # never raise this          hp: 99
///
/// They are compared by their text alone. One that only moved is no change, and one that was edited is a deleted and
/// an added one.
namespace reflectdiff {

struct LocatedComment {
    std::size_t line = 0;   ///< From 1.
    std::string_view text;  ///< With its `#` or `//`. It points into the document.
};

/// Each list is in the order of its file.
struct CommentChanges {
    std::vector<LocatedComment> deleted;
    std::vector<LocatedComment> added;
};

/// Takes time linear in the size of both files, and leaves folded containers folded.
[[nodiscard]] CommentChanges diff_comments(const Document& before, const Document& after);

}  // namespace reflectdiff
