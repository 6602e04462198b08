#pragma once

#include <functional>

#include "diff/entities/pairs.hpp"

namespace reflectdiff {

/// Pairs entities that have the same content, telling twins apart by their places in the graph of references.
///
/// Two wheels are equal but for their ids. One is the child of the cart and the other of the wagon, so once those are
/// paired, each wheel has only one possible partner.
class StructureMatcher {
public:
    explicit StructureMatcher(Pairs& pairs);

    /// Pairs what is unique by content, or by the content of ever more distant neighbours.
    void pair_unique();
    /// Follows the references of fresh pairs, pairing the neighbours that are unique there.
    void spread();

    /// Whether twins must have the same paired neighbours.
    enum class Neighbours { same, any };
    /// Pairs twins that nothing tells apart: by id, then by order.
    void break_ties(Neighbours neighbours);

private:
    using Key = std::function<Hash(std::size_t side, Index member)>;

    /// Calls `visit` for each set of members with one key, if it has some on both sides. Returns the number of sets.
    static std::size_t for_each_class(const Group& group, const Key& key, const std::function<void(Group)>& visit);

    void spread_from(Index old_member);
    void refine(const Group& free);
    void color_components(const Group& free);
    void pair_twins(Group twins, Neighbours neighbours);
    void settle(const Group& group, const Key& key, Neighbours neighbours);
    void settle_all(const Key& key, Neighbours neighbours);

    Pairs& pairs_;
    std::array<std::vector<Hash>, 2> colors_;  ///< Content, and as much of the neighbourhood as has been taken in.
    std::vector<Group> ties_;                  ///< Twins with one relation to one pair.
};

}  // namespace reflectdiff
