#include "merge/numbering.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/likeness.hpp"
#include "merge/difference.hpp"
#include "merge/fresh_ids.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

void for_each_counter(const Value& value, const std::function<void(const std::string&, const Node&)>& visit) {
    if (const auto& space = value.get(&Attributes::counts); space && !value.node().is_container())
        return visit(*space, value.node());
    if (!value.may_hold_references() || value.defines()) return;
    for (std::size_t i = 0; i < value.size(); ++i) for_each_counter(value.child(i), visit);
}

FreshIds fresh_ids_for(const std::string& space, const Three<Version>& versions) {
    std::optional<FreshIds> fresh;
    for (const Side side : all_files) {
        for (const Value& container : versions[side].roster(space).containers) {
            if (const auto& runs = container.get(&Attributes::new_ids); runs && (!fresh || runs->empty()))
                fresh.emplace(*runs, container.get(&Attributes::bits));
        }
    }
    if (!fresh) fresh.emplace(std::vector{IdRun()}, std::nullopt);
    for (const Side side : all_files) {
        for (const Roster::Member& member : versions[side].roster(space).members) {
            if (const std::optional<std::uint64_t> id = parse_unsigned(member.id)) fresh->mark_used(*id);
        }
        for_each_counter(versions[side].root, [&](const std::string& counted, const Node& counter) {
            const std::uint64_t next = parse_unsigned(counter.text()).value_or(0);
            if (counted == space && next > 0) fresh->mark_used(next - 1);
        });
    }
    return std::move(*fresh);
}

/// Gives common ids to the entities of one space, in all three files.
class SpaceNumberer {
public:
    SpaceNumberer(const std::string& space, const Three<Version>& versions, const Three<Lineage>& lineages, Side leader,
                  SpawnPrints& prints)
        : leader_(leader),
          follower_(opposite(leader)),
          rosters_{&versions.base.roster(space), &versions.ours.roster(space), &versions.theirs.roster(space)},
          versions_(versions),
          lineages_(lineages),
          space_(space),
          prints_(prints) {}

    Three<IdTable> run() {
        Three<IdTable> ids;
        const Roster& leading = *rosters_[leader_];
        for (const Roster::Member& member : leading.members) {
            taken_.insert(ids[leader_][member.id] = member.id);
            const auto ancestor = lineages_[leader_].ancestors.find(member.id);
            if (ancestor != lineages_[leader_].ancestors.end()) {
                ids.base[ancestor->second] = member.id;
            } else if (leading.by_index) {
                spawned_.emplace(prints_.of(leader_, leading, member), member.id);
            }
        }
        const Lineage& following = lineages_[follower_];
        for (const Roster::Member& member : rosters_[follower_]->members) {
            if (!following.ancestors.contains(member.id) && !ids[follower_].contains(member.id))
                ids[follower_][member.id] = id_for_spawned(member, ids[leader_]);
        }
        for (const Roster::Member& member : rosters_.base->members) {
            if (!ids.base.contains(member.id)) ids.base[member.id] = free_id(member.id);
        }
        for (const auto& [id, ancestor] : following.ancestors) ids[follower_][id] = ids.base.at(ancestor);
        // A reference to an entity that the follower deleted must not come to name another.
        if (!following.is_renumbered) ids[follower_].insert(ids.base.begin(), ids.base.end());
        return ids;
    }

    /// A new entity that had to give up its id.
    struct Displaced {
        Side side;
        const Roster::Member* member;
        std::string common_id;
    };
    std::vector<Displaced> displaced;

private:
    /// Only a number can be given another value; any other clash is left for the merge to report.
    std::string other_id(const std::string& id) {
        const std::optional<std::uint64_t> number = parse_unsigned(id);
        if (number && !fresh_ids_) fresh_ids_ = fresh_ids_for(space_, versions_);
        const std::optional<std::uint64_t> fresh = number ? fresh_ids_->take_in_place_of(*number) : std::nullopt;
        return fresh ? std::to_string(*fresh) : id;
    }

    std::string free_id(const std::string& id) { return taken_.insert(id).second ? id : other_id(id); }

    /// Whether the side has more untyped values that equal the id than the base has. They could not follow it.
    bool wrote_possible_reference(Side side, const std::string& id) {
        const auto count = [&](Side file) {
            if (!possible_references_[file]) {
                possible_references_[file].emplace();
                for_each_possible_reference(versions_[file].root, {}, [&](const Reference& reference) {
                    if (!is_beyond_chance(reference.scalar.text())) ++(*possible_references_[file])[reference.id()];
                });
            }
            return (*possible_references_[file])[id];
        };
        return count(side) > count(Side::base);
    }

