#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "ecs/access/logic/filter.hpp"
#include "ecs/access/site.hpp"

namespace reflectdiff::access {

/// "An entity with any (or all) of `subject` has all of, any of, ... `object`."
struct Invariant {
    enum class Premise { any, all };
    enum class Demand { all_of, any_of, none_of, at_most_one_of, only };

    Premise premise = Premise::any;
    ComponentSet subject{};  ///< Never empty, so the entity with no components is always legal.
    Demand demand = Demand::all_of;
    ComponentSet object{};
    DeclarationSite site{};

    [[nodiscard]] bool applies_to(const Archetype& entity) const;
    [[nodiscard]] bool holds_for(const Archetype& entity) const;
};

inline constexpr std::array<std::string_view, 5> demand_names{"all_of", "any_of", "none_of", "at_most_one_of", "only"};

/// The rules on which components may occur together.
class Invariants {
public:
    void add(Invariant invariant);
    [[nodiscard]] std::span<const Invariant> all() const { return all_; }

    /// A filter whose smallest matches are the smallest legal matches of `filter`, and that has none if there are none.
    /// It takes in only the invariants that the wanted components can set off, directly or through one another.
    [[nodiscard]] Filter constrain(Filter filter) const;

    /// For a filter with no legal match: invariants that together forbid one, none of them needless.
    [[nodiscard]] std::vector<const Invariant*> invariants_forbidding(const Filter& filter) const;

private:
    /// The invariants that `possible` can set off. Adds the components that they may demand to it.
    [[nodiscard]] std::vector<const Invariant*> triggered_by(ComponentSet& possible) const;

    std::vector<Invariant> all_;
    std::unordered_map<ComponentId, std::vector<std::size_t>> by_subject_;
};

}  // namespace reflectdiff::access
