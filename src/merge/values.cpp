#include "merge/values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diff/differ.hpp"
#include "merge/difference.hpp"
#include "merge/wording.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

/// Whether two values that both sides added can become one. They can if they differ only in which entities they list,
/// as when each side gave one parent its first child.
bool can_join(const Value& ours, const Value& theirs) {
    if (!really_differ(ours, theirs)) return true;
    if (!ours.node().is_container() || !has_common_entries({ours, ours, theirs})) return false;
    const bool is_keyed_by_references = ours.node().is_list() && ours.refers() && ours.get(&Attributes::key);
    if (ours.defines() || is_keyed_by_references || is_membership_list(ours) || is_membership_list(theirs)) return true;
    if (ours.size() != theirs.size() || (ours.node().is_list() && !is_wrapper(ours.node()))) return false;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        if (ours.node().is_map() && !same_value(ours.node().key(i), theirs.node().key(i))) return false;
        if (!can_join(ours.child(i), theirs.child(i))) return false;
    }
    return true;
}

std::string_view anchor_of(const Value& value) {
    const Decoration* decoration = value.node().decoration();
    return decoration && decoration->anchor_is_text && !decoration->anchor_is_identity ? decoration->anchor : "";
}

/// Empty unless the entry has a key that is a plain or quoted word.
std::string_view written_key(EntryRef entry) {
    if (!entry.container || !entry.container->is_map()) return {};
    const Node& key = entry.container->key(entry.index);
    return key.is_container() || key.decoration() || contains(key.source(), '\n') ? "" : key.source();
}

Side first_holder(const Origin& origin) {
    return origin.is_in(Side::ours) ? Side::ours : origin.is_in(Side::theirs) ? Side::theirs : Side::base;
}

}  // namespace

/// The MergeLocation of an entry, with the things that it points to.
class ValueMerger::EntryLocation {
public:
    EntryLocation(const Triple& containers, const Origin& origin, const MergeLocation& outer, const Referee& referee)
        : lazy_path_(outer.lazy_path.into(containers[first_holder(origin)], origin[first_holder(origin)])),
          location_{lazy_path_, {}, outer.entity, outer.is_inside_disputed} {
        for (const Side side : all_files) {
            if (origin.is_in(side)) location_.entries[side] = {&containers[side].node(), origin[side]};
        }
        if (!containers.ours.defines()) return;
        const Side holder = first_holder(origin);
        entity_ = referee.numbering().key_of(holder, containers[holder], origin[holder]);
        location_.entity = &entity_;
        location_.is_inside_disputed = referee.disputes().contains(entity_);
    }
    EntryLocation(const EntryLocation&) = delete;
    EntryLocation& operator=(const EntryLocation&) = delete;

    [[nodiscard]] const MergeLocation& operator*() const { return location_; }

private:
    LazyPath lazy_path_;
    EntityKey entity_;
    MergeLocation location_;
};

ValueMerger::ValueMerger(const MergeInputs& files, const Reflector& reflector, Referee& referee)
    : files_(files),
      reflector_(reflector),
      referee_(referee),
      into_ours_{{files.base, files.ours}, {files.ours, files.ours}, {files.theirs, files.ours}} {}

Document ValueMerger::run() {
    const LazyPath root;
    return revise(files_.ours, are_streams(files_), merge(roots_of(files_, reflector_), {root}));
}

bool ValueMerger::is_disputed(Side side, const Value& value, const MergeLocation& location) const {
    return referee_.disputes().concern(side, value, location.is_inside_disputed);
}

/// Whether the two files write the entry alike, with its key and any comments inside it.
bool ValueMerger::has_same_entry(Side a, Side b, const MergeLocation& location) const {
    const std::string_view entry = written_entry(files_[a].source().text(), location.entries[a]);
    return !entry.empty() && entry == written_entry(files_[b].source().text(), location.entries[b]);
}

Revision ValueMerger::take(Side side, const Triple& values, const MergeLocation& location) const {
    // The base has no text for a value that both sides added.
    const bool is_added = !files_.base.source().holds(values.base.node().source());
    if (side == Side::ours || (side == Side::base && is_added)) return {};
    // A file of one document may have been taken for a list of one, which is not what is to be written.
    const Node& node = location.lazy_path.container ? values[side].node() : files_[side].root();
    Revision revision{.replacement = into_ours_[side].spelled(node, location.entries[side])};
    if (has_same_entry(Side::base, Side::ours, location))
        revision.entry_text = into_ours_[side].entry_text(location.entries[side], location.entries.ours);
    return revision.entry_text.empty() && is_same_text(values.ours.node(), values[side].node()) ? Revision() : revision;
}

