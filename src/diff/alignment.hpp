#pragma once

#include <array>
#include <functional>

#include "diff/change.hpp"
#include "diff/hasher.hpp"

namespace reflectdiff {

/// Which entry of the old container each entry of the new one is. An alignment only decides how well a diff reads:
/// whatever it pairs is then compared in full.
///
/// From `[a, b, c]` to `[c, a, x]`, the sources are 2, 0 and none. One of `a` and `c` stays and the other has moved,
/// `x` is inserted, and `b`, which is nobody's source, is deleted.
struct Alignment {
    Pairing pairing = Pairing::keys;
    std::vector<Index> sources{};  ///< For each new entry; `no_index` if it is inserted.
    std::vector<bool> stays{};     ///< For each new entry: paired, and not moved. Empty if order does not count.
    bool repeats = false;
    bool shortest = true;
    std::shared_ptr<const KeyFields> fields{};
};

/// The fields that are tried, in this order, as the key of a list for which none is declared.
inline constexpr std::array<std::string_view, 12> usual_key_fields{"id", "uid", "uuid",   "guid", "iid",  "_id",
                                                                   "Id", "ID",  "entity", "key",  "name", "Name"};

using ValuesEqual = std::function<bool(const Value&, const Value&)>;

/// Whether an index is the identity of an element: the list is a tuple, an array, a grid or declared `positional`.
[[nodiscard]] bool has_fixed_shape(const Value& list);

/// Pairs by a map's keys, a list's declared key, or a key that can be guessed. Nothing for a list with none.
[[nodiscard]] std::optional<Alignment> align_by_key(const Value& before, const Value& after);

/// Both values are maps, or both lists.
[[nodiscard]] Alignment align(const Value& before, const Value& after, Hasher& hasher, const ValuesEqual& equal);

/// The key that the schema gives to two versions of a list. Null if it gives none, or if no element has any of its
/// fields, as when a file uses the name of a well-known list for something else.
[[nodiscard]] const KeyFields* declared_key(const Value& before, const Value& after);

}  // namespace reflectdiff
