#pragma once

#include "merge/resolve/forks.hpp"
#include "reflectdiff/resolve.hpp"

/// Finding the conflicts that a user means.
namespace reflectdiff::resolve {

/// For each Fork, whether it is a part at, inside or around a value that the pattern finds on either side. An element
/// may be named by its index or by any of its fields, whichever the part's own path uses.
[[nodiscard]] std::vector<bool> parts_at(const Forks& forks, const Path& pattern);

/// Whether `name` is the part's name, or that name up to the end of an object, a component or a step of its property.
[[nodiscard]] bool is_named(const ConflictPart& part, std::string_view name);

}  // namespace reflectdiff::resolve
