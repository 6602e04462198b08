#include "patch/from_diff.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/parallel.hpp"
#include "patch/long_values.hpp"
#include "patch/safeguards.hpp"
#include "patch/value_extractor.hpp"
#include "reflect/entities.hpp"
#include "syntax/equality.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {
namespace {

using Op = Change::Op;

bool is_arrival(const Change& change) {
    return change.op == Op::insert || change.op == Op::move;
}

/// The inserts and moves of a container, in the order that they will have.
std::vector<const Change*> arrivals_of(const Change& container) {
    std::vector<std::tuple<Index, Index, const Change*>> places;
    for (const Change& child : container.children) {
        if (is_arrival(child)) places.emplace_back(child.gap, child.new_index, &child);
    }
    std::ranges::sort(places);
    std::vector<const Change*> arrivals;
    arrivals.reserve(places.size());
    for (const auto& place : places) arrivals.push_back(std::get<2>(place));
    return arrivals;
}

/// Whether the patch finds the elements of a list by index. It does so even where the diff guessed a key, if the
/// indices are ids and the change shifts them.
bool goes_by_index(const Change& change, const Value& before) {
    if (!change.before->is_list() || change.pairing == Pairing::members) return false;
    const auto shifts = [](const Change& child) { return is_arrival(child) || child.op == Op::remove; };
    return !change.fields ||
           (before.defines() && is_numbered_by_index(before) && std::ranges::any_of(change.children, shifts));
}

/// For each child of a container's change, the index that its entry has once the change is made.
std::vector<std::size_t> result_indices(const Change& container) {
    std::vector<Index> leaving;
    for (const Change& child : container.children) {
        if (child.op == Op::remove || child.op == Op::move) leaving.push_back(child.old_index);
    }
    const auto stayers_before = [&](Index index) {
        return index - static_cast<std::size_t>(std::ranges::lower_bound(leaving, index) - leaving.begin());
    };
    const std::vector<const Change*> arrivals = arrivals_of(container);
    std::vector<std::size_t> indices(container.children.size());
    for (std::size_t k = 0; k < arrivals.size(); ++k)
        indices[arrivals[k] - container.children.data()] = stayers_before(arrivals[k]->gap) + k;
    for (std::size_t k = 0; k < indices.size(); ++k) {
        const Change& child = container.children[k];
        if (is_arrival(child)) continue;
        const bool has_moved =
            k > 0 && container.children[k - 1].op == Op::move && container.children[k - 1].old_index == child.old_index;
        const auto arrived = std::ranges::upper_bound(arrivals, child.old_index, {}, &Change::gap) - arrivals.begin();
        indices[k] = has_moved ? indices[k - 1] : stayers_before(child.old_index) + static_cast<std::size_t>(arrived);
    }
    return indices;
}

/// `inside` gives the Revision for a child that stays.
Revision revision_with(const Change& change, const std::function<Revision(const Change&)>& inside) {
    if (change.op != Op::descend) return {.replacement = SpelledValue{*change.after}};
    Revision revision;
    for (const Change& child : change.children) {
        if (child.op == Op::remove || child.op == Op::move) {
            revision.removals.push_back({.index = child.old_index, .moved = child.op == Op::move});
        } else if (child.op != Op::insert) {
            revision.inner.push_back({child.old_index, inside(child)});
        }
    }
    for (const Change* arrival : arrivals_of(change)) {
        Revision::Addition addition{.gap = arrival->gap, .value = {*arrival->after}};
        if (arrival->op == Op::move) addition.moved_from = arrival->old_index;
        if (change.after->is_map()) addition.key = {change.after->key(arrival->new_index)};
        revision.additions.push_back(addition);
    }
    return revision;
}

/// Places are given relative to the result of the patch, which differs from the new file if anything was left out.
class ScriptBuilder {
public:
    explicit ScriptBuilder(const Comparison& comparison)
        : forward_(comparison.after, comparison.before), backward_(comparison.before, comparison.after) {}

