#include "ecs/access/fixes.hpp"

#include <algorithm>

namespace reflectdiff::access {
namespace {

using Side = const Claim* Clash::*;

/// The components that a query asks for, those that it only filters by first: they are the likeliest markers.
std::vector<ComponentId> markers_of(const Claim& query) {
    const ComponentSet wanted = query.filter.wanted();
    const ComponentSet fetched = query.access.reads().is_finite() ? query.access.reads() : ComponentSet();
    std::vector<ComponentId> markers;
    for (const ComponentSet& part : {wanted - fetched, wanted & fetched})
        markers.insert(markers.end(), part.listed().begin(), part.listed().end());
    return markers;
}

class FixFinder {
public:
    FixFinder(const Analysis& analysis, const Finding& finding)
        : analysis_(analysis), finding_(finding), detector_(analysis.detector()) {}

    std::vector<Fix> run() && {
        if (finding_.problem == Problem::aliased_terms) {
            edit_terms();
        } else if (!finding_.clashes.empty()) {
            add_filter(&Clash::second, &Clash::first);
            if (fixes_.empty()) add_filter(&Clash::first, &Clash::second);
            if (!is_ambiguity()) use_param_set();
            declare_disjoint();
        }
        if (is_ambiguity()) order_them();
        return std::move(fixes_);
    }

private:
    [[nodiscard]] bool is_ambiguity() const { return finding_.problem == Problem::ambiguity; }

    [[nodiscard]] bool is_gone(const ConflictDetector& detector, const Clash& edited) const {
        const ComponentSet left = is_ambiguity() ? detector.between_systems(*edited.first, *edited.second)
                                                 : detector.within_system(*edited.first, *edited.second);
        return !left.meets(edited.components);
    }

    [[nodiscard]] bool filter_works(Side side, const ComponentSet& excluded) const {
        return std::ranges::all_of(finding_.clashes, [&](Clash clash) {
            Claim query = *(clash.*side);
            query.filter &= {.without = excluded};
            clash.*side = &query;
            return query.is_query() && detector_.can_match(query.filter) && is_gone(detector_, clash);
        });
    }

    /// One component that does the job; failing that, a set with none to spare, as an `Or` on the other side needs.
    [[nodiscard]] ComponentSet components_to_exclude(Side side, Side other) const {
        ComponentSet all;
        ComponentSet needed;
        for (const Clash& clash : finding_.clashes) needed |= (clash.*side)->filter.with;
        for (const Clash& clash : finding_.clashes) {
            for (const ComponentId marker : markers_of(*(clash.*other))) {
                if (needed.contains(marker) || all.contains(marker)) continue;
                if (filter_works(side, {marker})) return {marker};
                all |= {marker};
            }
        }
        if (all.listed().size() < 2 || !filter_works(side, all)) return {};
        const ComponentSet tried = all;
        for (const ComponentId marker : tried.listed()) {
            if (filter_works(side, all - ComponentSet{marker})) all = all - ComponentSet{marker};
        }
        return all;
    }

    void add_filter(Side side, Side other) {
        Fix fix{.kind = Fix::Kind::without,
                .systems = {side == &Clash::first ? finding_.nodes.front() : finding_.nodes.back()},
                .components = components_to_exclude(side, other)};
        if (fix.components.empty()) return;
        for (const Clash& clash : finding_.clashes) {
            if (std::ranges::find(fix.claims, clash.*side) == fix.claims.end()) fix.claims.push_back(clash.*side);
        }
        fixes_.push_back(std::move(fix));
    }

    void use_param_set() {
        const Clash& clash = finding_.clashes.front();
        Claim first = *clash.first;
        Claim second = *clash.second;
        if (!first.is_whole_parameter || !second.is_whole_parameter) return;
        first.param_set_members = {{.member = 0}};
        second.param_set_members = {{.member = 1}};
        if (!is_gone(detector_, {&first, &second, clash.components})) return;
        fixes_.push_back({.kind = Fix::Kind::param_set, .claims = {clash.first, clash.second}});
    }

    void edit_terms() {
        const Clash& clash = finding_.clashes.front();
        for (const Claim* term : {clash.first, clash.second}) {
            const ComponentSet& reads = term->access.reads();
            if (reads.is_finite() || !clash.components.is_finite()) continue;
            fixes_.push_back(
                {.kind = Fix::Kind::except, .claims = {term}, .components = reads.complement() | clash.components});
        }
        const bool first_covers = (clash.second->access.writes() - clash.first->access.writes()).empty();
        if (fixes_.empty())
            fixes_.push_back({.kind = Fix::Kind::drop_term, .claims = {first_covers ? clash.second : clash.first}});
    }

    [[nodiscard]] bool invariant_works(const ComponentSet& pair) const {
        const Invariant disjoint{.subject = pair, .demand = Invariant::Demand::at_most_one_of, .object = pair};
        if (analysis_.options.world && analysis_.options.world->evidence_for(disjoint).is_factual) return false;
        const ConflictDetector detector =
            detector_.assuming(Filter::any_of({{.without = {pair.listed()[0]}}, {.without = {pair.listed()[1]}}}));
        return std::ranges::all_of(finding_.clashes, [&](const Clash& clash) {
            return detector.can_match(clash.first->filter) && detector.can_match(clash.second->filter) &&
                   is_gone(detector, clash);
        });
    }

    /// Only for markers: two components that the queries filter by and neither fetches.
    void declare_disjoint() {
        const Clash& clash = finding_.clashes.front();
        if (!clash.first->is_query() || !clash.second->is_query()) return;
        const ComponentSet ours = clash.first->filter.with - clash.first->access.reads() - clash.second->filter.with;
        const ComponentSet theirs = clash.second->filter.with - clash.second->access.reads() - clash.first->filter.with;
        if (ours.empty() || theirs.empty()) return;
        const ComponentSet pair{ours.listed().front(), theirs.listed().front()};
        if (invariant_works(pair)) fixes_.push_back({.kind = Fix::Kind::invariant, .components = pair});
    }

    /// Follows the schedule's own sequence, so that all the suggested orderings can be taken together.
    void order_them() {
        const Order& order = analysis_.order_of(*finding_.schedule);
        const auto [earlier, later] =
            std::ranges::minmax(finding_.nodes, {}, [&](NodeId id) { return order.position(id); });
        if (order.precedes(later, earlier) || order.structure().would_cross(earlier, later)) return;
        const std::vector<System>& systems = finding_.schedule->systems;
        if (systems[earlier].can_be_named() && !systems[later].is_inline) {
            fixes_.push_back({.kind = Fix::Kind::ordering, .systems = {later, earlier}, .is_after = true});
        } else if (systems[later].can_be_named() && !systems[earlier].is_inline) {
            fixes_.push_back({.kind = Fix::Kind::ordering, .systems = {earlier, later}});
        }
    }

    const Analysis& analysis_;
    const Finding& finding_;
    ConflictDetector detector_;
    std::vector<Fix> fixes_;
};

}  // namespace

std::vector<Fix> find_fixes(const Analysis& analysis, const Finding& finding) {
    return FixFinder(analysis, finding).run();
}

}  // namespace reflectdiff::access
