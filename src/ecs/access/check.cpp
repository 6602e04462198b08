#include "ecs/access/check.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include <fmt/format.h>

#include "ecs/access/acceptance.hpp"
#include "ecs/access/access_index.hpp"
#include "ecs/access/manifest/parameters.hpp"
#include "ecs/access/order/unread_order.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::size_t finding_limit = 1'000'000;

Problem problem_with(const Claim& later) {
    if (later.is_query()) return Problem::query_conflict;
    return later.is_resource() ? Problem::resource_conflict : Problem::world_conflict;
}

/// Finds the smallest witness among a finding's clashes, and puts that clash first.
void find_witness(Finding& finding, const ConflictDetector& detector) {
    std::optional<std::size_t> shown;
    for (std::size_t index = 0; index < finding.clashes.size(); ++index) {
        const Clash& clash = finding.clashes[index];
        if (!clash.first->is_query() && !clash.second->is_query()) {
            shown = shown.value_or(index);
            continue;
        }
        std::optional<Witness> witness = detector.witness(clash);
        if (!witness) continue;
        if (finding.witness && finding.witness->components.listed().size() <= witness->components.listed().size())
            continue;
        finding.witness = std::move(witness);
        shown = index;
    }
    finding.is_harmless = !shown;
    if (shown) std::swap(finding.clashes.front(), finding.clashes[*shown]);
}

bool are_alternatives(const System& first, const System& second) {
    return std::ranges::any_of(first.branches, [&](const auto& ours) {
        const auto theirs = second.branches.find(ours.first);
        return theirs != second.branches.end() && theirs->second != ours.second;
    });
}

/// A plugin that ten Apps add has the same faults in each. This remembers what has been looked at, so that each fault
/// is reported once. Only systems that give their `function` can be recognised.
class Repeats {
public:
    [[nodiscard]] bool is_new(const System& system) {
        return system.function.empty() || systems_.insert(identity_of(system)).second;
    }

    [[nodiscard]] bool is_new(const Schedule& schedule, const System& first, const System& second) {
        if (schedule.app.empty() || first.function.empty() || second.function.empty()) return true;
        const auto [low, high] = std::minmax({identity_of(first), identity_of(second)});
        return is_first_app(schedule, low + '\n' + high);
    }

    [[nodiscard]] bool is_new(const Finding& build_error) {
        return is_first_app(*build_error.schedule,
                            std::string(names_of(build_error.problem).rule) + join(build_error.node_names(), "\n"));
    }

private:
    static std::string identity_of(const System& system) {
        std::string identity = system.function;
        for (const Parameter& parameter : system.parameters) identity += '\t' + parameter.text;
        return identity;
    }

    bool is_first_app(const Schedule& schedule, const std::string& fault) {
        return first_in_.try_emplace(schedule.name + '\n' + fault, &schedule).first->second == &schedule;
    }

    std::unordered_set<std::string> systems_;
    std::unordered_map<std::string, const Schedule*> first_in_;
};

class ScheduleChecker {
public:
    ScheduleChecker(Analysis& analysis, const Schedule& schedule, Repeats& repeats)
        : analysis_(analysis),
          repeats_(repeats),
          schedule_(schedule),
          order_(analysis.order_of(schedule)),
          detector_(analysis.detector()) {}

