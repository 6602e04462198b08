#pragma once

#include <optional>
#include <vector>

#include "ecs/access/check.hpp"

namespace reflectdiff::access {

/// One way to run a schedule. Its steps are those of the schedule's Order.
struct Batches {
    /// The steps of a batch can run at once, and the batches run in turn.
    std::vector<NodeList> batches;
    /// One step from each batch, each held back by the one before it, through an ordering or a conflict.
    NodeList longest_chain;
};

struct Plan {
    const Schedule* schedule = nullptr;
    Batches hypothetical;            ///< Systems that could conflict on any legal entity are kept apart.
    std::optional<Batches> factual;  ///< Only those that conflict in the given world are. Never more batches.
};

/// Puts each step in the first batch that its orderings and conflicts allow. The schedule must have no build errors.
[[nodiscard]] Plan make_plan(const Analysis& analysis, const Schedule& schedule);

}  // namespace reflectdiff::access