    /// Whether both sides added one entity under this id, as a cherry-pick does, rather than one each. Any difference
    /// between the two is then a conflict.
    [[nodiscard]] bool is_one_entity(const Roster::Member& theirs, bool asks_owner = true) const {
        const Roster& leading = *rosters_[leader_];
        const Roster& following = *rosters_[follower_];
        const Roster::Member* ours = leading.find(theirs.id);
        if (!ours || lineages_[leader_].ancestors.contains(theirs.id)) return false;
        const Value first = leading.value_of(*ours);
        const Value second = following.value_of(theirs);
        if (!same_kind(first.node(), second.node())) return false;
        if (const Roster::Member* owner = asks_owner ? following.owner_of(theirs) : nullptr) {
            const Roster::Member* our_owner = leading.owner_of(*ours);
            return our_owner && our_owner->id == owner->id &&
                   (lineages_[follower_].ancestors.contains(owner->id) || is_one_entity(*owner, false));
        }
        if (!really_differ(first, second)) return true;
        constexpr double nearly_equal = 0.95;
        const std::string name = leading.name_of(*ours);
        return !name.empty() && name == following.name_of(theirs) &&
               ((leading.is_stable && is_beyond_chance(theirs.id)) ||
                Sketch(first.node()).likeness(Sketch(second.node())) >= nearly_equal);
    }

    std::string id_for_spawned(const Roster::Member& member, IdTable& ids_of_leader) {
        const Roster& following = *rosters_[follower_];
        if (following.by_index) {
            const auto shared = spawned_.extract(prints_.of(follower_, following, member));
            return shared ? shared.mapped() : other_id(member.id);
        }
        if (is_one_entity(member)) return member.id;
        std::string common_id = free_id(member.id);
        if (common_id == member.id) return common_id;
        const bool leader_gives_way = !lineages_[leader_].ancestors.contains(member.id) &&
                                      wrote_possible_reference(follower_, member.id) &&
                                      !wrote_possible_reference(leader_, member.id);
        const Side side = leader_gives_way ? leader_ : follower_;
        displaced.push_back({side, rosters_[side]->find(member.id), common_id});
        return leader_gives_way ? std::exchange(ids_of_leader[member.id], common_id) : common_id;
    }

    Side leader_;
    Side follower_;
    Three<const Roster*> rosters_;
    const Three<Version>& versions_;
    const Three<Lineage>& lineages_;
    const std::string& space_;
    SpawnPrints& prints_;
    std::optional<FreshIds> fresh_ids_;
    Three<std::optional<std::unordered_map<std::string, std::size_t>>> possible_references_{};
    std::unordered_set<std::string> taken_;
    std::multimap<Hash, std::string> spawned_;
};

}  // namespace

CommonNumbering::CommonNumbering(const MergeInputs& originals, const Reflector& reflector, Match match)
    : reflector_(reflector),
      originals_{{originals.base, reflector}, {originals.ours, reflector}, {originals.theirs, reflector}},
      inputs_(originals) {
    std::map<std::string, Three<Lineage>> lineages;
    Three<bool> is_renumbered{};
    for (const auto& entry : originals_.base.rosters) lineages[entry.first];
    for (const Side side : ours_and_theirs) {
        for (auto& [space, lineage] : trace_entities(originals_.base, originals_[side], match)) {
            is_renumbered[side] |= lineage.is_renumbered;
            lineages[space][side] = std::move(lineage);
        }
    }
    const Side leader = is_renumbered.theirs && !is_renumbered.ours ? Side::theirs : Side::ours;
    SpawnPrints prints(originals_, lineages);
    for (const auto& [space, of_sides] : lineages) number(space, of_sides, leader, prints);
    for (const Side side : all_files) inputs_[side] = originals_[side].with_ids(common_ids_[side]);
}

void CommonNumbering::number(const std::string& space, const Three<Lineage>& lineages, Side leader,
                             SpawnPrints& prints) {
    SpaceNumberer numberer(space, originals_, lineages, leader, prints);
    Three<IdTable> ids = numberer.run();
    for (const Side side : all_files) {
        Listed& listed = spaces_[space][side];
        for (const Roster::Member& member : originals_[side].roster(space).members) {
            listed.place.try_emplace(ids[side].at(member.id), listed.ids.size());
            listed.ids.push_back(ids[side].at(member.id));
        }
        for (const std::string& id : lineages[side].guessed) guessed_[side].insert({space, ids[side].at(id)});
        common_ids_[side][space] = std::move(ids[side]);
    }
    for (const auto& [side, member, common_id] : numberer.displaced) {
        const std::string name = originals_[side].roster(space).name_of(*member);
        notes_.push_back(
            {.message = fmt::format("both sides use the id {}, so {}' new entity {}becomes {}", member->id,
                                    reflectdiff::name_of(side), name.empty() ? "" : '(' + name + ") ", common_id),
             .severity = Severity::note});
        next_ids_[space] = std::max(next_ids_[space], parse_unsigned(common_id).value() + 1);
    }
    const auto lists_by_id = [&](Side side) {
        const Roster& roster = originals_[side].roster(space);
        return !roster.by_index && std::ranges::all_of(roster.containers, is_in_order_of_ids);
    };
    // Sorting by an id that was only just given out could change an order that means something.
    const auto is_declared_sorted = [](const Value& container) {
        return container.get(&Attributes::sorted).has_value();
    };
    const bool order_means_nothing = lineages.ours.is_renumbered || lineages.theirs.is_renumbered ||
                                     std::ranges::any_of(originals_.ours.roster(space).containers, is_declared_sorted);
    if (std::ranges::all_of(ours_and_theirs, lists_by_id) && (order_means_nothing || numberer.displaced.empty()))
        sorted_spaces_.insert(space);
}

