#include "merge/version.hpp"

#include <algorithm>

#include "diff/comparison.hpp"

namespace reflectdiff {
namespace {

std::map<std::string, Roster> rosters_of(const Value& root) {
    std::map<std::string, Roster> rosters;
    for_each_definition(root, [&](const Value& container, const Trail& /*trail*/) {
        Roster& roster = rosters[*container.defines()];
        roster.by_index = is_numbered_by_index(container);
        for (std::size_t i = 0; i < container.size(); ++i) {
            roster.members.push_back({id_of(container, i).text, container, i});
            roster.by_id.try_emplace(roster.members.back().id, roster.members.size() - 1);
        }
    });
    return rosters;
}

}  // namespace

const Roster::Member* Roster::find(const std::string& id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? nullptr : &members[found->second];
}

Version::Version(const Document& file, const Reflector& reflector)
    : document(file), root(reflector.root(file.root())), rosters(rosters_of(root)) {}

void Version::trace(const Version& base, const std::shared_ptr<const Reflector>& reflector, Match match) {
    is_renumbered = compare(base.document, document, reflector, match).renumbered > 0;
    const bool has_indices =
        match != Match::id && std::ranges::any_of(rosters, [](const auto& entry) { return entry.second.by_index; });
    for (const auto& [space, roster] : rosters) {
        for (const Roster::Member& member : roster.members) {
            if (base.rosters.contains(space) && base.rosters.at(space).find(member.id))
                ancestors[space][member.id] = member.id;
        }
    }
    if (!is_renumbered && !has_indices) return;
    for (const SpaceMatch& space : match_entities(base.root, root).spaces) {
        if (!is_renumbered && !rosters[space.space].by_index) continue;
        ancestors[space.space].clear();
        for (const auto& [old_id, new_id] : space.pairs) ancestors[space.space][new_id] = old_id;
    }
}

std::vector<std::string> Version::common_ids_in_order(const std::string& space) const {
    std::vector<std::string> ids;
    for (const Roster::Member& member : rosters.at(space).members) ids.push_back(common_ids.at(space).at(member.id));
    return ids;
}

Document Version::with_common_ids() const {
    Renumbering renumbering;
    std::optional<World> world;
    for (const auto& [space, table] : common_ids) {
        RenumberedSpace changes{space};
        for (const auto& [id, common_id] : table) {
            if (id != common_id) changes.ids.add(id, common_id);
        }
        changes.ids.finish();
        if (changes.ids.empty()) continue;
        if (!world) world.emplace(root);
        if (const auto sites = world->sites().find(space); sites != world->sites().end())
            changes.sites.assign(sites->second.begin(), sites->second.end());
        renumbering.spaces.push_back(std::move(changes));
    }
    return renumbering.empty() ? document : renumber_unchecked(document, false, renumbering);
}

}  // namespace reflectdiff
