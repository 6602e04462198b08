#include "patch/from_diff.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/parallel.hpp"
#include "patch/carrier.hpp"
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

/// `inside` gives the Revision for a child that stays.
Revision revision_with(const Change& change, const std::function<Revision(const Change&)>& inside) {
    if (change.op != Op::descend) return {.replacement = Piece{*change.after}};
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

    [[nodiscard]] const std::string& layout() const { return forward_.layout(); }

    Edit edit(const Change& change, const Change* parent) const {
        if (change.op == Op::descend)
            return change.before->is_list() && !change.fields && change.pairing != Pairing::members ? by_index(change)
                                                                                                    : by_key(change);
        const EntryRef before = parent ? EntryRef{parent->before, change.old_index} : EntryRef();
        const EntryRef after = parent ? EntryRef{parent->after, change.new_index} : EntryRef();
        return {.replacement = Edit::Replacement{backward_.literal(*change.before, before, after),
                                                 forward_.literal(*change.after, after, before)}};
    }

private:
    /// One EntryEdit for each entry that `container` changes, and for each child, which of them is its.
    std::vector<EntryEdit> entries(const Change& container, std::vector<std::size_t>& entry_of) const {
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
                entry.before.item = backward_.item({container.before, child.old_index}, {container.after, place});
            }
            if (child.op == Op::insert || is_swap) {
                ++growth;
                entry.after.item =
                    forward_.item({container.after, child.new_index}, {container.before, child.position()});
            }
            entry.moves |= child.op == Op::move;
            if (child.before && child.after && child.op != Op::move && !is_swap) entry.inner = edit(child, &container);
        }
        return edits;
    }

    Edit by_key(const Change& container) const {
        static const KeyFields whole_value({Path()});
        const KeyFields* fields = container.pairing == Pairing::members ? &whole_value : container.fields.get();
        const Steps old_steps(*container.before, fields, container.repeats && container.pairing != Pairing::members);
        const Steps new_steps(*container.after, fields, container.repeats && container.pairing != Pairing::members);
        std::vector<std::size_t> entry_of;
        Edit edit{.entries = entries(container, entry_of)};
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
    static void number_members(Edit& edit, const Change& container, const KeyFields& whole_value) {
        std::unordered_map<Hash, std::size_t> counts;
        for (const Hash member : identity_hashes(*container.before, whole_value)) ++counts[member];
        for (std::size_t k = 0; k < container.children.size(); ++k) {
            if (!edit.entries[k].before.item || !edit.entries[k].after.item) continue;
            EntryEdit arrival{.id = whole_value.step_for(*container.children[k].after),
                              .after = std::exchange(edit.entries[k].after, {})};
            arrival.after.behind = edit.entries[k].before.behind;
            edit.entries.push_back(std::move(arrival));
        }
        for (EntryEdit& entry : edit.entries) {
            if (entry.before.item) entry.id.nth = --counts[hash_of(entry.id)];
        }
        for (EntryEdit& entry : edit.entries) {
            if (entry.after.item) entry.id.nth = counts[hash_of(entry.id)]++;
        }
    }

    /// An entry may go and another of its name come, as when the key `1` gives way to `"1"`.
    static void join_namesakes(Edit& edit) {
        std::unordered_map<Hash, EntryEdit*> removed;
        for (EntryEdit& entry : edit.entries) {
            if (entry.before.item) removed[full_hash(entry.id)] = &entry;
        }
        for (EntryEdit& entry : edit.entries) {
            const auto namesake = entry.was_there() ? removed.end() : removed.find(full_hash(entry.id));
            if (namesake != removed.end()) namesake->second->after = std::exchange(entry.after, {});
        }
        std::erase_if(edit.entries, [](const EntryEdit& entry) {
            return !entry.leaves() && !entry.arrives() && entry.inner.empty();
        });
    }

    Edit by_index(const Change& container) const {
        const Node& list = *container.before;
        std::vector<std::size_t> entry_of;
        Edit edit{.entries = entries(container, entry_of), .length = list.size()};
        std::vector<Index> leaving;
        std::vector<Index> touched;
        for (std::size_t k = 0; k < entry_of.size(); ++k) {
            const Change& child = container.children[k];
            if (!child.before) continue;
            edit.entries[entry_of[k]].before.index = child.old_index;
            touched.push_back(child.old_index);
            if (child.op == Op::remove || child.op == Op::move) leaving.push_back(child.old_index);
        }
        std::size_t arrived = 0;
        for (const Change* arrival : arrivals_of(container)) {
            const auto left =
                static_cast<std::size_t>(std::ranges::lower_bound(leaving, arrival->gap) - leaving.begin());
            edit.entries[entry_of[arrival - container.children.data()]].after.index = arrival->gap - left + arrived++;
        }
        const Shift shift(edit);
        for (EntryEdit& entry : edit.entries) {
            if (!entry.leaves() && !entry.arrives()) entry.after.index = shift.forward(entry.before.index);
        }
        if (!has_fixed_places(container)) add_witnesses(edit, container, entry_of, touched);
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
        const Revision revision =
            revision_with(change, [&](const Change& child) { return Revision{.replacement = Piece{outcome(child)}}; });
        return outcomes_[&change] = revised_value(*change.before, revision, arena_);
    }

    void add_witnesses(Edit& edit, const Change& container, std::span<const std::size_t> entry_of,
                       std::span<const Index> touched) const {
        const Node& list = *container.before;
        const auto add_context = [&](std::size_t index) {
            if (index < list.size() && !std::ranges::binary_search(touched, index) && !edit.context.contains(index))
                edit.context[index] = witness_of(list.value(index));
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
            entry.before.witness = static_cast<Witness>(hasher_(*child.before));
            entry.after.witness =
                child.op == Op::move ? entry.before.witness : static_cast<Witness>(hasher_(outcome(child)));
        }
    }

    Carrier forward_;
    Carrier backward_;
    mutable Arena arena_;
    mutable std::unordered_map<const Change*, Node> outcomes_;
    mutable ValueHasher hasher_;
};

}  // namespace

Revision revision_of(const Change& change) {
    return revision_with(change, revision_of);
}

Script make_script(const Comparison& comparison) {
    Script script;
    const auto build = [&] {
        if (!comparison.renumbering.empty())
            script.stages.push_back({Renumbering{comparison.renumbering.spaces}, comparison.as_streams});
        if (!comparison.change) return;
        const ScriptBuilder builder(comparison);
        const bool replaces_root = comparison.change->op != Op::descend;
        script.stages.push_back({EditStage{builder.edit(*comparison.change, nullptr), builder.layout()},
                                 comparison.as_streams && !replaces_root});
    };
    run_both(comparison.old_file.text().size() / 16, build, [&] {
        script.old_hash = comparison.old_file.hash();
        script.new_hash = comparison.new_file.hash();
    });
    return script;
}

}  // namespace reflectdiff
