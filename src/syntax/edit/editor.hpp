#pragma once

#include <vector>

#include "syntax/edit/revision.hpp"
#include "syntax/edit/style.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

/// How much of a new value's own text is used.
enum class Fidelity {
    whole_entries,  ///< Also the key and the blanks of an entry that is copied from another version of the file.
    values,
    one_line,  ///< None: values are printed afresh, each on one line.
};

/// Turns a Revision, which speaks of values, into edits of the file's text, in the order of that text. With the
/// Revision "remove entry 0, and replace the value of entry 1 by 7":
///
///     {"hp": 3, "mp": 1}  // boss      ->      {"mp": 7}  // boss
///
/// gives two edits: `"hp": 3, ` goes, and `1` becomes `7`. Printing the new value of the whole file would be simpler,
/// but would lose its comments, key order and spelling.
[[nodiscard]] std::vector<TextEdit> edits_for(const Source& source, const Style& style, const Node& root,
                                              const Revision& revision, Fidelity fidelity);

}  // namespace reflectdiff
