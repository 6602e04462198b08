#include "merge/numbering.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "diff/entities/world.hpp"
#include "diff/likeness.hpp"
#include "merge/version.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {
namespace {

void for_each_counter(const Value& value, const std::function<void(const std::string&, const Node&)>& visit) {
    if (const auto& space = value.get(&Attributes::counts); space && !value.node().is_container())
        return visit(*space, value.node());
    if (!value.may_hold_references() || value.defines()) return;
    for (std::size_t i = 0; i < value.size(); ++i) for_each_counter(value.child(i), visit);
}

/// Two entities of one name that are nearly equal are one that both sides added; a difference between them is a
/// conflict.
bool is_one_entity(const Roster::Member& a, const Roster::Member& b) {
    if (are_equal(a.container.child(a.index), b.container.child(b.index))) return true;
    const std::string name = label_of(a.container, a.index);
    return !name.empty() && name == label_of(b.container, b.index) &&
           Sketch(a.container.node().value(a.index)).likeness(Sketch(b.container.node().value(b.index))) >= 0.95;
}

/// Gives common ids to the entities of one space, in all three files.
class SpaceNumberer {
public:
    SpaceNumberer(const std::string& space, Version& base, Version& leader, Version& follower)
        : space_(space), base_(base), leader_(leader), follower_(follower) {
        for (Version* version : {&base, &leader, &follower}) {
            for (const Roster::Member& member : version->rosters[space].members)
                next_id = std::max(next_id, parse_unsigned(member.id).value_or(0) + 1);
            for_each_counter(version->root, [&](const std::string& counted, const Node& counter) {
                if (counted == space) next_id = std::max(next_id, parse_unsigned(counter.text()).value_or(0));
            });
        }
    }

    void run() {
        for (const Roster::Member& member : leader_.rosters[space_].members) {
            taken_.insert(leader_.common_ids[space_][member.id] = member.id);
            const auto ancestor = leader_.ancestors[space_].find(member.id);
            if (ancestor != leader_.ancestors[space_].end()) base_.common_ids[space_][ancestor->second] = member.id;
            if (ancestor == leader_.ancestors[space_].end() && leader_.rosters[space_].by_index)
                spawned_.emplace(World::masked_hash(member.container, member.index), member.id);
        }
        const IdTable& ancestors = follower_.ancestors[space_];
        for (const Roster::Member& member : follower_.rosters[space_].members) {
            if (!ancestors.contains(member.id)) follower_.common_ids[space_][member.id] = id_for_spawned(member);
        }
        for (const Roster::Member& member : base_.rosters[space_].members) {
            if (!base_.common_ids[space_].contains(member.id)) base_.common_ids[space_][member.id] = free_id(member.id);
        }
        for (const auto& [id, ancestor] : ancestors)
            follower_.common_ids[space_][id] = base_.common_ids[space_].at(ancestor);
    }

    std::uint64_t next_id = 0;
    std::vector<std::pair<const Roster::Member*, std::string>> displaced;

private:
    /// Only a number can be given another value; any other clash is left for the merge to report.
    std::string free_id(const std::string& id) {
        return taken_.insert(id).second || !parse_unsigned(id) ? id : std::to_string(next_id++);
    }

    std::string id_for_spawned(const Roster::Member& member) {
        if (follower_.rosters[space_].by_index) {
            const auto twin = spawned_.extract(World::masked_hash(member.container, member.index));
            return twin ? twin.mapped() : std::to_string(next_id++);
        }
        const Roster::Member* rival = leader_.rosters[space_].find(member.id);
        if (rival && !leader_.ancestors[space_].contains(member.id) && is_one_entity(*rival, member)) return member.id;
        std::string common_id = free_id(member.id);
        if (common_id != member.id) displaced.emplace_back(&member, common_id);
        return common_id;
    }

