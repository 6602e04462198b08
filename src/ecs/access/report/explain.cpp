#include "ecs/access/report/explain.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/fixes.hpp"
#include "ecs/access/manifest/parameters.hpp"
#include "ecs/access/report/phrases.hpp"
#include "ecs/access/report/rust_fixes.hpp"

namespace reflectdiff::check_report {
namespace {

using access::Claim;
using access::ComponentSet;
using access::Fix;
using access::Invariant;
using access::Link;
using access::Problem;

class Explainer {
public:
    Explainer(const access::Analysis& analysis, const access::Finding& finding)
        : analysis_(analysis), finding_(finding), names_(analysis.manifest.names), nodes_(finding.node_names()) {}

    Explanation run() && {
        describe();
        add_notes();
        for (const Fix& fix : access::find_fixes(analysis_, finding_)) {
            const bool is_source = is_from_source(system(fix.systems.empty() ? finding_.nodes[0] : fix.systems[0]));
            out_.fixes.push_back(is_source ? in_rust(fix) : in_words(fix));
        }
        return std::move(out_);
    }

private:
    [[nodiscard]] std::string list(const ComponentSet& components) const {
        return check_report::in_words(components, names_);
    }
    [[nodiscard]] const std::string& name(access::NodeId node) const { return finding_.schedule->node(node).name; }
    [[nodiscard]] const access::System& system(access::NodeId id) const { return finding_.schedule->systems[id]; }

    /// `writes A and reads B`, of the clash's components.
    [[nodiscard]] std::string use_of(const Claim& claim, const ComponentSet& components) const {
        const ComponentSet written = claim.access.writes() & components;
        const ComponentSet read = components - written;
        if (written.empty() || read.empty()) return fmt::format("{} {}", verb_for(claim, components), list(components));
        return fmt::format("writes {} and reads {}", list(written), list(read));
    }

    void describe_parameters() {
        const access::Clash& clash = finding_.clashes.front();
        const bool is_one_query = finding_.problem == Problem::aliased_terms;
        out_.headline = {
            fmt::format("two {} of '{}' conflict over {}", is_one_query ? "terms in a query" : "parameters", nodes_[0],
                        list(finding_.components)),
            clash.second->site};
        for (const Claim* claim : {clash.second, clash.first}) {
            out_.related.push_back({fmt::format("{} {}", claim->text, use_of(*claim, clash.components)), claim->site});
        }
    }

    void describe_ambiguity() {
        const access::System& first = finding_.schedule->systems[finding_.nodes[0]];
        const access::System& second = finding_.schedule->systems[finding_.nodes[1]];
        out_.headline.text = fmt::format("'{}' and '{}' conflict over {}, and nothing in {} orders them", first.name,
                                         second.name, list(finding_.components), finding_.schedule->title());
        if (finding_.clashes.empty()) {
            out_.headline.site = second.site;
            out_.related.push_back({fmt::format("'{}' is declared here", first.name), first.site});
            for (const access::System* system : {&first, &second}) {
                if (system->is_exclusive)
                    out_.notes.push_back(
                        {"note", fmt::format("'{}' is exclusive: it takes the whole world", system->name)});
            }
            return;
        }
        out_.headline.site = finding_.clashes.front().second->site;
        add_uses(second, &access::Clash::second);
        add_uses(first, &access::Clash::first);
    }

    /// A remark for each parameter on one side of the clashes.
    void add_uses(const access::System& system, const Claim* access::Clash::* side) {
        std::vector<const Claim*> told;
        for (const access::Clash& clash : finding_.clashes) {
            const Claim* claim = clash.*side;
            if (std::ranges::find(told, claim) != told.end()) continue;
            told.push_back(claim);
            ComponentSet components;
            for (const access::Clash& other : finding_.clashes) {
                if (other.*side == claim) components |= other.components;
            }
            out_.related.push_back(
                {fmt::format("'{}' {}, in {}", system.name, use_of(*claim, components), claim->text), claim->site});
        }
    }

    void describe_build_error(const std::string& message) {
        out_.headline = {fmt::format("{} cannot be built: {}", finding_.schedule->title(), message),
                         finding_.links.front()->site};
        for (const Link* link : finding_.links) {
            const bool is_instance = finding_.problem == Problem::repeated_system && link->kind == Link::Kind::in_set;
            const char* relation = link->is_ordering()                ? "before"
                                   : link->kind == Link::Kind::in_set ? "in"
                                                                      : "ambiguous with";
            out_.related.push_back({is_instance
                                        ? fmt::format("'{}' is added here", name(link->from))
                                        : fmt::format("'{}' is {} '{}'", name(link->from), relation, name(link->to)),
                                    link->site});
        }
    }

