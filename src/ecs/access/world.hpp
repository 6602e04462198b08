#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ecs/access/finding.hpp"

namespace reflectdiff::access {

/// The entities of one archetype.
struct Population {
    Archetype components;
    std::size_t count = 0;
    EntityLabel first;
};

/// The archetypes that exist in a snapshot, in the order of their first entities.
struct World {
    std::vector<Population> populations;
    ComponentSet resources;

    /// Whether any of the clashes is real on an entity here, and on how many.
    ///
    /// A resource is taken to exist: snapshots leave out most, and no system runs without those that it asks for.
    [[nodiscard]] Evidence evidence_for(std::span<const Clash> clashes) const;
    /// The same when only the components of a conflict are known: the entities that have one of them.
    [[nodiscard]] Evidence evidence_for(const ComponentSet& components) const;
    /// The entities that break an invariant.
    [[nodiscard]] Evidence evidence_for(const Invariant& invariant) const;
};

}  // namespace reflectdiff::access
