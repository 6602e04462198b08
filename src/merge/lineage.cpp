#include "merge/lineage.hpp"

#include <algorithm>

#include "diff/differ.hpp"
#include "diff/entities/world.hpp"
#include "merge/difference.hpp"
#include "merge/portrait.hpp"
#include "merge/renumbered_lineage.hpp"

namespace reflectdiff {
namespace {

/// The entities of one file that the other does not have, under that id, with that very text.
struct Unsettled {
    Unsettled(const Roster& own, const Roster& other) {
        for (const Roster::Member& member : own.members) {
            const Roster::Member* namesake = other.find(member.id);
            const Value& container = own.container_of(member);
            if (namesake && is_same_text(container.node().value(member.index),
                                         other.container_of(*namesake).node().value(namesake->index)))
                continue;
            by_id.try_emplace(member.id, ids.size());
            ids.push_back(member.id);
            portraits.push_back(portrait_of_entity(container, member.index));
            contents.push_back(World::masked_hash(container, member.index));
            lacking += namesake ? 0 : 1;
        }
    }

    std::vector<std::string> ids;
    std::unordered_map<std::string, std::size_t> by_id;
    std::vector<Portrait> portraits;
    std::vector<Hash> contents;
    std::size_t lacking = 0;  ///< How many of the ids the other file does not have at all.
};

/// Whether a content or a name turns up under another id, or most ids are gone. It looks only at what changed.
bool may_have_changed_ids(const Unsettled& before, const Unsettled& after, std::size_t base_size) {
    if (after.lacking > 0 && 2 * before.lacking > base_size) return true;
    const auto signs = [](const Unsettled& entities, std::size_t k) {
        const Portrait& portrait = entities.portraits[k];
        return std::array{entities.contents[k], portrait.is_named() ? portrait.marks() : entities.contents[k]};
    };
    std::set<Hash> left_their_ids;
    for (std::size_t k = 0; k < before.ids.size(); ++k) {
        const auto namesake = after.by_id.find(before.ids[k]);
        for (std::size_t kind = 0; kind < 2; ++kind) {
            const Hash sign = signs(before, k)[kind];
            if (namesake == after.by_id.end() || signs(after, namesake->second)[kind] != sign)
                left_their_ids.insert(sign);
        }
    }
    for (std::size_t k = 0; k < after.ids.size(); ++k) {
        if (std::ranges::any_of(signs(after, k), [&](Hash sign) { return left_their_ids.contains(sign); })) return true;
    }
    return false;
}

/// Whether nothing changed but the field that the schema allows to, with `retype`.
bool is_only_retyped(const Roster& base, const Roster& side, const std::string& id) {
    const auto& field = side.container_of(*side.find(id)).get(&Attributes::retype);
    if (!field) return false;
    const Value before = base.value_of(*base.find(id));
    const std::optional<Change> change = diff_values(before, side.value_of(*side.find(id))).change;
    return change && change->children.size() == 1 && change->children[0].before == before.node().find(*field) &&
           change->children[0].op == Change::Op::modify;
}

std::set<std::string> doubtful_namesakes(const Unsettled& before, const Unsettled& after) {
    std::set<std::string> doubtful;
    SameIdJudge judge(before.portraits, after.portraits);
    for (std::size_t k = 0; k < after.ids.size(); ++k) {
        const auto namesake = before.by_id.find(after.ids[k]);
        if (namesake != before.by_id.end() && !judge.is_sure(before.portraits[namesake->second], after.portraits[k]))
            doubtful.insert(after.ids[k]);
    }
    return doubtful;
}

}  // namespace

std::map<std::string, Lineage> trace_entities(const Version& base, const Version& side, Match match) {
    std::map<std::string, Lineage> lineages;
    std::set<std::string> suspects;
    for (const auto& [space, roster] : side.rosters) {
        const Roster& base_roster = base.roster(space);
        Lineage& lineage = lineages[space];
        for (const Roster::Member& member : roster.members) {
            if (base_roster.find(member.id)) lineage.ancestors[member.id] = member.id;
        }
        if (roster.is_stable && match != Match::content) continue;
        const Unsettled before(base_roster, roster);
        const Unsettled after(roster, base_roster);
        for (const std::string& id : doubtful_namesakes(before, after)) {
            if (!is_only_retyped(base_roster, roster, id)) lineage.guessed.insert(id);
        }
        // Whatever is inserted or deleted before the end of a list gives all after it other indices.
        const bool may_have_shifted = roster.by_index && before.lacking + after.lacking > 0 && !before.ids.empty();
        if (match != Match::id && (may_have_shifted || may_have_changed_ids(before, after, base_roster.members.size())))
            suspects.insert(space);
    }
    if (suspects.empty()) return lineages;
    for (auto& [space, lineage] : trace_renumbered(base.root, side.root)) {
        if (lineage.is_renumbered && suspects.contains(space)) lineages[space] = std::move(lineage);
    }
    return lineages;
}

}  // namespace reflectdiff
