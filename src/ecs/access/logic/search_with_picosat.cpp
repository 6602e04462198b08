#include <algorithm>
#include <memory>

#include <fmt/format.h>
extern "C" {
#include <picosat/picosat.h>
}

#include "base/text.hpp"
#include "ecs/access/logic/search.hpp"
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

}  // namespace

bool search_for_any_match(const Filter& filter) {
    return SatProblem(filter).solve();
}

std::optional<Witness> search_for_smallest_match(const Filter& filter) {
    SatProblem problem(filter);
    if (!problem.solve()) return std::nullopt;
    return problem.minimise();
}

}  // namespace reflectdiff::access
