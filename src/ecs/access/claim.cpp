#include "ecs/access/claim.hpp"

#include <algorithm>

#include "ecs/access/logic/solver.hpp"

namespace reflectdiff::access {
namespace {

/// The condition, beyond the claim's filter, under which `component` is in the `mode` set of one of its touches.
Filter when_touched(const Claim& claim, const ComponentSet& (Access::*mode)() const, ComponentId component) {
    Filter::Choice ways;
    for (const Touch& touch : claim.touches) {
        if (!(touch.access.*mode)().contains(component)) continue;
        if (touch.guards.empty()) return {};
        Filter& way = ways.emplace_back();
        for (const auto& guard : touch.guards) way &= *guard;
    }
    return Filter::any_of(std::move(ways));
}

}  // namespace

bool can_be_built_together(const BuildCondition& first, const BuildCondition& second) {
    return !first || !second || is_satisfiable(*first & *second);
}

void Claim::add(Touch touch) {
    access |= touch.access;
    touches.push_back(std::move(touch));
}

bool Claim::is_sibling_of(const Claim& other) const {
    if (stage != other.stage) return true;
    for (std::size_t depth = 0; depth < std::min(param_set_members.size(), other.param_set_members.size()); ++depth) {
        if (param_set_members[depth].set != other.param_set_members[depth].set) return false;
        if (param_set_members[depth].member != other.param_set_members[depth].member) return true;
    }
    return false;
}

Access Claim::access_to(const Archetype& entity) const {
    Access result;
    if (!filter.matches(entity)) return result;
    for (const Touch& touch : touches) {
        if (!std::ranges::all_of(touch.guards, [&](const auto& guard) { return guard->matches(entity); })) continue;
        result.read(touch.access.reads() & entity).write(touch.access.writes() & entity);
    }
    return result;
}

Access total_access(std::span<const Claim> claims) {
    Access total;
    for (const Claim& claim : claims) total |= claim.access;
    return total;
}

Filter contested(const Claim& first, const Claim& second, ComponentId component) {
    Filter::Choice ways;
    for (const auto& [writer, reader] : {std::pair(&first, &second), std::pair(&second, &first)}) {
        if (!writer->access.writes().contains(component)) continue;
        ways.push_back(when_touched(*writer, &Access::writes, component) &
                       when_touched(*reader, &Access::reads, component));
    }
    return Filter{.with = {component}} & first.filter & second.filter & Filter::any_of(std::move(ways));
}

}  // namespace reflectdiff::access
