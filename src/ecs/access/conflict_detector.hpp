#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ecs/access/claim.hpp"
#include "ecs/access/logic/invariants.hpp"
#include "ecs/access/logic/solver.hpp"
#include "ecs/access/rules.hpp"

namespace reflectdiff::access {

/// Two claims that conflict, and over what. An infinite set is reported as "everything".
struct Clash {
    const Claim* first = nullptr;
    const Claim* second = nullptr;
    ComponentSet components;
};

/// Decides whether claims conflict under one set of rules. Two claims conflict if one writes a component that the other
/// reads or writes, and one entity could match both of their filters:
///
///     Query<&mut Pos, With<Player>>  and  Query<&Pos, With<Enemy>>       conflict over Pos
///     Query<&mut Pos, With<Player>>  and  Query<&Pos, Without<Player>>   do not
///
/// The invariant `disjoint: [Player, Enemy]` clears the first pair too, since no legal entity then matches both.
/// A detector is cheap to copy; the invariants must outlive it.
class ConflictDetector {
public:
    ConflictDetector(Rules rules, const Invariants& invariants) : rules_(rules), invariants_(&invariants) {}

    /// This detector with one more invariant, which may forbid components but not demand them.
    [[nodiscard]] ConflictDetector assuming(Filter invariant) const;

    /// What two systems conflict over, leaving out what the invariants rule out.
    [[nodiscard]] ComponentSet between_systems(const Claim& first, const Claim& second) const;
    [[nodiscard]] std::vector<Clash> between_systems(std::span<const Claim> first, std::span<const Claim> second) const;

    /// What two parameters of one system conflict over. An engine knows no invariants, so only `exact` uses them.
    [[nodiscard]] ComponentSet within_system(const Claim& earlier, const Claim& later) const;
    /// The same for two terms of one query's data, each given as a claim with the query's filter.
    [[nodiscard]] ComponentSet within_query(const Claim& earlier, const Claim& later) const;

    /// A smallest legal entity on which the clash is real. One of its claims must be a query.
    [[nodiscard]] std::optional<Witness> witness(const Clash& clash) const;
    [[nodiscard]] bool can_match(const Filter& filter) const;

private:
    [[nodiscard]] Filter legal(Filter filter) const;
    /// The clash of the two accesses, whatever the filters.
    [[nodiscard]] ComponentSet overlap(const Claim& first, const Claim& second) const;
    /// The members of `clash.components` that need a look, with `unnamed_component` first and standing for the rest.
    [[nodiscard]] std::vector<ComponentId> representatives(const Clash& clash) const;
    /// The part of the clash that is real on some legal entity.
    [[nodiscard]] ComponentSet real_part(const Clash& clash) const;

    Rules rules_;
    const Invariants* invariants_;
    std::optional<Filter> assumed_;
};

}  // namespace reflectdiff::access
