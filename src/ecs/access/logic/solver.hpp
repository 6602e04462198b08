#pragma once

#include <optional>

#include "ecs/access/logic/filter.hpp"

/// Questions about filters. Most are settled by one guess, which is then tested; the rest go to PicoSAT.
/// A search that passes its effort limit throws an Error.
namespace reflectdiff::access {

struct Witness {
    Archetype components;
    bool is_smallest = true;  ///< False if the effort limit cut the search for a smaller one short.
};

[[nodiscard]] bool is_satisfiable(const Filter& filter);

/// A matching entity with the fewest components, if there is one.
[[nodiscard]] std::optional<Witness> smallest_match(const Filter& filter);

/// Bevy's test: with both filters multiplied out, each clause of one asks for something that each clause of the other
/// forbids, or the reverse. It proves less than the filters imply, since it never compares a clause with itself.
[[nodiscard]] bool clauses_exclude(const Filter& first, const Filter& second);

}  // namespace reflectdiff::access
