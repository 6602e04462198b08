#pragma once

#include <map>

#include "merge/triple.hpp"

/// The numbers that say where an entity stands among its siblings, such as Unity's `m_RootOrder`.
namespace reflectdiff {

struct Sibling {
    std::string id;
    std::uint64_t rank = 0;
    std::string_view token;  ///< Where the rank is written.
};

/// The entities that name one parent.
struct Family {
    std::vector<Sibling> siblings{};                             ///< In the order of their ranks.
    std::optional<std::map<std::string, std::size_t>> listed{};  ///< Their places in the parent's own list, if any.
};

/// By the id space and the id of the parent.
using Families = std::map<std::string, Family>;

[[nodiscard]] Families find_families(const Document& file, const Reflector& reflector);

/// The siblings of a merged file that need another rank, with that rank. A family is left alone unless its ranks repeat
/// or are in the wrong order, and those of both sides are in order.
[[nodiscard]] std::vector<Sibling> corrected_ranks(const Families& merged, const Three<Families>& files);

/// The entity's number that is computed as a rank. With several, nothing says which is its own.
[[nodiscard]] std::optional<Value> rank_of(const Value& entity);
/// The id of the entity among whose children that rank counts.
[[nodiscard]] std::optional<std::string> parent_for_rank(const Node& entity, const Formula& formula);

}  // namespace reflectdiff
