#include "ecs/access/manifest/invariant_reader.hpp"

#include <fmt/format.h>

namespace reflectdiff::access {
namespace {

/// The whole invariant where the entry is a shorthand.
Invariant read_premise(const Config& entry, ScheduleReader& reader) {
    using Demand = Invariant::Demand;
    entry.allow_keys(
        {"disjoint", "atomic", "if_any", "if_all", "all_of", "any_of", "none_of", "at_most_one_of", "only"});
    Invariant invariant{.site = reader.site(entry)};
    for (const ConfigEntry& part : entry.entries()) {
        const std::string& key = part.key.text();
        const bool is_shorthand = key == "disjoint" || key == "atomic";
        if (!is_shorthand && key != "if_any" && key != "if_all") continue;
        if (!invariant.subject.empty() || (is_shorthand && entry.entries().size() > 1)) {
            throw part.key.error(fmt::format("'{}' needs an invariant of its own", key), "start a new item with '- '");
        }
        invariant.subject = reader.components(&part.value);
        if (invariant.subject.empty())
            throw part.key.error(fmt::format("expected at least one component for '{}'", key));
        invariant.premise = key == "if_all" ? Invariant::Premise::all : Invariant::Premise::any;
        invariant.demand = key == "disjoint" ? Demand::at_most_one_of : Demand::all_of;
        if (is_shorthand) invariant.object = invariant.subject;
    }
    if (invariant.subject.empty()) throw entry.error("expected 'disjoint', 'atomic', 'if_any' or 'if_all' here");
    return invariant;
}

}  // namespace

void read_invariants(const Config& entry, ScheduleReader& reader, Invariants& invariants) {
    Invariant invariant = read_premise(entry, reader);
    if (!invariant.object.empty()) return invariants.add(std::move(invariant));
    if (entry.entries().size() == 1) {
        throw entry.error("expected 'all_of', 'any_of', 'none_of', 'at_most_one_of' or 'only' here");
    }
    for (std::size_t demand = 0; demand < demand_names.size(); ++demand) {
        const Config* object = entry.find(demand_names.at(demand));
        if (!object) continue;
        invariant.demand = static_cast<Invariant::Demand>(demand);
        invariant.object = reader.components(object);
        invariants.add(invariant);
    }
}

}  // namespace reflectdiff::access
