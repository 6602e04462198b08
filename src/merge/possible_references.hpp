#pragma once

#include "merge/numbering.hpp"

/// Theirs spawns a goblin with the id 2 and writes `Target: 2` in a component that no schema describes. Ours spawns a
/// chest with the id 2, so the goblin becomes 3. If the value is a reference it must become 3 too, and if it is a count
/// it must not. Nothing tells which, so that is a conflict.
namespace reflectdiff {

/// One side's file with such values moved along with the ids, and a conflict for each.
struct PossibleReferences {
    Document moved;
    std::vector<Diagnostic> conflicts;
};

/// Finds the untyped values that `side` wrote, and that equal a short id of its own which is another in the result.
/// `indices` are the result's, for the spaces whose ids are indices.
[[nodiscard]] PossibleReferences find_possible_references(Side side, const CommonNumbering& numbering,
                                                          const IdTables& indices, const Reflector& reflector);

}  // namespace reflectdiff
