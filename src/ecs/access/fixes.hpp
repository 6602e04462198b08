#pragma once

#include <vector>

#include "ecs/access/check.hpp"

namespace reflectdiff::access {

/// An edit to the manifest that removes a finding.
struct Fix {
    enum class Kind { without, param_set, except, drop_term, ordering, invariant };

    Kind kind = Kind::without;
    /// `without`: the system to edit. `ordering`: the system to edit, and the one that it names.
    std::vector<NodeId> systems{};
    /// The queries that get the filter, the two members of the ParamSet, or the term to edit.
    std::vector<const Claim*> claims{};
    /// What to filter out, except, or declare disjoint.
    ComponentSet components{};
    bool is_after = false;  ///< Whether the ordering is `after` rather than `before`.
};

/// The edits that remove `finding`. Each is tried first: the conflict must be gone under the rules in force, every
/// query must still be able to match, and the schedule must still build.
[[nodiscard]] std::vector<Fix> find_fixes(const Analysis& analysis, const Finding& finding);

}  // namespace reflectdiff::access
