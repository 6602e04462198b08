#pragma once

#include "merge/version.hpp"
#include "reflectdiff/options.hpp"

namespace reflectdiff {

/// How the entities of one side descend from the base's, in one id space.
struct Lineage {
    IdTable ancestors{};              ///< From the side's id to the base's. A spawned entity has none.
    std::set<std::string> guessed{};  ///< The side's ids whose ancestors are not sure.
    bool is_renumbered = false;
};

/// Stable ids are trusted, unless `match` says to go by content. Other ids are trusted while nothing suggests that
/// entities changed theirs, and then only for an entity that still looks like itself.
[[nodiscard]] std::map<std::string, Lineage> trace_entities(const Version& base, const Version& side, Match match);

}  // namespace reflectdiff
