#include "diff/entities/matching.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "diff/entities/similarity.hpp"
#include "diff/entities/structure.hpp"

namespace reflectdiff {
namespace {

SpaceMatch& space_named(EntityMatch& match, const std::string& space) {
    const auto found = std::ranges::find(match.spaces, space, &SpaceMatch::space);
    return found != match.spaces.end() ? *found : match.spaces.emplace_back(SpaceMatch{space});
}

}  // namespace

/// Each new pair is evidence for its neighbours.
void pair_all(Pairs& pairs) {
    using Neighbours = StructureMatcher::Neighbours;
    using Certainty = SimilarityMatcher::Certainty;
    constexpr int most_rounds = 4;
    StructureMatcher structure(pairs);
    SimilarityMatcher similarity(pairs);
    structure.pair_unique();
    structure.break_ties(Neighbours::same);
    for (int round = 0; round < most_rounds && similarity.pair_similar(Certainty::sure) > 0; ++round) {
        structure.pair_unique();
        structure.break_ties(Neighbours::same);
    }
    structure.break_ties(Neighbours::any);
    for (int round = 0; round < most_rounds && similarity.pair_similar(Certainty::likely) > 0; ++round)
        structure.spread();
}

EntityMatch match_entities(const Value& before, const Value& after) {
    std::optional<World> old_world;
    std::optional<World> new_world;
    // One document may be compared with itself, and unfolding is for one thread at a time.
    const std::size_t bytes = &before.node() == &after.node() ? 0 : before.node().source().size();
    run_both(bytes, [&] { old_world.emplace(before); }, [&] { new_world.emplace(after); });
    Pairs pairs(*old_world, *new_world);
    pair_all(pairs);

    EntityMatch match;
    for (Index member = 1; member < new_world->size(); ++member) {
        SpaceMatch& space = space_named(match, new_world->space_of(member));
        const std::string& id = (*new_world)[member].id;
        if (pairs.is_free(new_side, member)) {
            space.spawned.push_back(id);
            match.has_reused_ids |= old_world->find(space.space, id) != no_index;
        } else {
            space.pairs.emplace_back((*old_world)[pairs.partner(new_side, member)].id, id);
            match.renumbered += space.pairs.back().first != id ? 1 : 0;
        }
    }
    for (const auto& [space, sites] : old_world->sites())
        space_named(match, space).sites.assign(sites.begin(), sites.end());
    return match;
}

}  // namespace reflectdiff