    Stage stage(const Comparison& comparison) {
        const Change& change = *comparison.change;
        const Versions root{comparison.old_root(), comparison.reflector->root(outcome(change))};
        Stage stage{EditStage{.root = edit(change, nullptr, root, nullptr), .layout = forward_.layout()},
                    comparison.as_streams && change.op == Op::descend};
        safeguards_.add_to_stage(stage, root);
        return stage;
    }

private:
    ValueEdit edit(const Change& change, const Change* parent, const Versions& versions, const Versions* holder) {
        const EntryRef before = parent ? EntryRef{parent->before, change.old_index} : EntryRef();
        const EntryRef after = parent ? EntryRef{parent->after, change.new_index} : EntryRef();
        if (change.op == Op::descend) {
            ValueEdit entries =
                goes_by_index(change, versions.before) ? by_index(change, versions, holder) : by_key(change, versions);
            if (!parent || !forward_.needs_replacement(after, before) || !same_value(outcome(change), *change.after))
                return entries;
        }
        if (change.has_runs) return {.splice = splice_of_numbers(*change.before, *change.after)};
        ValueEdit::Replacement whole{backward_.stored_value(*change.before, before, after),
                                     forward_.stored_value(*change.after, after, before)};
        if (std::optional<Splice> splice = splice_of_string(*change.before, whole.before, *change.after, whole.after))
            return {.splice = std::move(*splice)};
        return {.replacement = std::move(whole)};
    }

