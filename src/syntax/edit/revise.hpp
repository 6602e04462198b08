#pragma once

#include "syntax/document.hpp"
#include "syntax/edit/revision.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

/// Carries out a Revision of `document.root(as_stream)`, touching only the bytes that it must. The result has been
/// parsed again.
///
/// Where indentation matters, the meaning of text depends on all around it: a line that is added below a block scalar
/// may become part of that scalar. There the result's values are compared with the expected ones. If they differ, the
/// edit is made again with less of the new values' own text, and at last with each new value on one line. If that fails
/// too, this throws an Error.
[[nodiscard]] Document revise(const Document& document, bool as_stream, const Revision& revision);

/// For edits that put one token in place of another, and so need no check. They may be in any order, and repeated.
[[nodiscard]] Document with_edits(const Document& document, std::vector<TextEdit> edits);

}  // namespace reflectdiff
