#pragma once

#include "syntax/document.hpp"
#include "syntax/edit/revision.hpp"

namespace reflectdiff {

/// Carries out a Revision of `document.root(as_stream)`, touching only the bytes that it must.
/// The result has been parsed again. In YAML, where the meaning of text depends on all around it, its values have been
/// checked as well; if a value's own layout does not suit its new place, new values are written on one line instead.
[[nodiscard]] Document revise(const Document& document, bool as_stream, const Revision& revision);

}  // namespace reflectdiff
