// Colour refinement, as in the Weisfeiler-Leman test: an entity's colour starts as its content, and each round mixes in
// the colours of its neighbours. Edits make colours drift apart, so whatever is unique is paired after every round, and
// a pair then keeps one colour for good, which stops the drift there.
#include "diff/entities/structure.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace reflectdiff {

StructureMatcher::StructureMatcher(Pairs& pairs) : pairs_(pairs) {
    for (const std::size_t side : both_sides) colors_[side].resize(pairs.world(side).size());
}

std::size_t StructureMatcher::for_each_class(const Group& group, const Key& key,
                                             const std::function<void(Group)>& visit) {
    std::vector<Hash> keys;
    keys.reserve(group[old_side].size() + group[new_side].size());
    for (const std::size_t side : both_sides) {
        for (const Index member : group[side]) keys.push_back(key(side, member));
    }
    const HashIndex index(std::move(keys));
    const auto old_count = static_cast<Index>(group[old_side].size());
    std::size_t classes = 0;
    for (Index first = 0; first < index.hashes().size(); ++first) {
        if (index.nth(first) > 0) continue;
        ++classes;
        if (first >= old_count || index.next(first) == no_index) continue;
        Group members;
        for (Index at = first; at != no_index; at = index.next(at)) {
            at < old_count ? members[old_side].push_back(group[old_side][at])
                           : members[new_side].push_back(group[new_side][at - old_count]);
        }
        if (!members[new_side].empty()) visit(std::move(members));
    }
    return classes;
}

void StructureMatcher::spread() {
    while (const std::optional<Index> member = pairs_.take_fresh()) spread_from(*member);
}

void StructureMatcher::spread_from(Index old_member) {
    struct Neighbour {
        Hash relation;
        std::size_t side;
        Index order;
        Index member;
        bool is_outgoing;
    };
    std::vector<Neighbour> neighbours;
    for (const std::size_t side : both_sides) {
        const Index member = side == old_side ? old_member : pairs_.partner(old_side, old_member);
        const World& world = pairs_.world(side);
        for (const bool is_outgoing : {true, false}) {
            for (const Link& link : is_outgoing ? world.outgoing(member) : world.incoming(member)) {
                if (!pairs_.is_free(side, link.other)) continue;
                neighbours.push_back(
                    {combine(link.role, world[link.other].content), side, link.order, link.other, is_outgoing});
            }
        }
    }
    std::ranges::sort(neighbours, {},
                      [](const Neighbour& n) { return std::tie(n.relation, n.side, n.order, n.member); });
    for (auto first = neighbours.begin(); first != neighbours.end();) {
        Group twins;
        const Neighbour& head = *first;
        for (; first != neighbours.end() && first->relation == head.relation; ++first)
            twins[first->side].push_back(first->member);
        if (twins[old_side].empty() || twins[new_side].empty()) continue;
        // A list of references has an order, and if it kept its length that tells its twins apart.
        const bool has_order =
            head.is_outgoing && pairs_.world(old_side).outgoing(old_member).size() ==
                                    pairs_.world(new_side).outgoing(pairs_.partner(old_side, old_member)).size();
        const auto same_color = [&](Index a, Index b) { return colors_[old_side][a] == colors_[new_side][b]; };
        if (twins[old_side].size() == twins[new_side].size() &&
            (twins[old_side].size() == 1 ||
             (has_order && std::ranges::equal(twins[old_side], twins[new_side], same_color)))) {
            for (std::size_t i = 0; i < twins[old_side].size(); ++i) pairs_.add(twins[old_side][i], twins[new_side][i]);
        } else {
            ties_.push_back(std::move(twins));
        }
    }
}

void StructureMatcher::refine(const Group& free) {
    for (const std::size_t side : both_sides) {
        std::vector<Hash> next;
        next.reserve(free[side].size());
        for (const Index member : free[side]) {
            const auto color_at = [&](const Link& link) {
                return combine(link.role, pairs_.is_free(side, link.other) ? colors_[side][link.other]
                                                                           : pairs_.mark(side, link.other));
            };
            Hash around = 0;
            pairs_.for_each_link(side, member, [&](const Link& link) { around += color_at(link); });
            next.push_back(combine(colors_[side][member], around));
        }
        for (std::size_t i = 0; i < next.size(); ++i) colors_[side][free[side][i]] = next[i];
    }
}