    void run() {
        for (NodeId id = 0; id < schedule_.systems.size(); ++id) {
            const System& system = schedule_.systems[id];
            if (!system.is_exported && !system.is_external && repeats_.is_new(system)) check_system(id);
        }
        if (order_.errors().empty() && !schedule_.is_standalone) find_ambiguities();
        if (schedule_.first_inverted_access && !goes_by_list_) {
            analysis_.warnings.push_back(schedule_.first_inverted_access->warning(
                "the export lacks the exclusions of terms such as EntityMutExcept, so such a query is taken to use "
                "every component",
                "a conflict over a component that the query leaves out is false; Bevy's own list has none of those"));
        }
    }

private:
    void add(Problem problem, std::vector<NodeId> nodes, std::vector<Clash> clashes, ComponentSet components = {}) {
        if (analysis_.findings.size() >= finding_limit) {
            throw schedule_.node(nodes.front())
                .site.error(
                    fmt::format("the finding limit is reached: there are more than {}", with_commas(finding_limit)),
                    "order the systems through sets, or list what they all share under 'allow_ambiguous'");
        }
        Finding finding{problem, &schedule_, std::move(nodes), std::move(components), std::move(clashes)};
        for (const Clash& clash : finding.clashes) finding.components |= clash.components;
        if (!finding.clashes.empty()) find_witness(finding, detector_);
        if (const World* world = analysis_.options.world) {
            finding.evidence = finding.clashes.empty() ? world->evidence_for(finding.components)
                                                       : world->evidence_for(finding.clashes);
        }
        analysis_.findings.push_back(std::move(finding));
    }

    /// A system's own gate, and those of the sets that it is in.
    [[nodiscard]] const StateGate& gate_of(NodeId id) {
        const auto known = gates_.try_emplace(id, schedule_.systems[id].gate);
        StateGate& gate = known.first->second;
        if (known.second)
            order_.structure().sets_around(id).for_each([&](NodeId set) { gate &= schedule_.node(set).gate; });
        return gate;
    }

    void add_ambiguity(NodeId a, NodeId b, std::vector<Clash> clashes, ComponentSet components = {}) {
        std::optional<std::string> state = gate_of(a).state_apart_from(gate_of(b));
        if (state && analysis_.manifest.rules == Rules::exact) return;
        if (const auto sets = unread_order_->sets_between(a, b)) {
            if (withheld_++ == 0) first_withheld_ = *sets;
            return;
        }
        if (!repeats_.is_new(schedule_, schedule_.systems[a], schedule_.systems[b])) return;
        add(Problem::ambiguity, {a, b}, std::move(clashes), std::move(components));
        Finding& finding = analysis_.findings.back();
        finding.is_harmless = finding.is_harmless || state;
        finding.separating_state = std::move(state);
    }

    void warn_of_withheld_pairs() {
        const Scheduled& unread = schedule_.node(first_withheld_.first);
        analysis_.warnings.push_back(unread.site.warning(
            fmt::format("{} in {} cannot be judged: code that was not read may order sets such as '{}' and '{}'",
                        count_of(withheld_, "conflicting pair"), schedule_.title(), unread.name,
                        schedule_.node(first_withheld_.second).name),
            "if the sets are a dependency's, 'cargo fetch' brings its source"));
    }

    void warn_if_vacuous(const Claim& query) {
        if (detector_.can_match(query.filter)) return;
        std::string reason = "its own filters contradict each other";
        if (is_satisfiable(query.filter)) {
            std::vector<std::string> places;
            for (const Invariant* invariant : analysis_.manifest.invariants.invariants_forbidding(query.filter)) {
                const Place place = invariant->site.place();
                places.push_back(fmt::format("{}:{}", place.file, place.line));
            }
            reason = fmt::format("the invariants rule it out ({})", join(places, ", "));
        }
        analysis_.warnings.push_back(query.site.warning("this query can match nothing: " + reason));
    }

    void check_terms(NodeId id, const Claim& query) {
        const auto alone = [&](const Touch& touch) {
            Claim term{.filter = query.filter, .text = touch.text, .site = touch.site};
            term.add(touch);
            return term;
        };
        for (const Touch& later : query.touches) {
            for (const Touch& earlier : std::span(query.touches.data(), &later)) {
                if (!earlier.is_data || !later.is_data || !clashes(earlier.access, later.access)) continue;
                ComponentSet components = detector_.within_query(alone(earlier), alone(later));
                if (components.empty()) continue;
                const Claim& first = analysis_.terms.emplace_back(alone(earlier));
                const Claim& second = analysis_.terms.emplace_back(alone(later));
                add(Problem::aliased_terms, {id}, {{&first, &second, std::move(components)}});
                break;
            }
        }
    }

