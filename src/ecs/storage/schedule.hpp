#pragma once

#include <span>
#include <vector>

#include "reflectdiff/storage/dispatcher.hpp"

namespace reflectdiff::storage {

using detail::Use;

/// For each task, the earlier ones that must end before it begins.
using Prerequisites = std::vector<std::vector<std::size_t>>;

/// One way to run a list of systems. It points into their claims.
struct Schedule {
    /// The order that the result depends on.
    Prerequisites needed;
    /// The same, and what the strategy adds to keep writers and deltas apart.
    Prerequisites enforced;
    /// Bases that are redirected from the start of the run to its end.
    std::vector<const Use*> redirected;
    /// For each system, the bases that are redirected only while it runs.
    std::vector<std::vector<const Use*>> redirected_within;
};

/// The schedules that `strategy` allows: one, or two when only timing them can tell which is better.
[[nodiscard]] std::vector<Schedule> plan_schedules(std::span<const std::vector<Use>> systems, Strategy strategy,
                                                   unsigned threads);

}  // namespace reflectdiff::storage
