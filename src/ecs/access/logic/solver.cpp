#include "ecs/access/logic/solver.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>
extern "C" {
#include <picosat/picosat.h>
}

#include "base/text.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::access {
namespace {

constexpr unsigned long long propagation_limit = 20'000'000;

/// One filter as clauses. Each wanted component has a variable; the others are absent, which never hurts a match.
class SatProblem {
public:
    explicit SatProblem(const Filter& filter) : wanted_(filter.wanted()) {
        picosat_set_global_default_phase(sat_.get(), 0);
        picosat_set_propagation_limit(sat_.get(), propagation_limit);
        picosat_adjust(sat_.get(), static_cast<int>(wanted_.listed().size()));
        add({encode(filter)});
    }

    bool solve() {
        const int result = picosat_sat(sat_.get(), -1);
        if (result != PICOSAT_UNKNOWN) return result == PICOSAT_SATISFIABLE;
        throw Error(fmt::format("the search limit is reached: a filter is undecided after {} propagations",
                                with_commas(propagation_limit)),
                    "simplify the largest Or filters or invariants");
    }

    /// Call after `solve` succeeds. This is MaxRes: wish every component absent, and whenever some wishes cannot all
    /// hold, replace them by "at most one of these fails". Each round proves that one more component is needed, so
    /// thirty independent choices take thirty easy rounds.
    Witness minimise() {
        const Archetype first_found = model();
        std::vector<int> wishes;
        for (const ComponentId component : wanted_.listed()) wishes.push_back(-variable(component));
        for (std::size_t needed = 0; needed < first_found.listed().size(); ++needed) {
            for (const int wish : wishes) picosat_assume(sat_.get(), wish);
            const int result = picosat_sat(sat_.get(), -1);
            if (result == PICOSAT_SATISFIABLE) return {model()};
            if (result == PICOSAT_UNKNOWN) return {first_found, false};
            relax(wishes);
        }
        return {first_found};
    }

private:
    int fresh() { return picosat_inc_max_var(sat_.get()); }

    int variable(ComponentId component) const {
        return static_cast<int>(std::ranges::lower_bound(wanted_.listed(), component) - wanted_.listed().begin()) + 1;
    }

    void add(const std::vector<int>& clause) {
        for (const int literal : clause) picosat_add(sat_.get(), literal);
        picosat_add(sat_.get(), 0);
    }

    /// A literal that implies `filter`.
    int encode(const Filter& filter) {
        const int holds = fresh();
        for (const ComponentId component : filter.with.listed()) add({-holds, variable(component)});
        const ComponentSet forbidden = filter.without & wanted_;
        for (const ComponentId component : forbidden.listed()) add({-holds, -variable(component)});
        for (const Filter::Choice& choice : filter.choices) {
            std::vector<int> clause{-holds};
            for (const Filter& alternative : choice) clause.push_back(encode(alternative));
            add(clause);
        }
        return holds;
    }

    void relax(std::vector<int>& wishes) {
        std::vector<int> core;
        for (const int* failed = picosat_failed_assumptions(sat_.get()); *failed != 0; ++failed)
            core.push_back(*failed);
        std::erase_if(wishes, [&](int wish) { return std::ranges::find(core, wish) != core.end(); });
        int all_before = core.at(0);
        for (const int wish : std::span(core).subspan(1)) {
            wishes.push_back(fresh());
            add({-wishes.back(), wish, all_before});
            const int all_so_far = fresh();
            add({-all_so_far, all_before});
            add({-all_so_far, wish});
            all_before = all_so_far;
        }
    }

    Archetype model() const {
        std::vector<ComponentId> present;
        for (const ComponentId component : wanted_.listed()) {
            if (picosat_deref(sat_.get(), variable(component)) > 0) present.push_back(component);
        }
        return Archetype(std::move(present));
    }

    ComponentSet wanted_;
    std::unique_ptr<PicoSAT, decltype(&picosat_reset)> sat_{picosat_init(), picosat_reset};
};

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
    return easy_match(filter) || SatProblem(filter).solve();
}

std::optional<Witness> smallest_match(const Filter& filter) {
    if (is_plainly_unsatisfiable(filter)) return std::nullopt;
    if (filter.matches(filter.with)) return Witness{filter.with};
    const std::optional<Archetype> easy = easy_match(filter);
    if (easy && easy->listed().size() == size_lower_bound(filter)) return Witness{*easy};
    SatProblem problem(filter);
    if (!problem.solve()) return std::nullopt;
    return problem.minimise();
}

// With the components split, one filter's demands can contradict only the other's prohibitions. A match is then exactly
// a pair of clauses that do not exclude each other.
bool clauses_exclude(const Filter& first, const Filter& second) {
    if (first.with.meets(second.without) || second.with.meets(first.without)) return true;
    if (first.choices.empty() && second.choices.empty()) return false;
    return !is_satisfiable(split_components(first, 0) & split_components(second, 1));
}

}  // namespace reflectdiff::access
