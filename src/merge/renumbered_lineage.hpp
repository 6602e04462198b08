#pragma once

#include "merge/lineage.hpp"

namespace reflectdiff {

/// Traces entities by what they are rather than by their ids, in every id space. A Lineage that is not `is_renumbered`
/// found too little sign of that, and the ids tell more than it does.
[[nodiscard]] std::map<std::string, Lineage> trace_renumbered(const Value& base, const Value& side);

}  // namespace reflectdiff
