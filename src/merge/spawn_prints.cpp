#include "merge/spawn_prints.hpp"

#include "diff/entities/world.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {

Hash SpawnPrints::within(unsigned steps, Side side, const Roster& roster, const Roster::Member& member) {
    if (const auto known = known_.find({&member, steps}); known != known_.end()) return known->second;
    Hash print = World::masked_hash(roster.container_of(member), member.index);
    if (steps > 0) {
        for_each_reference(roster.value_of(member), {}, [&](const Reference& reference) {
            print += combine(hash_bytes(to_string(reference.lazy_path.path())),
                             of_target(steps - 1, side, reference.space, reference.id()));
        });
    }
    return known_[{&member, steps}] = print;
}

Hash SpawnPrints::of_target(unsigned steps, Side side, const std::string& space, const std::string& id) {
    const Roster& roster = versions_[side].roster(space);
    const Roster::Member* target = roster.find(id);
    if (!target) return hash_bytes(id);
    const IdTable& ancestors = lineages_.at(space)[side].ancestors;
    const auto ancestor = ancestors.find(id);
    return ancestor != ancestors.end() ? hash_bytes(ancestor->second) : within(steps, side, roster, *target);
}

}  // namespace reflectdiff
