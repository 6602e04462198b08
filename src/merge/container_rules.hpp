#pragma once

#include "merge/descent.hpp"
#include "merge/triple.hpp"

/// What a schema demands of a container as a whole: `sorted`, `unique`, `nonempty`, `json_patch` and `depends`.
namespace reflectdiff {

/// Whether the list is declared `sorted`, and is so on both sides.
[[nodiscard]] bool is_sorted_on_both_sides(const Triple& lists);
void sort_by_declared_fields(const Triple& lists, std::vector<Origin>& entries);

/// The conflict if the sides gave two different elements a value that is to be `unique`. `shared_inserts` gives, for
/// each of theirs' elements, the one that ours inserted too.
[[nodiscard]] std::optional<std::string> rivalry_for_unique_value(const Triple& lists, const Descent& ours,
                                                                  const Descent& theirs,
                                                                  std::span<const Index> shared_inserts);

/// The conflict if the list is a `json_patch`, and one side's operations change what the paths in the other's mean.
[[nodiscard]] std::optional<std::string> interference_of_operations(const Triple& lists);

/// The conflict if the list is `nonempty`, and the two sides together delete all that it has.
[[nodiscard]] std::optional<std::string> loss_of_last_element(const Triple& lists, const Descent& ours,
                                                              const Descent& theirs);

/// The conflict if one side changed a field of the map, and the other something that the field `depends` on.
[[nodiscard]] std::optional<std::string> broken_dependency(const Triple& maps);

}  // namespace reflectdiff
