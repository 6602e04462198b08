// Colour refinement, as in the Weisfeiler-Leman test: an entity's colour starts as its content, and each round mixes in
// the colours of its neighbours. Edits make colours drift apart, so whatever is unique is paired after every round, and
// a pair then keeps one colour for good, which stops the drift there.
#include "diff/entities/structure.hpp"

#include <algorithm>
#include <tuple>

namespace reflectdiff {

StructureMatcher::StructureMatcher(Pairs& pairs) : pairs_(pairs) {
    for (const std::size_t side : both_sides) colors_[side].resize(pairs.world(side).size());
}

std::size_t StructureMatcher::for_each_class(const Group& group, const Key& key,
                                             const std::function<void(Group)>& visit) {
    std::vector<Hash> keys;
    keys.reserve(group[0].size() + group[1].size());
    for (const std::size_t side : both_sides) {
        for (const Index member : group[side]) keys.push_back(key(side, member));
    }
    const HashIndex index(std::move(keys));
    const auto old_count = static_cast<Index>(group[0].size());
    std::size_t classes = 0;
    for (Index first = 0; first < index.hashes().size(); ++first) {
        if (index.nth(first) > 0) continue;
        ++classes;
        if (first >= old_count || index.next(first) == no_index) continue;
        Group members;
        for (Index at = first; at != no_index; at = index.next(at)) {
            at < old_count ? members[0].push_back(group[0][at]) : members[1].push_back(group[1][at - old_count]);
        }
        if (!members[1].empty()) visit(std::move(members));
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
        const Index member = side == 0 ? old_member : pairs_.partner(0, old_member);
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
        if (twins[0].empty() || twins[1].empty()) continue;
        // A list of references has an order, and if it kept its length that tells its twins apart.
        const bool has_order = head.is_outgoing && pairs_.world(0).outgoing(old_member).size() ==
                                                       pairs_.world(1).outgoing(pairs_.partner(0, old_member)).size();
        const auto same_color = [&](Index a, Index b) { return colors_[0][a] == colors_[1][b]; };
        if (twins[0].size() == twins[1].size() &&
            (twins[0].size() == 1 || (has_order && std::ranges::equal(twins[0], twins[1], same_color)))) {
            for (std::size_t i = 0; i < twins[0].size(); ++i) pairs_.add(twins[0][i], twins[1][i]);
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
        if (twins[0].size() == 1 && twins[1].size() == 1) pairs_.add(twins[0][0], twins[1][0]);
    };
    // A long chain of twins needs a round for each link. Past this much work, spreading has to do the rest.
    std::size_t effort = 12 * (free[0].size() + free[1].size()) + 200'000;
    for (std::size_t previous_classes = 0;; refine(free)) {
        const std::size_t size = free[0].size() + free[1].size();
        const std::size_t classes = for_each_class(free, color, pair_if_unique);
        // Twins in a list are paired by order, which must wait until their neighbours have had a say in their colours.
        if (previous_classes > 0) spread();
        free = pairs_.free_among(std::move(free));
        const bool is_stable = classes == previous_classes && free[0].size() + free[1].size() == size;
        if (is_stable || effort < size || free[0].empty() || free[1].empty()) break;
        effort -= size;
        previous_classes = classes;
    }
    spread();
    color_components(pairs_.free_among(std::move(free)));
}

void StructureMatcher::pair_twins(Group twins, bool loosely) {
    const auto try_pair = [&](Index a, Index b) {
        if (!pairs_.is_free(1, b) || (!loosely && pairs_.surroundings(0, a) != pairs_.surroundings(1, b)) ||
            !pairs_.add(a, b))
            return false;
        spread();
        return true;
    };
    std::vector<Index> sorted = twins[1];
    std::ranges::sort(sorted);
    for (const Index a : twins[0]) {
        const Index same_id = pairs_.world(1).find(pairs_.world(0).space_of(a), pairs_.world(0)[a].id);
        if (std::ranges::binary_search(sorted, same_id)) try_pair(a, same_id);
    }
    constexpr std::size_t most_tries = 64;
    std::size_t first_free = 0;
    for (const Index a : twins[0]) {
        while (first_free < twins[1].size() && !pairs_.is_free(1, twins[1][first_free])) ++first_free;
        for (std::size_t j = first_free; j < std::min(twins[1].size(), first_free + most_tries) && pairs_.is_free(0, a);
             ++j)
            try_pair(a, twins[1][j]);
    }
}

void StructureMatcher::settle(const Group& group, const Key& key, bool loosely) {
    for_each_class(pairs_.free_among(group), key, [&](Group twins) { pair_twins(std::move(twins), loosely); });
}

void StructureMatcher::break_ties(bool loosely) {
    const Key finely = [this](std::size_t side, Index member) {
        return combine(colors_[side][member], pairs_.surroundings(side, member));
    };
    const Key coarsely = [this](std::size_t side, Index member) {
        return combine(pairs_.world(side)[member].content, pairs_.surroundings(side, member));
    };
    const Key content = [this](std::size_t side, Index member) { return pairs_.world(side)[member].content; };
    for (const Key* key : loosely ? std::vector{&coarsely, &content} : std::vector{&finely}) {
        // Twins beside a pair come first, and pairing them may add more to the list.
        for (std::size_t settled = 0; settled < ties_.size();) settle(Group(ties_[settled++]), *key, key == &content);
        for (std::size_t before = 0, round = 0; round < 4 && before != pairs_.free_members()[0].size(); ++round) {
            before = pairs_.free_members()[0].size();
            settle(pairs_.free_members(), *key, key == &content);
        }
    }
}

}  // namespace reflectdiff
