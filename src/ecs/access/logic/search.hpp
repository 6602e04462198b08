#pragma once

#include <optional>

#include "ecs/access/logic/solver.hpp"

/// The questions that no guess settles. In a build without PicoSAT, each throws an Error that says so.
namespace reflectdiff::access {

[[nodiscard]] bool search_for_any_match(const Filter& filter);
[[nodiscard]] std::optional<Witness> search_for_smallest_match(const Filter& filter);

}  // namespace reflectdiff::access
