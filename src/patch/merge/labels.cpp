#include "patch/merge/labels.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "diff/comparison.hpp"
#include "diff/likeness.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {
namespace {

using IdTable = std::map<std::string, std::string>;

/// The entities that one file defines in one space.
struct Roster {
    struct Member {
        std::string id;
        Value container;
        std::size_t index;
    };
    std::vector<Member> members;
    std::map<std::string, std::size_t> by_id;
    bool by_index = false;

    [[nodiscard]] const Member* find(const std::string& id) const {
        return by_id.contains(id) ? &members[by_id.at(id)] : nullptr;
    }
};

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

void for_each_counter(const Value& value, const std::function<void(const std::string&, const Node&)>& visit) {
    if (const auto& space = value.get(&Attributes::counts); space && !value.node().is_container())
        return visit(*space, value.node());
    if (!value.may_hold_references() || value.defines()) return;
    for (std::size_t i = 0; i < value.size(); ++i) for_each_counter(value.child(i), visit);
}

/// One of the three files, and how its entities descend from the base's.
struct Version {
    Version(const Document& file, const Reflector& reflector)
        : document(file), root(reflector.root(file.root())), rosters(rosters_of(root)) {}

    void trace(const Version& base, const std::shared_ptr<const Reflector>& reflector, Match match) {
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

    [[nodiscard]] Document relabelled() const {
        Renumbering renumbering;
        std::optional<World> world;
        for (const auto& [space, table] : labels) {
            RenumberedSpace changes{space};
            for (const auto& [id, label] : table) {
                if (id != label) changes.ids.add(id, label);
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

    Document document;
    Value root;
    std::map<std::string, Roster> rosters;
    bool is_renumbered = false;
    std::map<std::string, IdTable> ancestors{};  ///< By space: from its id to the base's.
    std::map<std::string, IdTable> labels{};
};

/// Two entities of one name that are nearly equal are one that both sides added; a difference between them is a
/// conflict.
bool is_one_entity(const Roster::Member& a, const Roster::Member& b) {
    if (are_equal(a.container.child(a.index), b.container.child(b.index))) return true;
    const std::string name = label_of(a.container, a.index);
    return !name.empty() && name == label_of(b.container, b.index) &&
           Sketch(a.container.node().value(a.index)).likeness(Sketch(b.container.node().value(b.index))) >= 0.95;
}

/// Labels the entities of one space in all three files.
class SpaceLabeller {
public:
    SpaceLabeller(const std::string& space, Version& base, Version& leader, Version& follower)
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
            taken_.insert(leader_.labels[space_][member.id] = member.id);
            const auto ancestor = leader_.ancestors[space_].find(member.id);
            if (ancestor != leader_.ancestors[space_].end()) base_.labels[space_][ancestor->second] = member.id;
            if (ancestor == leader_.ancestors[space_].end() && leader_.rosters[space_].by_index)
                spawned_.emplace(World::masked_hash(member.container, member.index), member.id);
        }
        const IdTable& ancestors = follower_.ancestors[space_];
        for (const Roster::Member& member : follower_.rosters[space_].members) {
            if (!ancestors.contains(member.id)) follower_.labels[space_][member.id] = label_for_spawned(member);
        }
        for (const Roster::Member& member : base_.rosters[space_].members) {
            if (!base_.labels[space_].contains(member.id)) base_.labels[space_][member.id] = free_label(member.id);
        }
        for (const auto& [id, ancestor] : ancestors) follower_.labels[space_][id] = base_.labels[space_].at(ancestor);
    }

    std::uint64_t next_id = 0;
    std::vector<std::pair<const Roster::Member*, std::string>> displaced;

private:
    /// Only a number can be given another value; any other clash is left for the merge to report.
    std::string free_label(const std::string& id) {
        return taken_.insert(id).second || !parse_unsigned(id) ? id : std::to_string(next_id++);
    }

    std::string label_for_spawned(const Roster::Member& member) {
        if (follower_.rosters[space_].by_index) {
            const auto twin = spawned_.extract(World::masked_hash(member.container, member.index));
            return twin ? twin.mapped() : std::to_string(next_id++);
        }
        const Roster::Member* rival = leader_.rosters[space_].find(member.id);
        if (rival && !leader_.ancestors[space_].contains(member.id) && is_one_entity(*rival, member)) return member.id;
        std::string label = free_label(member.id);
        if (label != member.id) displaced.emplace_back(&member, label);
        return label;
    }

    const std::string& space_;
    Version& base_;
    Version& leader_;
    Version& follower_;
    std::set<std::string> taken_;
    std::multimap<Hash, std::string> spawned_;
};

}  // namespace

Labels::Labels(MergeInputs inputs, const std::shared_ptr<const Reflector>& reflector, Match match)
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
        SpaceLabeller labeller(space, base, theirs_lead ? theirs : ours, follower);
        labeller.run();
        for (const auto& [member, label] : labeller.displaced) {
            const std::string name = label_of(member->container, member->index);
            notes_.push_back({.message = fmt::format("both sides use the id {}, so {} new entity {}becomes {}",
                                                     member->id, theirs_lead ? "ours'" : "theirs'",
                                                     name.empty() ? "" : '(' + name + ") ", label),
                              .severity = Severity::note});
            next_ids_[space] = std::max(next_ids_[space], parse_unsigned(label).value() + 1);
        }
        if (!ours.rosters[space].by_index && !theirs.rosters[space].by_index) continue;
        for (const std::size_t side : {0U, 1U}) {
            Version& version = side == 0 ? ours : theirs;
            for (const Roster::Member& member : version.rosters[space].members)
                index_spaces_[space][side].push_back(version.labels[space].at(member.id));
        }
        for (const auto& entry : base.labels[space]) base_labels_[space].insert(entry.second);
    }
    inputs_ = {base.relabelled(), ours.relabelled(), theirs.relabelled()};
}

Document Labels::with_final_indices(const Document& merged, const IndexOrders& orders) const {
    if (index_spaces_.empty()) return merged;
    Version result(merged, reflector_);
    for (const auto& [space, labels] : index_spaces_) {
        // A list that was not merged entry by entry is one side's, whole.
        const std::size_t size = result.rosters[space].members.size();
        const auto order = orders.find(space);
        IdTable& indices = result.labels[space];
        for (std::size_t k = 0; k < size; ++k) {
            const Origin origin = order != orders.end()      ? order->second[k]
                                  : size == labels[0].size() ? Origin{.ours = static_cast<Index>(k)}
                                                             : Origin{.theirs = static_cast<Index>(k)};
            if (origin.theirs < labels[1].size()) indices[labels[1][origin.theirs]] = std::to_string(k);
            if (origin.ours < labels[0].size()) indices[labels[0][origin.ours]] = std::to_string(k);
        }
        // A reference to an entry that is gone must not come to point at another.
        for (const std::string& label : base_labels_.contains(space) ? base_labels_.at(space) : std::set<std::string>())
            indices.try_emplace(label, std::to_string(size));
    }
    return result.relabelled();
}

Document Labels::with_raised_counters(const Document& merged) const {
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

Document Labels::settle(const Document& merged, const IndexOrders& orders) const {
    return with_raised_counters(with_final_indices(merged, orders));
}

}  // namespace reflectdiff
