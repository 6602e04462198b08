#include "ecs/access/world.hpp"

#include <algorithm>

namespace reflectdiff::access {
namespace {

bool is_real_on(const Clash& conflict, const Archetype& entity) {
    if (!conflict.components.meets(entity)) return false;
    return clash(conflict.first->access_to(entity), conflict.second->access_to(entity)).meets(conflict.components);
}

bool is_real_on_a_resource(const Clash& conflict) {
    if (!conflict.first->is_query() && !conflict.second->is_query()) return true;
    const Claim& other = conflict.first->is_query() ? *conflict.second : *conflict.first;
    return other.is_resource() && is_real_on(conflict, other.filter.with);
}

template <class Test>
Evidence count_entities(const World& world, const Test& is_involved) {
    Evidence evidence;
    for (const Population& population : world.populations) {
        if (!is_involved(population.components)) continue;
        evidence.is_factual = true;
        evidence.entities += population.count;
        const bool is_better = !evidence.example || (evidence.example->name.empty() && !population.first.name.empty());
        if (is_better) evidence.example = &population.first;
    }
    return evidence;
}

}  // namespace

Evidence World::evidence_for(std::span<const Clash> clashes) const {
    Evidence evidence = count_entities(*this, [&](const Archetype& entity) {
        return std::ranges::any_of(clashes, [&](const Clash& conflict) { return is_real_on(conflict, entity); });
    });
    evidence.is_factual = evidence.is_factual || std::ranges::any_of(clashes, is_real_on_a_resource);
    return evidence;
}

Evidence World::evidence_for(const ComponentSet& components) const {
    if (!components.is_finite()) return {.is_factual = true};
    Evidence evidence = count_entities(*this, [&](const Archetype& entity) { return entity.meets(components); });
    evidence.is_factual = evidence.is_factual || resources.meets(components);
    return evidence;
}

Evidence World::evidence_for(const Invariant& invariant) const {
    return count_entities(*this, [&](const Archetype& entity) { return !invariant.holds_for(entity); });
}

}  // namespace reflectdiff::access