Revision ValueMerger::merge(const Triple& values, const MergeLocation& location) {
    const auto is_same = [&](Side a, Side b) {
        return is_same_text(values[a].node(), values[b].node()) &&
               written_key(location.entries[a]) == written_key(location.entries[b]);
    };
    if (is_same(Side::ours, Side::theirs)) return {};
    const bool follows_winner =
        is_disputed(Side::ours, values.ours, location) || is_disputed(Side::theirs, values.theirs, location);
    if (!follows_winner && is_same(Side::base, Side::theirs)) return {};
    if (!follows_winner && is_same(Side::base, Side::ours) && has_same_entry(Side::base, Side::ours, location) &&
        into_ours_.theirs.keeps_text(values.theirs.node(), location.entries.theirs))
        return take(Side::theirs, values, location);

    Revision revision = has_common_entries(values) ? merge_entries(values, location)
                        : follows_winner           ? take(referee_.winner(), values, location)
                                                   : merge_whole(values, location);
    if (!revision.replacement && anchor_of(values.ours).empty() && anchor_of(values.base).empty() &&
        !values.ours.node().source().empty())
        revision.new_anchor = anchor_of(values.theirs);
    if (files_.ours.syntax() == files_.theirs.syntax() &&
        written_key(location.entries.ours) == written_key(location.entries.base) &&
        written_key(location.entries.ours) != written_key(location.entries.theirs) &&
        !written_key(location.entries.ours).empty())
        revision.new_key = written_key(location.entries.theirs);
    return revision;
}

Revision ValueMerger::merge_whole(const Triple& values, const MergeLocation& location) {
    const auto& [base, ours, theirs] = values;
    const Difference our_change = difference_between(base, ours);
    const Difference their_change = difference_between(base, theirs);
    const Difference apart = difference_between(ours, theirs);
    if (apart <= Difference::spelling) {
        const bool only_theirs_respelled = our_change == Difference::none && !ours.node().is_alias() &&
                                           !theirs.node().is_alias() && ours.node().syntax() == theirs.node().syntax();
        return only_theirs_respelled ? take(Side::theirs, values, location) : Revision();
    }
    if (our_change != their_change)
        return their_change > our_change ? take(Side::theirs, values, location) : Revision();

    // Both sides drew on a counter of ids, so it must end above both.
    const auto our_count = parse_unsigned(ours.node().text());
    const auto their_count = parse_unsigned(theirs.node().text());
    if (ours.get(&Attributes::counts) && our_count && their_count)
        return their_count > our_count ? take(Side::theirs, values, location) : Revision();
    if (our_change < Difference::real || apart < Difference::real) {
        if (is_dispensable(ours)) referee_.note_derived(Side::ours, ours, location, say_both_changed(values));
        return {};
    }
    const auto written = [&](Side side) {
        return into_ours_[side].spelled(values[side].node(), location.entries[side]);
    };
    if (!ours.get(&Attributes::opaque) && !ours.get(&Attributes::whole) && ours.node().shape() == Shape::string &&
        base.node().shape() == Shape::string) {
        const auto text = long_texts_.merge({written(Side::base), written(Side::ours), written(Side::theirs)});
        if (text) return {.replacement = text};
    }
    return take(referee_.decide(Side::ours, ours, location, say_both_changed(values)), values, location);
}

ValueMerger::Verdict ValueMerger::judge_one_sided(const Triple& containers, const Origin& origin,
                                                  const MergeLocation& location, bool is_guess) {
    const Side holder = first_holder(origin);
    const Value value = containers[holder].child(origin[holder]);
    const bool is_entity = containers.ours.defines() != nullptr;
    const auto as_in = [&](Side winner) { return Verdict{origin.is_in(winner), winner}; };
    if (is_entity ? location.is_inside_disputed : is_disputed(holder, value, location)) return as_in(referee_.winner());
    if (!origin.is_in(Side::base)) return as_in(holder);

    const Value base = containers.base.child(origin.base);
    const Difference change = difference_between(base, value);
    if (change < Difference::real && !is_guess) return {.stays = false};
    const bool was_moved = is_entity && referee_.numbering().is_in(opposite(holder), *location.entity);
    const std::string message = change == Difference::real
                                    ? say_changed_and_deleted(holder, base, value, was_moved ? "moved" : "deleted")
                                    : say_not_surely_the_same(holder, base, value, nullptr);
    return as_in(referee_.decide(holder, value, location, message,
                                 is_entity ? Conflict::Scope::deletion : Conflict::Scope::value));
}

