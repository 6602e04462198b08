#pragma once

#include <array>

#include "diff/entities/world.hpp"

namespace reflectdiff {

/// Indices into whatever is kept for each of the two worlds.
inline constexpr std::size_t old_side = 0;
inline constexpr std::size_t new_side = 1;
inline constexpr std::array both_sides{old_side, new_side};

/// Some entities of each world.
using Group = std::array<std::vector<Index>, 2>;

/// The entities of two worlds that have been found to be the same so far.
class Pairs {
public:
    Pairs(const World& before, const World& after);

    [[nodiscard]] const World& world(std::size_t side) const { return *worlds_.at(side); }
    [[nodiscard]] Index partner(std::size_t side, Index member) const { return partners_[side][member]; }
    [[nodiscard]] bool is_free(std::size_t side, Index member) const { return partner(side, member) == no_index; }
    [[nodiscard]] Group free_members() const;
    [[nodiscard]] Group free_among(Group group) const;

    /// Pairs the two, if both are free and the one's id can be turned into the other's. Says whether it did.
    bool add(Index old_member, Index new_member);
    /// The old member of a pair whose neighbours have not been looked at yet.
    [[nodiscard]] std::optional<Index> take_fresh();

    /// A hash that a paired entity shares with its partner alone.
    [[nodiscard]] Hash mark(std::size_t side, Index member) const {
        return scramble(Hash{side == old_side ? member : partner(side, member)} + 1);
    }
    /// A hash of an entity's links to paired entities.
    [[nodiscard]] Hash surroundings(std::size_t side, Index member) const;

    /// Calls `visit` for each link to or from the entity.
    template <typename Visitor>
    void for_each_link(std::size_t side, Index member, Visitor visit) const {
        for (const Link& link : world(side).outgoing(member)) visit(link);
        for (const Link& link : world(side).incoming(member)) visit(link);
    }

private:
    std::array<const World*, 2> worlds_;
    std::array<std::vector<Index>, 2> partners_;
    std::vector<Index> fresh_;
};

}  // namespace reflectdiff
