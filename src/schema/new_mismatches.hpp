#pragma once

#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

/// What is wrong with an edited file: each value that does not fit its type, and each Defect that the original did not
/// have. The places are in the edited text, and the messages say so.
[[nodiscard]] std::vector<Diagnostic> new_mismatches(const Document& original, const Reflector& original_reflector,
                                                     const Document& edited, const Reflector& reflector);

}  // namespace reflectdiff
