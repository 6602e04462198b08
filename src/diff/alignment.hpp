#pragma once

#include <functional>

#include "diff/change.hpp"
#include "diff/hasher.hpp"

namespace reflectdiff {

/// Which entry of the old container each entry of the new one is. An alignment only decides how well a diff reads:
/// whatever it pairs is then compared in full.
struct Alignment {
    Pairing pairing = Pairing::keys;
    std::vector<Index> sources{};  ///< For each new entry; `no_index` if it is inserted.
    std::vector<bool> stays{};     ///< For each new entry: paired, and not moved. Empty if order does not count.
    bool repeats = false;
    bool shortest = true;
    std::shared_ptr<const KeyFields> fields{};
};

using ValuesEqual = std::function<bool(const Value&, const Value&)>;

/// Both values are maps, or both lists.
[[nodiscard]] Alignment align(const Value& before, const Value& after, Hasher& hasher, const ValuesEqual& equal);

}  // namespace reflectdiff
