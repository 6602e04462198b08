#pragma once

#include <array>
#include <optional>
#include <vector>

#include "diff/change.hpp"
#include "reflect/type.hpp"
#include "reflectdiff/describe/bridge.hpp"

/// Writing 100,000 entities as JSON takes a hundred times as long as comparing them in place. So the elements that two
/// versions of a long list share are found in place, and the differ is given only the rest:
///
///            whole                  kept
///     old    a b c d e f g h i j    b c d   g h i     `c` is deleted and `h` is edited. The others that are kept,
///     new    a b   d e f g H i j    b   d   g H i     the *anchors*, show where that happens
///
/// The differ still decides what changed. The abridgement is used only if it finds what it would in the whole lists:
/// no element that is kept has a twin, the same key is chosen, and every anchor stays with its partner.
namespace reflectdiff::describe_detail {

struct KeptElement {
    Index index = 0;
    /// For an anchor, the position of its partner among those kept of the other list.
    Index partner = no_index;
};

struct AbridgedList {
    std::array<std::vector<KeptElement>, 2> kept;  ///< Of the old and the new list, in rising order.
    std::array<std::size_t, 2> sizes{};
    std::vector<std::string> key{};  ///< The fields by which the differ is expected to pair the elements.

    /// Whether the change between the abridged lists is also that between the whole ones.
    [[nodiscard]] bool is_explained_by(const Change& change) const;
};

/// Nothing if the lists have to be written whole. `type` is theirs.
[[nodiscard]] std::optional<AbridgedList> abridge(const ListPair& lists, const Type& type);

}  // namespace reflectdiff::describe_detail
