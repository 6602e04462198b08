#pragma once

#include "reflect/value.hpp"

/// The check of a merge's result. It uses none of the merger's code, and none of its pairings, so that a fault in those
/// shows as a conflict rather than as a wrong file.
namespace reflectdiff {

struct AuditedFiles {
    Value base;
    Value own;  ///< The side that won every conflict, or either side if there was none.
    Value other;
    Value result;
};

/// The path of the first place at which the result lacks a change that `own` made, or has something that neither side
/// wrote. Nothing if there is none.
[[nodiscard]] std::optional<Path> audit(const AuditedFiles& roots);

}  // namespace reflectdiff
