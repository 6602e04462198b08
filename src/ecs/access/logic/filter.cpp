#include "ecs/access/logic/filter.hpp"

#include <algorithm>
#include <iterator>

namespace reflectdiff::access {
namespace {

void gather_components(const Filter& filter, bool forbidden_too, std::vector<ComponentId>& out) {
    out.insert(out.end(), filter.with.listed().begin(), filter.with.listed().end());
    if (forbidden_too) out.insert(out.end(), filter.without.listed().begin(), filter.without.listed().end());
    for (const Filter::Choice& choice : filter.choices) {
        for (const Filter& alternative : choice) gather_components(alternative, forbidden_too, out);
    }
}

}  // namespace

// An empty choice swallows all that is joined to it, so whatever a filter names stands in one of the engine's clauses.
Filter Filter::any_of(Choice alternatives) {
    std::erase_if(alternatives, [](const Filter& alternative) { return alternative.has_empty_choice(); });
    if (alternatives.size() == 1) return std::move(alternatives.front());
    Filter result;
    result.choices.push_back(std::move(alternatives));
    return result;
}

Filter& Filter::operator&=(Filter other) {
    if (has_empty_choice()) return *this;
    if (other.has_empty_choice()) return *this = std::move(other);
    with |= other.with;
    without |= other.without;
    std::ranges::move(other.choices, std::back_inserter(choices));
    return *this;
}

bool Filter::matches(const Archetype& entity) const {
    if (!std::ranges::includes(entity.listed(), with.listed()) || without.meets(entity)) return false;
    return std::ranges::all_of(choices, [&](const Choice& choice) {
        return std::ranges::any_of(choice, [&](const Filter& alternative) { return alternative.matches(entity); });
    });
}

ComponentSet Filter::wanted() const {
    std::vector<ComponentId> components;
    gather_components(*this, false, components);
    return ComponentSet(std::move(components));
}

ComponentSet Filter::named() const {
    std::vector<ComponentId> components;
    gather_components(*this, true, components);
    return ComponentSet(std::move(components));
}

}  // namespace reflectdiff::access