ValueMerger::Verdict ValueMerger::judge_two_sided(const Triple& containers, const Origin& origin,
                                                  const MergeLocation& location, Three<bool> is_guess) {
    const bool has_doubt = is_guess.ours || is_guess.theirs;
    if (origin.is_in(Side::base) && !has_doubt) return {};
    const auto value = [&](Side side) { return containers[side].child(origin[side]); };
    const bool is_entity = containers.ours.defines() != nullptr;
    const auto as_in = [&](Side winner) { return Verdict{origin.is_in(winner), winner}; };
    const auto conflict = [&](const std::string& message) {
        return as_in(referee_.decide(Side::ours, value(Side::ours), location, message,
                                     is_entity ? Conflict::Scope::whole_entity : Conflict::Scope::value));
    };
    if (!origin.is_in(Side::base)) {
        if (!really_differ(value(Side::ours), value(Side::theirs))) return as_in(Side::ours);
        if (can_join(value(Side::ours), value(Side::theirs))) return {};
        return conflict(say_both_wrote("inserted this", value(Side::ours), value(Side::theirs)));
    }
    const auto is_in_dispute = [&](Side side) { return is_disputed(side, value(side), location); };
    if ((is_entity && location.is_inside_disputed) || std::ranges::any_of(ours_and_theirs, is_in_dispute))
        return as_in(referee_.winner());
    if (!really_differ(value(Side::ours), value(Side::theirs))) return {};
    for (const Side side : ours_and_theirs) {
        const Value other = value(opposite(side));
        if (!is_guess[side] || !really_differ(value(Side::base), other)) continue;
        const bool are_edited_scalars = !other.node().is_container() && really_differ(value(Side::base), value(side));
        if (are_edited_scalars) return {};
        return conflict(say_not_surely_the_same(side, value(Side::base), value(side), &other));
    }
    return {};
}

ValueMerger::Verdict ValueMerger::judge(const Triple& containers, const Candidates& candidates, const Origin& origin,
                                        const MergeLocation& location) {
    const Side holder = first_holder(origin);
    if (holder == Side::base) return {.taken_from = Side::base};
    Three<bool> is_guess{};
    for (const Side side : ours_and_theirs) {
        is_guess[side] = origin.is_in(Side::base) &&
                         (candidates.is_guess(side, origin.base) ||
                          (containers.ours.defines() && referee_.numbering().guessed(side).contains(*location.entity)));
    }
    return origin.is_in(Side::ours) && origin.is_in(Side::theirs)
               ? judge_two_sided(containers, origin, location, is_guess)
               : judge_one_sided(containers, origin, location, is_guess[holder]);
}

/// For an entry that ours has, and that stays.
Revision ValueMerger::merge_entry(const Triple& containers, const Origin& origin, Verdict verdict,
                                  const MergeLocation& location) {
    if (verdict.taken_from == Side::ours) return {};
    const Value ours = containers.ours.child(origin.ours);
    Triple values{origin.is_in(Side::base) ? containers.base.child(origin.base) : emptied(ours), ours,
                  origin.is_in(Side::theirs) ? containers.theirs.child(origin.theirs) : ours};
    // Unity writes a list of pairs as `{}` while it is empty.
    if (!verdict.taken_from && ours.get(&Attributes::key) && values.base.node().is_map() && values.base.size() == 0 &&
        ours.node().is_list() && values.theirs.node().is_list())
        values.base = emptied(ours);
    return verdict.taken_from ? take(*verdict.taken_from, values, location) : merge(values, location);
}

Revision ValueMerger::merge_entries(const Triple& containers, const MergeLocation& location) {
    const Candidates candidates = find_candidates(containers, location, referee_);
    if (candidates.whole_from) return take(*candidates.whole_from, containers, location);

    Revision revision;
    const std::string* space = containers.ours.defines();
    std::vector<std::string>* index_list =
        space && is_numbered_by_index(containers.ours) ? &index_lists_[*space] : nullptr;
    std::vector<KeptEntry> kept;
    for (const Origin& origin : candidates.entries) {
        const EntryLocation entry(containers, origin, location, referee_);
        const Verdict verdict = judge(containers, candidates, origin, *entry);
        if (!verdict.stays) continue;
        if (index_list) index_list->push_back((*entry).entity->id);
        kept.push_back({origin, verdict.taken_from.value_or(Side::ours)});
        if (!origin.is_in(Side::ours)) continue;
        if (Revision inner = merge_entry(containers, origin, verdict, *entry); !inner.empty())
            revision.inner.push_back({origin.ours, std::move(inner)});
    }
    rearrange({containers, candidates, into_ours_, files_.base.source().text()}, kept, revision);
    return revision;
}

}  // namespace reflectdiff
