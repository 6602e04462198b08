#include "merge/version.hpp"

#include <algorithm>

#include "reflect/entities.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

std::map<std::string, Roster> rosters_of(const Value& root) {
    std::map<std::string, Roster> rosters;
    for_each_definition(root, [&](const Value& container, const LazyPath& /*lazy_path*/) {
        Roster& roster = rosters[*container.defines()];
        roster.by_index = is_numbered_by_index(container);
        roster.is_stable = container.get(&Attributes::stable) && !roster.by_index;
        for (std::size_t i = 0; i < container.size(); ++i) {
            roster.members.push_back({id_of(container, i).text, roster.containers.size(), i});
            roster.by_id.try_emplace(roster.members.back().id, roster.members.size() - 1);
        }
        roster.containers.push_back(container);
    });
    return rosters;
}

}  // namespace

const Roster::Member* Roster::find(const std::string& id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? nullptr : &members[found->second];
}

const Roster::Member* Roster::owner_of(const Member& member) const {
    const Value& container = container_of(member);
    const auto& path = container.get(&Attributes::owner);
    const std::optional<Node> id = path ? find_at(container.node().value(member.index), *path) : std::nullopt;
    return id ? find(key_name(unwrapped(*id))) : nullptr;
}

std::string Roster::name_of(const Member& member) const {
    const std::string label = label_of(container_of(member), member.index);
    const Member* owner = label.empty() ? owner_of(member) : nullptr;
    return owner ? label_of(container_of(*owner), owner->index) : label;
}

Version::Version(Document file, const Reflector& reflector)
    : document(std::move(file)), root(reflector.unfiltered_root(document.root())), rosters(rosters_of(root)) {}

const Roster& Version::roster(const std::string& space) const {
    static const Roster nobody;
    const auto found = rosters.find(space);
    return found == rosters.end() ? nobody : found->second;
}

Document Version::with_ids(const IdTables& new_ids) const {
    const auto changes_an_id = [](const IdTables::value_type& space) {
        return std::ranges::any_of(space.second, [](const auto& ids) { return ids.first != ids.second; });
    };
    if (std::ranges::none_of(new_ids, changes_an_id)) return document;

    std::vector<TextEdit> edits;
    const auto rename = [&](const std::string& space, std::string_view token) {
        const auto table = new_ids.find(space);
        if (token.empty() || table == new_ids.end()) return;
        const auto id = table->second.find(std::string(token));
        if (id != table->second.end() && id->second != token)
            edits.push_back({document.source().span_of(token), id->second});
    };
    for (const auto& [space, members] : rosters) {
        for (const Roster::Member& member : members.members)
            rename(space, id_of(members.container_of(member), member.index).token);
    }
    for_each_sure_reference(root, [&](const Reference& reference) {
        if (reference.is_key || !reference.value.refers_to_none()) rename(reference.space, reference.token());
    });
    return with_edits(document, std::move(edits));
}

}  // namespace reflectdiff
