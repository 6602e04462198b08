#pragma once

#include "merge/lineage.hpp"

namespace reflectdiff {

/// Traces entities by what they are rather than by their ids, in every id space. If a Lineage is not `is_renumbered`,
/// there was too little sign of a renumbering, and the caller should go by the ids.
[[nodiscard]] std::map<std::string, Lineage> trace_renumbered(const Value& base, const Value& side);

}  // namespace reflectdiff
