#pragma once

#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

/// A way in which a document's entities do not hang together.
struct Defect {
    /// Names the fault without its place, so that the same one can be recognised in another version of the file.
    std::string identity;
    Diagnostic diagnostic;
};

/// Ids that are defined twice, references to ids that are not defined, and parents and children that disagree.
[[nodiscard]] std::vector<Defect> check_integrity(const Document& document, const Reflector& reflector);

}  // namespace reflectdiff
