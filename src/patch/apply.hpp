#pragma once

#include "patch/script.hpp"

namespace reflectdiff {

/// The document with the patch applied. Throws a Misfit that lists every path at which it is not as the patch expects.
[[nodiscard]] Document apply(const PatchScript& script, const Document& document);

/// Throws a Misfit unless this is, byte for byte, the file that the patch was made from.
void require_exact_base(const PatchScript& script, const Source& file);

}  // namespace reflectdiff
