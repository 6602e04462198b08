#include "patch/safeguards.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// The id of an entry that is found by a key, as a reference would write it.
std::string id_text(const Node& container, const KeyFields* key, std::size_t index) {
    if (container.is_map()) return key_name(unwrapped(container.key(index)));
    if (!key || key->paths().size() != 1) return {};
    const ScopedUnfold element(container.value(index));
    const std::optional<Node> id = find_at(*element, key->paths()[0]);
    return id ? std::string(unwrapped(*id).text()) : std::string();
}

std::vector<IdRange> joined_ranges(std::vector<IdRange> ranges) {
    std::ranges::sort(ranges);
    std::vector<IdRange> joined;
    for (const IdRange& range : ranges) {
        if (!joined.empty() && (range.first <= joined.back().last || range.first - 1 == joined.back().last)) {
            joined.back().last = std::max(joined.back().last, range.last);
        } else {
            joined.push_back(range);
        }
    }
    return joined;
}

/// Nothing if every short hash of the edit is unique in the list, both before and after.
Boxed<ValueEdit::Twins> twins_of(const ValueEdit& edit, const Versions& list, ValueHasher& hasher) {
    const IndexShift shift(edit);
    std::vector<ShortHash> before;
    before.reserve(list.before.size());
    for (const Node& element : list.before.node().children()) before.push_back(static_cast<ShortHash>(hasher(element)));
    std::vector<ShortHash> after(list.after.size());
    std::vector<bool> is_touched(before.size());
    std::unordered_map<ShortHash, std::array<std::size_t, 2>> counts;
    for (const auto& context : edit.context) counts[context.second];
    for (const EntryEdit& entry : edit.entries) {
        if (entry.was_there()) is_touched[entry.before.index] = true;
        if (entry.was_there()) counts[before[entry.before.index]];
        if (!entry.is_there()) continue;
        after[entry.after.index] = static_cast<ShortHash>(hasher(list.after.node().value(entry.after.index)));
        counts[after[entry.after.index]];
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!is_touched[i]) after[shift.forward(i)] = before[i];
    }
    ValueEdit::Twins twins{.before = short_hash_of_list(before), .after = short_hash_of_list(after)};
    const auto count = [&](const std::vector<ShortHash>& short_hashes, std::size_t side) {
        for (const ShortHash short_hash : short_hashes) {
            const auto known = counts.find(short_hash);
            if (known != counts.end() && ++known->second.at(side) == 2) twins.short_hashes.insert(short_hash);
        }
    };
    count(before, 0);
    count(after, 1);
    return twins.short_hashes.empty() ? Boxed<ValueEdit::Twins>() : std::move(twins);
}

std::size_t size_in(const Value& holder, std::string_view field) {
    const Node* size = holder.node().find(field);
    return size ? parse_unsigned(unwrapped(*size).text()).value_or(0) : 0;
}

}  // namespace

std::optional<ValueEdit::Grid> grid_of(const Versions& list, const Versions* holder) {
    if (const auto& declared = list.before.get(&Attributes::grid)) {
        const ValueEdit::Grid grid{parse_unsigned(*declared) ? "" : *declared, list.before.grid_width().value_or(0),
                                   list.after.grid_width().value_or(0)};
        return grid.old_width > 0 && grid.new_width > 0 ? std::optional(grid) : std::nullopt;
    }
    if (!holder || list.before.size() == 0 || list.before.node().value(0).is_container()) return std::nullopt;
    const auto cells = [](const Value& map) { return size_in(map, "width") * size_in(map, "height"); };
    if (cells(holder->before) != list.before.size() || cells(holder->after) != list.after.size() ||
        list.after.size() == 0)
        return std::nullopt;
    return ValueEdit::Grid{"width", size_in(holder->before, "width"), size_in(holder->after, "width")};
}

ContainerSurvey& Safeguards::survey_of(const Value& container, const KeyFields* key, ContainerSurvey* earlier) {
    const auto name = std::pair(container.node().children().data(), key ? key->names() : std::vector<std::string>());
    return surveys_.try_emplace(name, container, key, addressing_of(container, key), earlier).first->second;
}

void Safeguards::note_references(const Container& container, const Change& child, std::size_t result_index) {
    const Value& edited = container.versions.before;
    const bool concerns_tables = edited.may_hold(Feature::table_use) || edited.may_hold(Feature::table);
    if (concerns_tables) {
        old_entries_.add_container(edited.node());
        new_entries_.add_container(edited.node());
    }
    if (child.op == Change::Op::move) return;
    const auto note = [&](ReferentCollector& collector, const Value& parent, std::size_t index) {
        collector.add_key(parent, index);
        if (child.op == Change::Op::descend || child.has_runs || parent.get(&Attributes::grid)) return;
        const bool has_id = container.key || parent.defines();
        collector.add_value(parent.child(index), has_id ? id_text(parent.node(), container.key, index) : "");
    };
    if (child.before) note(old_values_, container.versions.before, child.old_index);
    if (child.after) note(new_values_, container.versions.after, result_index);
    if (child.op == Change::Op::descend || !concerns_tables) return;
    if (child.before) old_entries_.add_value(*child.before);
    if (child.after) new_entries_.add_value(*child.after);
}

