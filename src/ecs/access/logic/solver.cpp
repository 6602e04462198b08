#include "ecs/access/logic/solver.hpp"

#include <algorithm>

#include "ecs/access/logic/search.hpp"

namespace reflectdiff::access {
namespace {

/// Whether `way` asks for something that is forbidden, or forbids something that is present.
bool is_barred(const Filter& way, const Archetype& present, const ComponentSet& forbidden) {
    return way.with.meets(forbidden) || way.without.meets(present);
}

/// Whether the filter's own `with` and `without` bar each other, or every alternative of a choice.
bool is_plainly_unsatisfiable(const Filter& filter) {
    const auto barred = [&](const Filter& way) { return is_barred(way, filter.with, filter.without); };
    return barred(filter) || std::ranges::any_of(filter.choices, [&](const Filter::Choice& choice) {
               return std::ranges::all_of(choice, barred);
           });
}

bool is_met(const Filter::Choice& choice, const Archetype& entity) {
    return std::ranges::any_of(choice, [&](const Filter& way) { return way.matches(entity); });
}

/// No match is smaller than this: each choice that `with` leaves unmet takes one more component, unless it can share
/// one with a choice that is counted already.
std::size_t size_lower_bound(const Filter& filter) {
    std::size_t count = filter.with.listed().size();
    ComponentSet counted;
    for (const Filter::Choice& choice : filter.choices) {
        if (is_met(choice, filter.with)) continue;
        ComponentSet wanted;
        for (const Filter& way : choice) wanted |= way.wanted();
        if (wanted.meets(counted)) continue;
        counted |= wanted;
        ++count;
    }
    return count;
}

/// Adds to `entity` what `filter` requires, and for each unmet choice the first alternative that is not plainly barred.
void guess_match(const Filter& filter, const ComponentSet& forbidden, Archetype& entity) {
    entity |= filter.with;
    for (const Filter::Choice& choice : filter.choices) {
        if (is_met(choice, entity)) continue;
        const auto open =
            std::ranges::find_if(choice, [&](const Filter& way) { return !is_barred(way, entity, forbidden); });
        if (open != choice.end()) guess_match(*open, forbidden, entity);
    }
}

std::optional<Archetype> easy_match(const Filter& filter) {
    Archetype entity;
    guess_match(filter, filter.without, entity);
    return filter.matches(entity) ? std::optional(entity) : std::nullopt;
}

/// `filter` over two copies of each component: it asks for copy `side`, and forbids the other copy.
Filter split_components(const Filter& filter, std::uint32_t side) {
    const auto copies = [](const ComponentSet& components, std::uint32_t copy) {
        std::vector<ComponentId> result;
        for (const ComponentId component : components.listed()) {
            result.push_back(ComponentId{2 * static_cast<std::uint32_t>(component) + copy});
        }
        return ComponentSet(std::move(result));
    };
    Filter result{.with = copies(filter.with, side), .without = copies(filter.without, 1 - side)};
    for (const Filter::Choice& choice : filter.choices) {
        Filter::Choice& copy = result.choices.emplace_back();
        for (const Filter& alternative : choice) copy.push_back(split_components(alternative, side));
    }
    return result;
}

}  // namespace

bool is_satisfiable(const Filter& filter) {
    if (is_plainly_unsatisfiable(filter)) return false;
    return easy_match(filter) || search_for_any_match(filter);
}

std::optional<Witness> smallest_match(const Filter& filter) {
    if (is_plainly_unsatisfiable(filter)) return std::nullopt;
    if (filter.matches(filter.with)) return Witness{filter.with};
    const std::optional<Archetype> easy = easy_match(filter);
    if (easy && easy->listed().size() == size_lower_bound(filter)) return Witness{*easy};
    return search_for_smallest_match(filter);
}

// With the components split, one filter's demands can contradict only the other's prohibitions. A match is then exactly
// a pair of clauses that do not exclude each other.
bool clauses_exclude(const Filter& first, const Filter& second) {
    if (first.with.meets(second.without) || second.with.meets(first.without)) return true;
    if (first.choices.empty() && second.choices.empty()) return false;
    return !is_satisfiable(split_components(first, 0) & split_components(second, 1));
}

}  // namespace reflectdiff::access
