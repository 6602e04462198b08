#pragma once

#include "report/outline/phrases.hpp"

/// Sums up the changes to the elements of one list. Each entry's path starts with the step to its element.
namespace reflectdiff {

/// Equal for two entries that say the same, whatever their own paths are. Empty for one that does not say all, such as
/// a summary or a value that was cut, since two of those may differ.
[[nodiscard]] std::string signature_of(const OutlineEntry& entry);

/// Makes one entry of a change to many elements, which names them.
void fold_repeats(Entries& entries);

/// Of a very long run of changes to bare scalars, keeps the first few.
void cut_bare_run(Entries& entries);

/// Where many unnamed elements changed, as the tiles of a map do, makes one entry for each of their fields.
void count_by_field(Entries& entries);

}  // namespace reflectdiff
