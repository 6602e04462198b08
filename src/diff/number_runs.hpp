#pragma once

#include "reflect/value.hpp"

/// A height map or a mesh may have millions of numbers that all change. To align those, and to hold a change for each,
/// would take gigabytes and say nothing. A patch takes them in *runs*.
namespace reflectdiff {

/// Numbers from the index `at` on, of which there is at least one in each list.
struct NumberRun {
    std::size_t at = 0;
    std::size_t old_count = 0;
    std::size_t new_count = 0;
};

/// Whether these are lists of plain numbers, in which thousands changed that no shift explains.
[[nodiscard]] bool has_dense_runs(const Value& before, const Value& after);

/// For such lists. If their lengths differ, it is one run.
[[nodiscard]] std::vector<NumberRun> runs_between(const Node& before, const Node& after);

}  // namespace reflectdiff
