#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "diff/change.hpp"
#include "reflect/value.hpp"

namespace reflectdiff {

struct DiffLimits {
    /// Past this many changes, not counting moves, the diff is abandoned.
    std::size_t most_changes = std::numeric_limits<std::size_t>::max();
    bool was_renumbered = false;  ///< The entities of the old value were given the ids of the new one.
    bool joins_runs = false;     ///< A list with dense runs of numbers is one change; see number_runs.hpp.
};

struct DiffResult {
    std::optional<Change> change;  ///< Nothing if the values are equal.
    bool shortest = true;          ///< False if a list was too unlike its partner for the search for a shortest script.
    bool abandoned = false;
    bool has_runs = false;  ///< Some Change has.
};

/// Whether one value can be edited into the other, rather than having to replace it.
[[nodiscard]] bool same_type(const Value& a, const Value& b);

/// Compares two values from the root down. The entries of two containers are paired (see alignment.hpp), each pair is
/// compared in turn, and what is left over was inserted or deleted. `{hp: 10, bag: [a]}` against `{hp: 7, bag: [a, b]}`
/// gives a `descend` with two children: a `modify` of `hp`, and a `descend` into `bag` that holds an `insert`.
///
/// The work follows the change: containers with the same bytes are not opened.
[[nodiscard]] DiffResult diff_values(const Value& before, const Value& after, const DiffLimits& limits = {});

}  // namespace reflectdiff