void Safeguards::add_to_entry(EntryEdit& entry, const Container& container, const Change& child,
                              std::size_t result_index) {
    const auto& [versions, key, is_set] = container;
    note_references(container, child, result_index);
    const bool is_replaced = child.op == Change::Op::modify || child.op == Change::Op::replace;
    const Node& node = child.before ? *child.before : *child.after;
    if (is_set || is_replaced || !node.is_container()) return;

    const Addressing addressing = addressing_of(versions.before, key);
    if (!child.before || !child.after) {
        // A value that comes or goes is its own proof, but another file may have other references to an entity.
        const std::string id = child.before ? id_text(versions.before.node(), key, child.old_index)
                                            : id_text(versions.after.node(), key, result_index);
        const bool may_be_referred_to =
            addressing != Addressing::sure || (versions.before.defines() && is_beyond_chance(id));
        if (const auto number = parse_unsigned(id); number && may_be_referred_to)
            (child.before ? old_reassigned_ : new_reassigned_).push_back({*number, *number});
        return;
    }
    std::optional<ContainerSurvey> old_local;
    std::optional<ContainerSurvey> new_local;
    const bool needs_no_count = addressing == Addressing::sure;
    ContainerSurvey& old_survey =
        needs_no_count ? old_local.emplace(versions.before, key, addressing) : survey_of(versions.before, key);
    ContainerSurvey& new_survey = needs_no_count ? new_local.emplace(versions.after, key, addressing)
                                                 : survey_of(versions.after, key, &old_survey);
    const SurveyedEntry before{old_survey, child.old_index};
    const SurveyedEntry after{new_survey, result_index};
    auto [proof, may_be_another] = prove(before, after);

    if (proof.by == Proof::By::content || proof.by == Proof::By::key) {
        entry.before.short_hash = short_hash_without_key(before.node(), old_survey.key());
        entry.after.short_hash = short_hash_without_key(after.node(), old_survey.key());
    }
    if (may_be_another && (addressing != Addressing::index || versions.before.defines())) {
        const auto id = addressing == Addressing::index
                            ? child.old_index
                            : parse_unsigned(id_text(versions.before.node(), key, child.old_index));
        if (id) note_reassigned({*id, *id});
    }
    // In a list with no key the short hash already covers the marks.
    if (addressing == Addressing::index && proof.by == Proof::By::address) proof.marks.clear();
    if (proof != Proof()) entry.who = std::move(proof);
}

void Safeguards::note_reassigned(IdRange ids) {
    old_reassigned_.push_back(ids);
    new_reassigned_.push_back(ids);
}

void Safeguards::note_shifted_indices(const ValueEdit& edit) {
    std::size_t first = *edit.length;
    for (const EntryEdit& entry : edit.entries) {
        if (entry.leaves()) first = std::min(first, entry.before.index);
        if (entry.arrives()) first = std::min(first, entry.after.index);
    }
    const std::size_t new_length = IndexShift(edit).new_length();
    if (first < *edit.length) old_reassigned_.push_back({first, *edit.length - 1});
    if (first < new_length) new_reassigned_.push_back({first, new_length - 1});
}

void Safeguards::add_to_list(ValueEdit& edit, const Versions& versions, ValueHasher& hasher) {
    if (versions.before.defines() && edit.rearranges()) {
        edit.is_numbered = true;
        note_shifted_indices(edit);
    }
    // A list is abridged only where none of the elements that remain has a twin.
    if (edit.has_short_hashes() && !versions.before.node().is_abridged()) edit.twins = twins_of(edit, versions, hasher);
}

void Safeguards::add_to_stage(Stage& stage, const Versions& root) {
    auto& edits = std::get<EditStage>(stage.work);
    if (edits.root.replacement) return;
    edits.root_tag = tag_to_prove(root.before.node());
    const auto survey = [&](const Value& container, const KeyFields* key) -> ContainerSurvey& {
        return survey_of(container, key);
    };
    edits.old_referents = old_values_.finish(root.before, survey);
    edits.new_referents = new_values_.finish(root.after, survey);
    old_entries_.find_touched_tables(root.before);
    new_entries_.find_touched_tables(root.after);
    std::ranges::move(old_entries_.finish(root.before, new_entries_), std::back_inserter(edits.old_referents));
    std::ranges::move(new_entries_.finish(root.after, old_entries_), std::back_inserter(edits.new_referents));
    // The mentions of an id can be counted only in a whole file.
    if (root.before.node().is_abridged()) return;
    edits.old_reassigned = joined_ranges(std::move(old_reassigned_));
    edits.new_reassigned = joined_ranges(std::move(new_reassigned_));
    const auto mentions = [](const Value& side, std::span<const IdRange> ids) {
        return ids.empty() ? std::nullopt : std::optional(hash_of_mentions(side.node(), ids));
    };
    run_both(
        root.before.node().source().size(), [&] { stage.old_mentions = mentions(root.before, edits.old_reassigned); },
        [&] { stage.new_mentions = mentions(root.after, edits.new_reassigned); });
}

}  // namespace reflectdiff