    void check_system(NodeId id) {
        const System& system = schedule_.systems[id];
        if (mixed_parameters(system)) add(Problem::mixed_exclusive, {id}, {}, ComponentSet::everything());
        for (const Claim& later : system.claims) {
            if (later.is_query()) warn_if_vacuous(later);
            check_terms(id, later);
            for (const Claim& earlier : std::span(system.claims.data(), &later)) {
                ComponentSet components = detector_.within_system(earlier, later);
                if (!components.empty()) add(problem_with(later), {id}, {{&earlier, &later, std::move(components)}});
            }
        }
    }

    [[nodiscard]] Graph exemptions() const {
        const ScheduleStructure& structure = order_.structure();
        Graph exempt = empty_graph(schedule_.systems.size());
        for (const Link& link : schedule_.links) {
            if (link.kind != Link::Kind::ambiguous_with) continue;
            structure.systems_in(link.from).for_each([&](NodeId id) { exempt[id] |= structure.systems_in(link.to); });
            structure.systems_in(link.to).for_each([&](NodeId id) { exempt[id] |= structure.systems_in(link.from); });
        }
        return exempt;
    }

    /// The engine's list decides which exported pairs are ambiguous. Their access, where it is known, explains why,
    /// and lets invariants and the exact rules clear a pair.
    void check_listed_pair(NodeId a, NodeId b, const ComponentSet& listed) {
        const System& first = schedule_.systems[a];
        const System& second = schedule_.systems[b];
        if (!clashes(total_access(first.claims), total_access(second.claims))) {
            ComponentSet components = listed.is_finite() ? listed - analysis_.manifest.allowed_ambiguous : listed;
            if (!components.empty()) add_ambiguity(a, b, {}, std::move(components));
            return;
        }
        std::vector<Clash> found = ambiguous_clashes(detector_, analysis_.manifest, first.claims, second.claims);
        for (Clash& clash : found) clash.components = clash.components & listed;
        std::erase_if(found, [](const Clash& clash) { return clash.components.empty(); });
        if (!found.empty()) add_ambiguity(a, b, std::move(found));
    }

    void check_pair(NodeId a, NodeId b) {
        const System& first = schedule_.systems[a];
        const System& second = schedule_.systems[b];
        if (first.is_ambiguous_with_all || second.is_ambiguous_with_all) return;
        if (first.is_external || second.is_external || are_alternatives(first, second)) return;
        if (first.is_exported && second.is_exported && goes_by_list_) {
            if (const ComponentSet* listed = schedule_.listed_conflict(a, b)) check_listed_pair(a, b, *listed);
        } else if ((first.is_exported && first.is_sync_point) || (second.is_exported && second.is_sync_point)) {
            return;  // An export does not tell automatic sync points, which are exempt, from explicit ones.
        } else if (first.is_exclusive || second.is_exclusive) {
            add_ambiguity(a, b, {}, ComponentSet::everything());
        } else {
            std::vector<Clash> found = ambiguous_clashes(detector_, analysis_.manifest, first.claims, second.claims);
            for (Clash& clash : found) {
                if (clash.components.is_finite()) clash.components = clash.components - schedule_.allowed_ambiguous;
            }
            std::erase_if(found, [](const Clash& clash) { return clash.components.empty(); });
            if (!found.empty()) add_ambiguity(a, b, std::move(found));
        }
    }

    /// A pair needs a look only if its accesses clash, the engine may list it, or one of the two is exclusive.
    void find_ambiguities() {
        const std::size_t count = schedule_.systems.size();
        std::vector<Access> totals;
        const NodeSet everyone = NodeSet::full(count);
        NodeSet exclusive;
        for (NodeId id = 0; id < count; ++id) {
            totals.push_back(total_access(schedule_.systems[id].claims));
            if (schedule_.systems[id].is_exclusive) exclusive.insert(id);
        }
        const AccessIndex index(std::move(totals));
        const Graph exempt = exemptions();
        unread_order_.emplace(schedule_, order_);
        for (NodeId a = 0; a < count; ++a) {
            const bool meets_all = exclusive.contains(a) || (goes_by_list_ && schedule_.systems[a].is_exported);
            NodeSet rivals = meets_all ? everyone : index.clashing_with(a);
            rivals |= exclusive;
            rivals.for_each([&](NodeId b) {
                if (a < b && !order_.precedes(a, b) && !order_.precedes(b, a) && !exempt[a].contains(b))
                    check_pair(a, b);
            });
        }
        if (withheld_ > 0) warn_of_withheld_pairs();
    }

