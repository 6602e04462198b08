#include "ecs/access/logic/invariants.hpp"

#include <algorithm>
#include <unordered_set>

#include "ecs/access/logic/solver.hpp"

namespace reflectdiff::access {
namespace {

ComponentSet set_of(std::span<const ComponentId> components) {
    return ComponentSet(std::vector(components.begin(), components.end()));
}

/// One half is absent and the other has at most one, which takes n log n terms where pairs would take n^2.
Filter at_most_one(std::span<const ComponentId> components) {
    if (components.size() < 2) return {};
    const auto low = components.first(components.size() / 2);
    const auto high = components.subspan(low.size());
    return Filter::any_of(
        {Filter{.without = set_of(low)} & at_most_one(high), Filter{.without = set_of(high)} & at_most_one(low)});
}

/// Some member of `components` is present, or absent: `side` is &Filter::with or &Filter::without.
Filter some_member(const ComponentSet& components, ComponentSet Filter::* side) {
    Filter::Choice alternatives;
    for (const ComponentId component : components.listed()) alternatives.emplace_back().*side = {component};
    return Filter::any_of(std::move(alternatives));
}

Filter demand_of(const Invariant& invariant, const ComponentSet& possible) {
    switch (invariant.demand) {
        case Invariant::Demand::all_of: return {.with = invariant.object};
        case Invariant::Demand::any_of: return some_member(invariant.object, &Filter::with);
        case Invariant::Demand::none_of: return {.without = invariant.object};
        case Invariant::Demand::at_most_one_of: return at_most_one((invariant.object & possible).listed());
        case Invariant::Demand::only: return {.without = invariant.object.complement()};
    }
    return {};
}

Filter impose(Filter filter, std::span<const Invariant* const> invariants, const ComponentSet& possible) {
    for (const Invariant* invariant : invariants) {
        if (invariant->applies_to(filter.with)) {
            filter &= demand_of(*invariant, possible);
            continue;
        }
        const Filter exempt = invariant->premise == Invariant::Premise::any
                                  ? Filter{.without = invariant->subject}
                                  : some_member(invariant->subject, &Filter::without);
        filter &= Filter::any_of({exempt, demand_of(*invariant, possible)});
    }
    return filter;
}

}  // namespace

bool Invariant::applies_to(const Archetype& entity) const {
    return premise == Premise::any ? entity.meets(subject) : std::ranges::includes(entity.listed(), subject.listed());
}

bool Invariant::holds_for(const Archetype& entity) const {
    return !applies_to(entity) || demand_of(*this, entity).matches(entity);
}

void Invariants::add(Invariant invariant) {
    for (const ComponentId component : invariant.subject.listed()) by_subject_[component].push_back(all_.size());
    all_.push_back(std::move(invariant));
}

std::vector<const Invariant*> Invariants::triggered_by(ComponentSet& possible) const {
    std::vector<const Invariant*> found;
    std::unordered_set<std::size_t> seen;
    std::vector<ComponentId> queue(possible.listed().begin(), possible.listed().end());
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto about = by_subject_.find(queue[next]);
        if (about == by_subject_.end()) continue;
        for (const std::size_t index : about->second) {
            if (!seen.insert(index).second) continue;
            const Invariant& invariant = *found.emplace_back(&all_[index]);
            if (invariant.demand != Invariant::Demand::all_of && invariant.demand != Invariant::Demand::any_of)
                continue;
            const ComponentSet added = invariant.object - possible;
            queue.insert(queue.end(), added.listed().begin(), added.listed().end());
            possible |= added;
        }
    }
    return found;
}

Filter Invariants::constrain(Filter filter) const {
    if (all_.empty()) return filter;
    ComponentSet possible = filter.wanted();
    const std::vector<const Invariant*> relevant = triggered_by(possible);
    return impose(std::move(filter), relevant, possible);
}

std::vector<const Invariant*> Invariants::invariants_forbidding(const Filter& filter) const {
    ComponentSet possible = filter.wanted();
    std::vector<const Invariant*> needed = triggered_by(possible);
    for (std::size_t index = needed.size(); index-- > 0;) {
        std::vector<const Invariant*> rest = needed;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
        if (!is_satisfiable(impose(filter, rest, possible))) needed = std::move(rest);
    }
    std::ranges::sort(needed);
    return needed;
}

}  // namespace reflectdiff::access
