#include "diff/entities/pairs.hpp"

#include <numeric>

#include "base/number.hpp"

namespace reflectdiff {

Pairs::Pairs(const World& before, const World& after)
    : worlds_{&before, &after},
      partners_{std::vector(before.size(), no_index), std::vector(after.size(), no_index)},
      fresh_{0} {
    partners_[old_side][0] = partners_[new_side][0] = 0;
}

Group Pairs::free_members() const {
    Group all;
    for (const std::size_t side : both_sides) {
        all[side].resize(world(side).size());
        std::iota(all[side].begin(), all[side].end(), Index{0});
    }
    return free_among(std::move(all));
}

Group Pairs::free_among(Group group) const {
    for (const std::size_t side : both_sides)
        std::erase_if(group[side], [&](Index member) { return !is_free(side, member); });
    return group;
}

bool Pairs::add(Index old_member, Index new_member) {
    if (!is_free(old_side, old_member) || !is_free(new_side, new_member) ||
        world(old_side).space_of(old_member) != world(new_side).space_of(new_member))
        return false;
    const World::Member& from = world(old_side)[old_member];
    const World::Member& to = world(new_side)[new_member];
    const bool convertible =
        from.is_renumberable && to.is_renumberable && is_integer_text(from.id) == is_integer_text(to.id);
    if (!convertible && from.id != to.id) return false;
    partners_[old_side][old_member] = new_member;
    partners_[new_side][new_member] = old_member;
    fresh_.push_back(old_member);
    return true;
}

std::optional<Index> Pairs::take_fresh() {
    if (fresh_.empty()) return std::nullopt;
    const Index member = fresh_.back();
    fresh_.pop_back();
    return member;
}

Hash Pairs::surroundings(std::size_t side, Index member) const {
    Hash hash = 0;
    for_each_link(side, member, [&](const Link& link) {
        if (!is_free(side, link.other)) hash += combine(link.role, mark(side, link.other));
    });
    return hash;
}

}  // namespace reflectdiff