    const std::string& space_;
    Version& base_;
    Version& leader_;
    Version& follower_;
    std::set<std::string> taken_;
    std::multimap<Hash, std::string> spawned_;
};

}  // namespace

CommonNumbering::CommonNumbering(MergeInputs inputs, const std::shared_ptr<const Reflector>& reflector, Match match)
    : inputs_(std::move(inputs)), reflector_(*reflector) {
    Version base(inputs_.base, reflector_);
    Version ours(inputs_.ours, reflector_);
    Version theirs(inputs_.theirs, reflector_);
    if (ours.rosters.empty() || theirs.rosters.empty()) return;
    ours.trace(base, reflector, match);
    theirs.trace(base, reflector, match);
    const bool theirs_lead = theirs.is_renumbered && !ours.is_renumbered;
    Version& follower = theirs_lead ? ours : theirs;

    std::set<std::string> spaces;
    for (const Version* version : {&base, &ours, &theirs}) {
        for (const auto& entry : version->rosters) spaces.insert(entry.first);
    }
    for (const std::string& space : spaces) {
        SpaceNumberer numberer(space, base, theirs_lead ? theirs : ours, follower);
        numberer.run();
        for (const auto& [member, common_id] : numberer.displaced) {
            const std::string name = label_of(member->container, member->index);
            notes_.push_back({.message = fmt::format("both sides use the id {}, so {} new entity {}becomes {}",
                                                     member->id, theirs_lead ? "ours'" : "theirs'",
                                                     name.empty() ? "" : '(' + name + ") ", common_id),
                              .severity = Severity::note});
            next_ids_[space] = std::max(next_ids_[space], parse_unsigned(common_id).value() + 1);
        }
        if (!ours.rosters[space].by_index && !theirs.rosters[space].by_index) continue;
        index_spaces_[space] = {base.common_ids_in_order(space), ours.common_ids_in_order(space),
                                theirs.common_ids_in_order(space)};
    }
    inputs_ = {base.with_common_ids(), ours.with_common_ids(), theirs.with_common_ids()};
}

Document CommonNumbering::with_final_indices(const Document& merged, const IndexOrders& orders) const {
    if (index_spaces_.empty()) return merged;
    Version result(merged, reflector_);
    for (const auto& [space, listed] : index_spaces_) {
        // A list that was not merged entry by entry is one side's, whole.
        const std::size_t size = result.rosters[space].members.size();
        const auto order = orders.find(space);
        IdTable& indices = result.common_ids[space];
        for (std::size_t k = 0; k < size; ++k) {
            const Origin origin = order != orders.end()        ? order->second[k]
                                  : size == listed.ours.size() ? Origin{.ours = static_cast<Index>(k)}
                                                               : Origin{.theirs = static_cast<Index>(k)};
            if (origin.theirs < listed.theirs.size()) indices[listed.theirs[origin.theirs]] = std::to_string(k);
            if (origin.ours < listed.ours.size()) indices[listed.ours[origin.ours]] = std::to_string(k);
        }
        // A reference to an entry that is gone must not come to point at another.
        for (const std::string& common_id : listed.base) indices.try_emplace(common_id, std::to_string(size));
    }
    return result.with_common_ids();
}

Document CommonNumbering::with_raised_counters(const Document& merged) const {
    if (next_ids_.empty()) return merged;
    std::vector<TextEdit> edits;
    for_each_counter(reflector_.root(merged.root()), [&](const std::string& space, const Node& counter) {
        const auto next = next_ids_.find(space);
        if (next == next_ids_.end() || id_token(counter).empty() || parse_unsigned(counter.text()) >= next->second)
            return;
        edits.push_back({merged.source().span_of(id_token(counter)), std::to_string(next->second)});
    });
    return merged.with_text(splice(merged.source().text(), edits));
}

Document CommonNumbering::settle(const Document& merged, const IndexOrders& orders) const {
    return with_raised_counters(with_final_indices(merged, orders));
}

}  // namespace reflectdiff