EntityKey CommonNumbering::key_of(Side side, const Value& container, std::size_t index) const {
    const std::string& space = *container.defines();
    const auto listed = is_numbered_by_index(container) ? spaces_.find(space) : spaces_.end();
    if (listed != spaces_.end() && listed->second[side].ids.size() == container.size())
        return {space, listed->second[side].ids[index]};
    return {space, id_of(container, index).text};
}

bool CommonNumbering::is_in(Side side, const EntityKey& entity) const {
    const auto listed = spaces_.find(entity.space);
    return listed != spaces_.end() && listed->second[side].place.contains(entity.id);
}

std::string CommonNumbering::name_of(const EntityKey& entity) const {
    for (const Side side : all_files) {
        if (!is_in(side, entity)) continue;
        const Roster& roster = originals_[side].roster(entity.space);
        return roster.name_of(roster.members[spaces_.at(entity.space)[side].place.at(entity.id)]);
    }
    return {};
}

Place CommonNumbering::place_of(Side side, const EntityKey& entity) const {
    const Roster& roster = originals_[side].roster(entity.space);
    const Roster::Member& member = roster.members[spaces_.at(entity.space)[side].place.at(entity.id)];
    return originals_[side].document.place_of(roster.value_of(member).node());
}

IdTable CommonNumbering::final_indices(const std::string& space, const Version& merged, const IndexLists& lists) const {
    const Three<Listed>& listed = spaces_.at(space);
    const Roster& result = merged.roster(space);
    IdTable indices;
    const auto add = [&](const std::vector<std::string>& ids) {
        for (std::size_t k = 0; k < ids.size(); ++k) indices.try_emplace(ids[k], std::to_string(k));
    };
    if (const auto list = lists.find(space); list != lists.end()) {
        add(list->second);
    } else if (!result.containers.empty()) {
        // A list that was not merged entry by entry is one file's, whole.
        for (const Side side : {Side::ours, Side::theirs, Side::base}) {
            if (listed[side].ids.size() != result.members.size()) continue;
            const Version numbered(inputs_[side], reflector_);
            const std::vector<Value>& containers = numbered.roster(space).containers;
            const bool is_that_list =
                !containers.empty() && same_value(containers[0].node(), result.containers[0].node());
            if (is_that_list && (side != Side::base || indices.empty())) add(listed[side].ids);
        }
    }
    // A reference to an entry that is gone must not come to point at another.
    std::size_t beyond = result.members.size();
    for (const Side side : all_files) {
        for (const std::string& id : listed[side].ids) {
            if (!indices.contains(id)) indices.emplace(id, std::to_string(beyond++));
        }
    }
    return indices;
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
    return with_edits(merged, std::move(edits));
}

CommonNumbering::Settled CommonNumbering::settle(const Document& merged, const IndexLists& lists) const {
    if (spaces_.empty()) return {merged};
    const Version result(merged, reflector_);
    Settled settled{merged};
    for (const auto& entry : spaces_) {
        const std::string& space = entry.first;
        const auto is_by_index = [&](Side side) { return originals_[side].roster(space).by_index; };
        if (std::ranges::any_of(all_files, is_by_index)) settled.indices[space] = final_indices(space, result, lists);
        for (const Side side : all_files) {
            for (const std::string& id : entry.second[side].ids) {
                if (space == entity_space && is_beyond_chance(id) && !result.roster(space).find(id))
                    settled.former_ids.insert(id);
            }
        }
        for (const Side side : ours_and_theirs) {
            for (const std::string& id : entry.second.base.ids) {
                if (!settled.indices.contains(space) && !entry.second[side].place.contains(id) &&
                    result.roster(space).find(id))
                    settled.undeleted[side].push_back({space, id});
            }
        }
    }
    settled.document = with_raised_counters(result.with_ids(settled.indices));
    return settled;
}

}  // namespace reflectdiff
