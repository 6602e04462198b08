#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/hash_index.hpp"

namespace reflectdiff {

/// What an old element may become at a place of the new list.
enum class Becoming : std::uint8_t { impossible, kept, edited };

struct ElementFate {
    Index partner = no_index;  ///< In the new list; `no_index` if the element is deleted.
    bool is_certain = false;   ///< Every shortest way agrees on it.
};

/// Finds the ways from one list to another with the fewest inserts, deletes and edits, and gives each old element's
/// fate in one of them. From `[0, 0, 7]` to `[0, 7]` the 7 is certainly kept, but either 0 may be the one that went.
///
/// The work is the length times the number of changes. Past a limit the answer is nothing.
[[nodiscard]] std::optional<std::vector<ElementFate>> fates_on_shortest_ways(
    std::size_t old_size, std::size_t new_size, const std::function<Becoming(std::size_t, std::size_t)>& becoming);

}  // namespace reflectdiff