    /// One EntryEdit for each entry that `container` changes, and for each child, which of them is its.
    std::vector<EntryEdit> entries(const Change& container, const Versions& versions,
                                   std::vector<std::size_t>& entry_of) {
        const std::vector<std::size_t> indices = result_indices(container);
        const bool is_by_index = goes_by_index(container, versions.before);
        const Safeguards::Container guarded{versions, is_by_index ? nullptr : container.fields.get(),
                                            container.pairing == Pairing::members};
        std::vector<EntryEdit> edits;
        edits.reserve(container.children.size());
        std::ptrdiff_t growth = 0;
        const Change* previous = nullptr;
        for (const Change& child : container.children) {
            if (!previous || previous->op != Op::move || previous->old_index != child.old_index) edits.emplace_back();
            previous = &child;
            entry_of.push_back(edits.size() - 1);
            EntryEdit& entry = edits.back();
            // A member of a set has no identity but its value, so an edit of it is one member for another.
            const bool is_swap = container.pairing == Pairing::members && child.before && child.after;
            if (child.op == Op::remove || is_swap) {
                const auto place = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
                    child.old_index + growth--, 0, static_cast<std::ptrdiff_t>(container.after->size())));
                entry.before.stored =
                    backward_.stored_entry({container.before, child.old_index}, {container.after, place});
            }
            if (child.op == Op::insert || is_swap) {
                ++growth;
                entry.after.stored =
                    forward_.stored_entry({container.after, child.new_index}, {container.before, child.position()});
            }
            entry.moves |= child.op == Op::move;
            const std::size_t index = indices[entry_of.size() - 1];
            if (is_by_index) {
                entry.before.index = child.before ? child.old_index : 0;
                entry.after.index = child.after ? index : 0;
            }
            safeguards_.add_to_entry(entry, guarded, child, index);
            if (child.before && child.after && child.op != Op::move && !is_swap) {
                entry.inner = edit(
                    child, &container,
                    {versions.before.child(child.old_index), versions.after.child(index, child.old_index)}, &versions);
            }
        }
        return edits;
    }

    ValueEdit by_key(const Change& container, const Versions& versions) {
        static const KeyFields whole_value({Path()});
        const KeyFields* fields = container.pairing == Pairing::members ? &whole_value : container.fields.get();
        const Steps old_steps(*container.before, fields, container.repeats && container.pairing != Pairing::members);
        const Steps new_steps(*container.after, fields, container.repeats && container.pairing != Pairing::members);
        std::vector<std::size_t> entry_of;
        ValueEdit edit{.entries = entries(container, versions, entry_of)};
        const auto entry_for = [&](const Change& child) -> EntryEdit& {
            return edit.entries[entry_of[&child - container.children.data()]];
        };
        const auto id_of = [&](const Change& child) {
            return child.before ? old_steps(child.old_index) : new_steps(child.new_index);
        };
        std::vector<bool> leaves(container.before->size());
        for (const Change& child : container.children) {
            if (entry_for(child).leaves()) leaves[child.old_index] = true;
        }
        const auto name_old_places = [&] {
            for (const Change& child : container.children) {
                EntryEdit& entry = entry_for(child);
                entry.id = id_of(child);
                if (child.before && leaves[child.old_index] && child.old_index > 0)
                    entry.before.behind = old_steps(child.old_index - 1);
            }
        };
        const auto name_new_places = [&] {
            const Change* previous = nullptr;
            for (const Change* arrival : arrivals_of(container)) {
                std::size_t stayer = arrival->gap;
                const std::size_t floor = previous ? previous->gap : 0;
                while (stayer > floor && leaves[stayer - 1]) --stayer;
                if (stayer > floor || previous)
                    entry_for(*arrival).after.behind = stayer > floor ? old_steps(stayer - 1) : id_of(*previous);
                previous = arrival;
            }
        };
        constexpr std::size_t bytes_per_change = 16;
        run_both(bytes_per_change * entry_of.size(), name_old_places, name_new_places);
        if (container.pairing == Pairing::members) number_members(edit, container, whole_value);
        join_namesakes(edit);
        return edit;
    }

    /// Splits each swap of members in two, and numbers equal members so that the last ones are those that come and go.
    static void number_members(ValueEdit& edit, const Change& container, const KeyFields& whole_value) {
        std::unordered_map<Hash, std::size_t> counts;
        for (const Hash member : identity_hashes(*container.before, whole_value)) ++counts[member];
        for (std::size_t k = 0; k < container.children.size(); ++k) {
            if (!edit.entries[k].before.stored || !edit.entries[k].after.stored) continue;
            EntryEdit arrival{.id = whole_value.step_for(*container.children[k].after),
                              .after = std::exchange(edit.entries[k].after, {})};
            arrival.after.behind = edit.entries[k].before.behind;
            edit.entries.push_back(std::move(arrival));
        }
        for (EntryEdit& entry : edit.entries) {
            if (entry.before.stored) entry.id.nth = --counts[hash_of(entry.id)];
        }
        for (EntryEdit& entry : edit.entries) {
            if (entry.after.stored) entry.id.nth = counts[hash_of(entry.id)]++;
        }
    }

    /// An entry may go and another of its name come, as when the key `1` gives way to `"1"`.
    static void join_namesakes(ValueEdit& edit) {
        std::unordered_map<Hash, EntryEdit*> removed;
        for (EntryEdit& entry : edit.entries) {
            if (entry.before.stored) removed[full_hash(entry.id)] = &entry;
        }
        for (EntryEdit& entry : edit.entries) {
            const auto namesake = entry.was_there() ? removed.end() : removed.find(full_hash(entry.id));
            if (namesake != removed.end()) namesake->second->after = std::exchange(entry.after, {});
        }
        std::erase_if(edit.entries, [](const EntryEdit& entry) {
            return !entry.leaves() && !entry.arrives() && entry.inner.empty();
        });
    }

    ValueEdit by_index(const Change& container, const Versions& versions, const Versions* holder) {
        std::vector<std::size_t> entry_of;
        ValueEdit edit{.entries = entries(container, versions, entry_of), .length = container.before->size()};
        if (const std::optional<ValueEdit::Grid> grid = grid_of(versions, holder)) edit.grid = *grid;
        const bool is_declared_grid = edit.grid && versions.before.grid_width();
        if (!is_declared_grid && !has_fixed_places(container)) add_short_hashes(edit, container, entry_of);
        // The diff saw an undeclared grid as a list, so its edit goes by x and y only if nothing else is needed.
        if (edit.grid && !is_declared_grid && (!edit.context.empty() || edit.rearranges())) edit.grid.reset();
        safeguards_.add_to_list(edit, versions, hasher_);
        return edit;
    }

    /// In a tuple, a vector or a grid, the index is the identity; the length and the old value are all the proof there
    /// is.
    static bool has_fixed_places(const Change& container) {
        if (container.pairing != Pairing::position || container.before->size() != container.after->size()) return false;
        const auto is_number = [](const Change& child) {
            return child.op == Op::modify && child.before->shape() == Shape::number;
        };
        return container.kind != Kind::list || std::ranges::all_of(container.children, is_number);
    }

    /// The value that the change leaves. Each is built once, from those inside it.
    const Node& outcome(const Change& change) const {
        if (change.op != Op::descend) return *change.after;
        if (const auto known = outcomes_.find(&change); known != outcomes_.end()) return known->second;
        const Revision revision = revision_with(
            change, [&](const Change& child) { return Revision{.replacement = SpelledValue{outcome(child)}}; });
        return outcomes_[&change] = revised_value(*change.before, revision, arena_);
    }

    void add_short_hashes(ValueEdit& edit, const Change& container, std::span<const std::size_t> entry_of) const {
        std::vector<Index> touched;
        for (const Change& child : container.children) {
            if (child.before) touched.push_back(child.old_index);
        }
        const Node& list = *container.before;
        const auto add_context = [&](std::size_t index) {
            if (index < list.size() && !std::ranges::binary_search(touched, index) && !edit.context.contains(index))
                edit.context[index] = short_hash_of(list.value(index));
        };
        for (std::size_t k = 0; k < entry_of.size(); ++k) {
            const Change& child = container.children[k];
            EntryEdit& entry = edit.entries[entry_of[k]];
            if (is_arrival(child)) {
                add_context(std::size_t{child.gap} - 1);
                add_context(child.gap);
            }
            if (!child.before) continue;
            add_context(std::size_t{child.old_index} - 1);
            add_context(std::size_t{child.old_index} + 1);
            if (child.op == Op::remove || entry.inner.replacement) continue;
            entry.before.short_hash = static_cast<ShortHash>(hasher_(*child.before));
            entry.after.short_hash =
                child.op == Op::move ? entry.before.short_hash : static_cast<ShortHash>(hasher_(outcome(child)));
        }
    }

    ValueExtractor forward_;
    ValueExtractor backward_;
    Safeguards safeguards_;
    mutable Arena arena_;
    mutable std::unordered_map<const Change*, Node> outcomes_;
    mutable ValueHasher hasher_;
};