    [[nodiscard]] std::string in_words(const Invariant& invariant) const {
        static constexpr std::array demands{"all of", "one or more of", "none of", "at most one of", "nothing but"};
        const auto members = [&](const ComponentSet& components) {
            return '[' + join(names_.brief(components), ", ") + ']';
        };
        const char* demand = demands.at(static_cast<std::size_t>(invariant.demand));
        if (invariant.subject == invariant.object && invariant.demand == Invariant::Demand::at_most_one_of) {
            return fmt::format("an entity has {} {}", demand, members(invariant.object));
        }
        const char* premise = invariant.premise == Invariant::Premise::any ? "any of" : "all of";
        const bool is_single = invariant.subject.listed().size() == 1;
        return fmt::format(
            "an entity with {} has {} {}",
            is_single ? list(invariant.subject) : fmt::format("{} {}", premise, members(invariant.subject)), demand,
            members(invariant.object));
    }

    void describe() {
        const auto cycle = [&](std::string_view arrow) { return join(nodes_, arrow) + std::string(arrow) + nodes_[0]; };
        switch (finding_.problem) {
            case Problem::query_conflict:
            case Problem::resource_conflict:
            case Problem::world_conflict:
            case Problem::aliased_terms: return describe_parameters();
            case Problem::ambiguity: return describe_ambiguity();
            case Problem::mixed_exclusive: {
                const auto [world, other] =
                    access::mixed_parameters(finding_.schedule->systems[finding_.nodes[0]]).value();
                out_.headline = {
                    fmt::format("'{}' takes the whole world, so it cannot also take {}", nodes_[0], other->text),
                    other->site};
                out_.related.push_back({fmt::format("{} makes it exclusive", world->text), world->site});
                out_.fixes.push_back(
                    {"system_state",
                     fmt::format("fetch it inside the system, through &mut SystemState<{}>", other->text)});
                return;
            }
            case Problem::membership_cycle: return describe_build_error("a set is inside itself: " + cycle(" in "));
            case Problem::order_cycle: return describe_build_error("the order has a cycle: " + cycle(" -> "));
            case Problem::cross_dependency:
                return describe_build_error(
                    fmt::format("'{}' is in '{}' and is also ordered against it", nodes_[0], nodes_[1]));
            case Problem::shared_system:
                return describe_build_error(
                    fmt::format("'{}' is before '{}', and '{}' is in both", nodes_[1], nodes_[2], nodes_[0]));
            case Problem::repeated_system:
                return describe_build_error(
                    fmt::format("'{}' is added more than once, so it cannot be referred to", nodes_[0]));
            case Problem::contradictory_invariants:
                out_.headline = {fmt::format("the invariants contradict each other: no entity can have {}",
                                             list(finding_.components)),
                                 finding_.invariants.front()->site};
                for (const Invariant* invariant : finding_.invariants)
                    out_.related.push_back({in_words(*invariant), invariant->site});
                return;
            case Problem::broken_invariant:
                out_.headline = {"the world breaks the invariant that " + in_words(*finding_.invariants.front()),
                                 finding_.invariants.front()->site};
                return;
        }
    }

    void add_notes() {
        if (finding_.witness) {
            out_.notes.push_back(
                {"witness",
                 fmt::format(
                     "an entity with {}{}", list(finding_.witness->components),
                     finding_.witness->is_smallest ? "" : " (the search limit is reached: a smaller one may exist)")});
        }
        if (finding_.separating_state) {
            out_.notes.push_back(
                {"note",
                 fmt::format(
                     "provably harmless: they never run under the same value of {}, but {} reports it all the same",
                     *finding_.separating_state, name_of(analysis_.manifest.rules))});
        } else if (finding_.is_harmless) {
            out_.notes.push_back(
                {"note", fmt::format("provably harmless: no legal entity can cause it, but {} {} all the same",
                                     name_of(analysis_.manifest.rules),
                                     finding_.problem == Problem::ambiguity ? "reports it" : "panics")});
        }
        if (finding_.evidence) out_.notes.push_back({"world", check_report::in_words(*finding_.evidence)});
    }

