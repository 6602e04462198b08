#include "ecs/access/conflict_detector.hpp"

namespace reflectdiff::access {

ConflictDetector ConflictDetector::assuming(Filter invariant) const {
    ConflictDetector result = *this;
    result.assumed_ = std::move(invariant);
    return result;
}

Filter ConflictDetector::legal(Filter filter) const {
    if (assumed_) filter &= *assumed_;
    return invariants_->constrain(std::move(filter));
}

bool ConflictDetector::can_match(const Filter& filter) const {
    return is_satisfiable(legal(filter));
}

ComponentSet ConflictDetector::overlap(const Claim& first, const Claim& second) const {
    const bool query_and_resource =
        (first.is_query() && second.is_resource()) || (first.is_resource() && second.is_query());
    if (query_and_resource && !resources_are_components(rules_)) return {};
    if (!clashes(first.access, second.access) || !can_be_built_together(first.compiled_if, second.compiled_if))
        return {};
    return clash(first.access, second.access);
}

std::vector<ComponentId> ConflictDetector::representatives(const Clash& clash) const {
    if (clash.components.is_finite()) return {clash.components.listed().begin(), clash.components.listed().end()};
    // A component that neither claim names, nor any invariant in their reach, fares no better than an unnamed one.
    Filter::Choice parts{clash.first->filter, clash.second->filter};
    for (const Claim* claim : {clash.first, clash.second}) {
        for (const Touch& touch : claim->touches) {
            if (touch.access.reads().is_finite()) parts.push_back({.with = touch.access.reads()});
            for (const auto& guard : touch.guards) parts.push_back(*guard);
        }
    }
    const ComponentSet named = legal(Filter::any_of(std::move(parts))).named() & clash.components;
    std::vector<ComponentId> result{unnamed_component};
    result.insert(result.end(), named.listed().begin(), named.listed().end());
    return result;
}

ComponentSet ConflictDetector::real_part(const Clash& clash) const {
    if (clash.components.empty() || (!clash.first->is_query() && !clash.second->is_query())) return clash.components;
    std::vector<ComponentId> real;
    for (const ComponentId component : representatives(clash)) {
        if (!can_match(contested(*clash.first, *clash.second, component))) continue;
        if (component == unnamed_component) return clash.components;
        real.push_back(component);
    }
    return ComponentSet(std::move(real));
}

ComponentSet ConflictDetector::between_systems(const Claim& first, const Claim& second) const {
    const Clash clash{&first, &second, overlap(first, second)};
    if (clash.components.empty()) return {};
    if (rules_ == Rules::exact) return real_part(clash);
    if (filters_separate_systems(rules_) && clauses_exclude(first.filter, second.filter)) return {};
    if (invariants_->all().empty() && !assumed_) return clash.components;

    // The engine's false alarms stay, as they would with no invariants: only what the invariants rule out goes.
    ComponentSet real = real_part(clash);
    if (real == clash.components) return real;
    const Invariants none;
    const ComponentSet possible = ConflictDetector(rules_, none).real_part(clash);
    if (clash.components.is_finite()) return clash.components - (possible - real);
    return real.empty() && !possible.empty() ? real : clash.components;
}

std::vector<Clash> ConflictDetector::between_systems(std::span<const Claim> first,
                                                     std::span<const Claim> second) const {
    std::vector<Clash> result;
    for (const Claim& ours : first) {
        for (const Claim& theirs : second) {
            ComponentSet components = between_systems(ours, theirs);
            if (!components.empty()) result.push_back({&ours, &theirs, std::move(components)});
        }
    }
    return result;
}

ComponentSet ConflictDetector::within_system(const Claim& earlier, const Claim& later) const {
    if (earlier.is_sibling_of(later)) return {};
    ComponentSet components = within_query(earlier, later);
    const bool heeds_filters = later.kind != Claim::Kind::non_send && later.kind != Claim::Kind::deferred_world;
    if (!components.empty() && heeds_filters && clauses_exclude(earlier.filter, later.filter)) return {};
    return components;
}

ComponentSet ConflictDetector::within_query(const Claim& earlier, const Claim& later) const {
    const Clash clash{&earlier, &later, overlap(earlier, later)};
    return rules_ == Rules::exact ? real_part(clash) : clash.components;
}

std::optional<Witness> ConflictDetector::witness(const Clash& clash) const {
    const std::size_t size_lower_bound = (clash.first->filter.with | clash.second->filter.with).listed().size();
    std::optional<Witness> best;
    bool is_proven = true;
    for (const ComponentId component : representatives(clash)) {
        std::optional<Witness> found = smallest_match(legal(contested(*clash.first, *clash.second, component)));
        if (!found) continue;
        is_proven = is_proven && found->is_smallest;
        if (!best || found->components.listed().size() < best->components.listed().size()) best = std::move(found);
        if (best->components.listed().size() == size_lower_bound) break;
    }
    if (best) best->is_smallest = is_proven;
    return best;
}

}  // namespace reflectdiff::access