Stage renumbering_stage(const Comparison& comparison) {
    const Renumbering renumbering{comparison.renumbering.spaces};
    const Document original = Document::parse(comparison.old_file, comparison.before.syntax());
    const Node& before = original.root(comparison.as_streams);
    const Node& after = comparison.before.root(comparison.as_streams);
    Stage stage{renumbering, comparison.as_streams};
    run_both(
        comparison.old_file.text().size(),
        [&] { stage.old_mentions = hash_of_left_behind(before, after, renumbering); },
        [&] { stage.new_mentions = hash_of_left_behind(after, before, renumbering.inverse()); });
    return stage;
}

}  // namespace

Revision revision_of(const Change& change) {
    return revision_with(change, revision_of);
}

PatchScript make_script(const Comparison& comparison) {
    PatchScript script;
    const auto build = [&] {
        if (!comparison.renumbering.empty()) script.stages.push_back(renumbering_stage(comparison));
        if (comparison.change) script.stages.push_back(ScriptBuilder(comparison).stage(comparison));
    };
    run_both(comparison.old_file.text().size() / 16, build, [&] {
        if (comparison.before.root().is_abridged()) return;
        script.old_hash = comparison.old_file.hash();
        script.new_hash = comparison.new_file.hash();
    });
    for (const Document* file : {&comparison.before, &comparison.after}) {
        if (!file->dialect().predecessor) continue;
        for (Stage& stage : script.stages) stage.dialect = &file->dialect();
    }
    return script;
}

}  // namespace reflectdiff
