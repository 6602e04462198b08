#pragma once

#include "diff/entities/pairs.hpp"

namespace reflectdiff {

/// What became of the ids of one space.
struct SpaceMatch {
    std::string space;
    std::vector<IdPattern> sites{};                            ///< Where the old file writes them.
    std::vector<std::pair<std::string, std::string>> pairs{};  ///< The old and new id of each entity that is in both.
    std::vector<std::string> spawned{};                        ///< The new ids of the others.
};

struct EntityMatch {
    std::vector<SpaceMatch> spaces;
    std::size_t renumbered = 0;   ///< Pairs whose ids differ.
    bool has_reused_ids = false;  ///< A spawned entity has the id of a despawned one.
};

/// Pairs what can be paired among the entities that are still free, from the surest evidence to the weakest.
void pair_all(Pairs& pairs);

/// Some engines give every entity a new id at each save. By id, `{1: hero, 2: orc}` and `{1: orc, 2: hero}` differ
/// everywhere; in truth two ids were swapped.
///
/// This matches the entities of two files by their content and their places in the graph of references. Near-linear
/// time. Ties are broken by id and then by order, so the result is always the same.
[[nodiscard]] EntityMatch match_entities(const Value& before, const Value& after);

}  // namespace reflectdiff