/// Refinement cannot tell a ring of three twins from a ring of six; the sum over all that hangs together can.
void StructureMatcher::color_components(const Group& free) {
    for (const std::size_t side : both_sides) {
        std::vector<bool> seen(pairs_.world(side).size());
        for (const Index start : free[side]) {
            if (seen[start]) continue;
            seen[start] = true;
            std::vector<Index> component{start};
            Hash sum = 0;
            for (std::size_t i = 0; i < component.size(); ++i) {
                sum += colors_[side][component[i]];
                pairs_.for_each_link(side, component[i], [&](const Link& link) {
                    if (seen[link.other] || !pairs_.is_free(side, link.other)) return;
                    seen[link.other] = true;
                    component.push_back(link.other);
                });
            }
            for (const Index member : component) colors_[side][member] = combine(colors_[side][member], sum);
        }
    }
}

void StructureMatcher::pair_unique() {
    Group free = pairs_.free_members();
    for (const std::size_t side : both_sides) {
        for (const Index member : free[side]) colors_[side][member] = pairs_.world(side)[member].content;
    }
    const Key color = [this](std::size_t side, Index member) { return colors_[side][member]; };
    const auto pair_if_unique = [this](const Group& twins) {
        if (twins[old_side].size() == 1 && twins[new_side].size() == 1)
            pairs_.add(twins[old_side][0], twins[new_side][0]);
    };
    // A long chain of twins needs a round for each link. Past this much work, spreading has to do the rest.
    std::size_t effort = 12 * (free[old_side].size() + free[new_side].size()) + 200'000;
    for (std::size_t previous_classes = 0;; refine(free)) {
        const std::size_t size = free[old_side].size() + free[new_side].size();
        const std::size_t classes = for_each_class(free, color, pair_if_unique);
        // Twins in a list are paired by order, which must wait until their neighbours have had a say in their colours.
        if (previous_classes > 0) spread();
        free = pairs_.free_among(std::move(free));
        const bool is_stable = classes == previous_classes && free[old_side].size() + free[new_side].size() == size;
        if (is_stable || effort < size || free[old_side].empty() || free[new_side].empty()) break;
        effort -= size;
        previous_classes = classes;
    }
    spread();
    color_components(pairs_.free_among(std::move(free)));
}

void StructureMatcher::pair_twins(Group twins, Neighbours neighbours) {
    const auto try_pair = [&](Index a, Index b) {
        if (!pairs_.is_free(new_side, b)) return;
        const bool is_allowed =
            neighbours == Neighbours::any || pairs_.surroundings(old_side, a) == pairs_.surroundings(new_side, b);
        if (is_allowed && pairs_.add(a, b)) spread();
    };
    std::vector<Index> sorted = twins[new_side];
    std::ranges::sort(sorted);
    for (const Index a : twins[old_side]) {
        const Index same_id =
            pairs_.world(new_side).find(pairs_.world(old_side).space_of(a), pairs_.world(old_side)[a].id);
        if (std::ranges::binary_search(sorted, same_id)) try_pair(a, same_id);
    }
    constexpr std::size_t most_tries = 64;
    std::size_t first_free = 0;
    for (const Index a : twins[old_side]) {
        while (first_free < twins[new_side].size() && !pairs_.is_free(new_side, twins[new_side][first_free]))
            ++first_free;
        for (std::size_t j = first_free;
             j < std::min(twins[new_side].size(), first_free + most_tries) && pairs_.is_free(old_side, a); ++j)
            try_pair(a, twins[new_side][j]);
    }
}

void StructureMatcher::settle(const Group& group, const Key& key, Neighbours neighbours) {
    for_each_class(pairs_.free_among(group), key, [&](Group twins) { pair_twins(std::move(twins), neighbours); });
}

void StructureMatcher::settle_all(const Key& key, Neighbours neighbours) {
    constexpr int most_rounds = 4;
    // Twins beside a pair come first, and pairing them may add more to the list.
    for (std::size_t settled = 0; settled < ties_.size();) settle(Group(ties_[settled++]), key, neighbours);
    std::size_t left = 0;
    for (int round = 0; round < most_rounds; ++round) {
        const Group free = pairs_.free_members();
        if (std::exchange(left, free[old_side].size()) == free[old_side].size()) break;
        settle(free, key, neighbours);
    }
}

void StructureMatcher::break_ties(Neighbours neighbours) {
    const Key finely = [this](std::size_t side, Index member) {
        return combine(colors_[side][member], pairs_.surroundings(side, member));
    };
    const Key coarsely = [this](std::size_t side, Index member) {
        return combine(pairs_.world(side)[member].content, pairs_.surroundings(side, member));
    };
    const Key content = [this](std::size_t side, Index member) { return pairs_.world(side)[member].content; };
    if (neighbours == Neighbours::same) return settle_all(finely, Neighbours::same);
    settle_all(coarsely, Neighbours::same);
    settle_all(content, Neighbours::any);
}

}  // namespace reflectdiff
