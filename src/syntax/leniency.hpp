#pragma once

#include <optional>
#include <span>

#include "syntax/document.hpp"

namespace reflectdiff {

/// The note, of one line, that names those of the files that only a lenient dialect could read; nothing if there are
/// none. It says where the strict reader stopped in the first, since that may be damage and no habit of the file.
[[nodiscard]] std::optional<Diagnostic> leniency_note(std::span<const Document> documents);

}  // namespace reflectdiff