    [[nodiscard]] Line in_words(const Fix& fix) const {
        std::vector<std::string> components = names_.brief(fix.components);
        std::vector<std::string> claims;
        claims.reserve(fix.claims.size());
        for (const Claim* claim : fix.claims) claims.push_back(claim->text);
        switch (fix.kind) {
            case Fix::Kind::without:
                for (std::string& component : components) component = fmt::format("Without<{}>", component);
                return {"without", fmt::format("add {} to {} in '{}'", check_report::in_words(components),
                                               check_report::in_words(claims), name(fix.systems[0]))};
            case Fix::Kind::param_set:
                return {"param_set", fmt::format("use them in turn: ParamSet<({})>", join(claims, ", "))};
            case Fix::Kind::except:
                return {"except",
                        fmt::format("replace {} with Entity{}Except<({})>", claims[0],
                                    fix.claims[0]->access.writes().empty() ? "Ref" : "Mut", join(components, ", "))};
            case Fix::Kind::drop_term: return {"drop_term", fmt::format("remove {} from the query's data", claims[0])};
            case Fix::Kind::ordering:
                return {"ordering", fmt::format("order them: give '{}' {}: [{}]", name(fix.systems[0]),
                                                fix.is_after ? "after" : "before", yaml_item(name(fix.systems[1])))};
            case Fix::Kind::invariant:
                std::ranges::transform(components, components.begin(), yaml_item);
                return {"invariant",
                        fmt::format("if no entity has both, add the invariant disjoint: [{}]", join(components, ", "))};
        }
        return {};
    }

    [[nodiscard]] Line filter_in_rust(const Fix& fix) const {
        std::vector<std::string> filters;
        for (const std::string& component : names_.brief(fix.components))
            filters.push_back(fmt::format("Without<{}>", path_from(system(fix.systems[0]), component)));
        std::vector<std::string> edits;
        for (const Claim* claim : fix.claims) {
            const std::optional<std::string> query = written_type(analysis_.manifest, *claim);
            if (!query) return in_words(fix);
            edits.push_back(
                fmt::format("at {}, write {}", place_name(claim->definition), with_filters(*query, filters)));
        }
        return {"without", fmt::format("keep them apart: {}", join(edits, "; "))};
    }

    [[nodiscard]] Line in_rust(const Fix& fix) const {
        Line line = in_words(fix);
        if (fix.kind == Fix::Kind::without) return filter_in_rust(fix);
        if (fix.kind == Fix::Kind::invariant) line.text += " to a manifest that includes this source";
        if (fix.kind == Fix::Kind::param_set) {
            const auto written = [&](const Claim* claim) {
                return written_type(analysis_.manifest, *claim).value_or(claim->text);
            };
            line.text =
                fmt::format("use them in turn: ParamSet<({}, {})>", written(fix.claims[0]), written(fix.claims[1]));
        }
        if (fix.kind == Fix::Kind::ordering && is_from_source(system(fix.systems[1]))) {
            const access::System& edited = system(fix.systems[0]);
            line.text = fmt::format("order them: at {}, write {}.{}({})", place_name(edited.site),
                                    edited.spelling.written.empty() ? "(|...| {...})" : edited.spelling.written,
                                    fix.is_after ? "after" : "before", name_from(edited, system(fix.systems[1])));
            const access::System& named = system(fix.systems[1]);
            if (named.spelling.is_private && named.site.file != edited.site.file)
                line.text += fmt::format(", and make '{}' pub(crate)", named.name);
        }
        return line;
    }

    const access::Analysis& analysis_;
    const access::Finding& finding_;
    const access::ComponentNames& names_;
    std::vector<std::string> nodes_;
    Explanation out_;
};

}  // namespace

std::string Explanation::as_text() const {
    std::string text = printable(headline.text);
    for (const Remark& remark : related) text += '\n' + printable(place_name(remark.site) + ": " + remark.text);
    for (const Line& note : notes) text += fmt::format("\n{}: {}", note.label, printable(note.text));
    for (const Line& fix : fixes) text += "\nfix: " + printable(fix.text);
    return text;
}

Explanation explain(const access::Analysis& analysis, const access::Finding& finding) {
    return Explainer(analysis, finding).run();
}

}  // namespace reflectdiff::check_report