    Analysis& analysis_;
    Repeats& repeats_;
    const Schedule& schedule_;
    const Order& order_;
    ConflictDetector detector_;
    std::unordered_map<NodeId, StateGate> gates_;
    std::optional<UnreadOrder> unread_order_;
    std::size_t withheld_ = 0;  ///< Conflicting pairs that code which was not read may order.
    std::pair<NodeId, NodeId> first_withheld_;
    // Without access there is nothing to judge by but the list.
    bool goes_by_list_ =
        schedule_.listed_conflicts && !(analysis_.options.ignores_listed_conflicts && schedule_.has_exported_access);
};

void find_contradictions(Analysis& analysis) {
    const Invariants& invariants = analysis.manifest.invariants;
    ComponentSet subjects;
    for (const Invariant& invariant : invariants.all()) subjects |= invariant.subject;
    for (const ComponentId component : subjects.listed()) {
        const Filter has_it{.with = {component}};
        if (analysis.detector().can_match(has_it)) continue;
        Finding& finding =
            analysis.findings.emplace_back(Finding{.problem = Problem::contradictory_invariants,
                                                   .components = {component},
                                                   .invariants = invariants.invariants_forbidding(has_it)});
        if (const World* world = analysis.options.world) finding.evidence = world->evidence_for(finding.components);
    }
}

void find_broken_invariants(Analysis& analysis, const World& world) {
    for (const Invariant& invariant : analysis.manifest.invariants.all()) {
        const Evidence evidence = world.evidence_for(invariant);
        if (!evidence.is_factual) continue;
        analysis.findings.push_back({.problem = Problem::broken_invariant,
                                     .components = invariant.subject | invariant.object,
                                     .invariants = {&invariant},
                                     .evidence = evidence});
    }
}

}  // namespace

std::vector<Clash> ambiguous_clashes(const ConflictDetector& detector, const Manifest& manifest,
                                     std::span<const Claim> first, std::span<const Claim> second) {
    std::vector<Clash> found = detector.between_systems(first, second);
    for (Clash& clash : found) {
        // The engine does not apply its allow-list to a conflict over everything, but such a one outlasts it anyway.
        if (clash.components.is_finite()) clash.components = clash.components - manifest.allowed_ambiguous;
    }
    std::erase_if(found, [](const Clash& clash) { return clash.components.empty(); });
    return found;
}

Analysis check_structure(const Manifest& manifest, CheckOptions options) {
    Analysis analysis{.manifest = manifest, .options = options, .warnings = manifest.warnings};
    find_contradictions(analysis);
    if (options.world) find_broken_invariants(analysis, *options.world);
    Repeats repeats;
    for (const Schedule& schedule : manifest.schedules) {
        for (Finding error : analysis.orders.emplace_back(schedule, analysis.warnings).errors()) {
            if (options.world) error.evidence = Evidence{.is_factual = true};
            if (repeats.is_new(error)) analysis.findings.push_back(std::move(error));
        }
    }
    return analysis;
}

Analysis check(const Manifest& manifest, CheckOptions options) {
    Analysis analysis = check_structure(manifest, options);
    Repeats repeats;
    for (const Schedule& schedule : manifest.schedules) ScheduleChecker(analysis, schedule, repeats).run();
    apply_acceptances(analysis);
    std::set<std::tuple<std::string, std::size_t, std::size_t, std::string>> warned;
    std::erase_if(analysis.warnings, [&](const Diagnostic& warning) {
        return !warned.emplace(warning.place.file, warning.place.line, warning.place.column, warning.message).second;
    });
    return analysis;
}

}  // namespace reflectdiff::access
