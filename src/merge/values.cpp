#include "merge/values.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "diff/subsequence.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/editor.hpp"
#include "syntax/edit/fragment.hpp"

namespace reflectdiff {
namespace {

std::string brief(const Value& value) {
    const Node& node = value.node();
    if (node.shape() == Shape::absent) return "nothing";
    return abbreviate(print_fragment(node, node.syntax() == Syntax::ron ? Syntax::ron : Syntax::json), 40);
}

}  // namespace

struct ValueMerger::Containers {
    const Triple& values;
    const Trail& trail;
    Descent ours;
    Descent theirs;
};

ValueMerger::ValueMerger(const MergeInputs& inputs, const Reflector& reflector, Side winner)
    : inputs_(inputs),
      reflector_(reflector),
      winner_(winner),
      carrier_(inputs.theirs, inputs.ours),
      our_lines_(inputs.ours.source()),
      their_lines_(inputs.theirs.source()) {}

Document ValueMerger::run() {
    const Triple roots = Triple::of(inputs_, reflector_);
    return revise(inputs_.ours, Triple::are_streams(inputs_), merge(roots, {}, {}));
}

bool ValueMerger::conflict(const Node& node, const Trail& trail, const std::string& message, Side side) {
    const Place place = side == Side::ours ? our_lines_.place(inputs_.ours.span_of(node))
                                           : their_lines_.place(inputs_.theirs.span_of(node));
    conflicts_.push_back({"conflict: " + message, place, to_string(trail.path())});
    return winner_ == Side::theirs;
}

Revision ValueMerger::take_theirs(const Node& theirs, EntryRef entry) const {
    return {.replacement = carrier_.piece(theirs, entry)};
}

Revision ValueMerger::merge(const Triple& triple, const Trail& trail, EntryRef theirs_entry) {
    const auto& [base, ours, theirs] = triple;
    if (base.node().same_bytes(theirs.node()) || ours.node().same_bytes(theirs.node()) || ours.is_hidden()) return {};
    // Of two equal elements, each side may seem to have deleted another.
    if (ours.node().is_list() && are_equal(ours, theirs)) return {};
    if (triple.has_common_entries()) return merge_entries(triple, trail);
    if (are_equal(base, theirs) || are_equal(ours, theirs)) return {};
    if (are_equal(base, ours)) return take_theirs(theirs.node(), theirs_entry);

    // Both sides drew on a counter of ids, so it must end above both.
    const auto our_count = parse_unsigned(ours.node().text());
    const auto their_count = parse_unsigned(theirs.node().text());
    const bool theirs_wins = ours.get(&Attributes::counts) && our_count && their_count
                                 ? their_count > our_count
                                 : conflict(ours.node(), trail,
                                            fmt::format("both sides changed {}: ours to {}, theirs to {}", brief(base),
                                                        brief(ours), brief(theirs)));
    return theirs_wins ? take_theirs(theirs.node(), theirs_entry) : Revision();
}

/// For each of theirs' entries, the one that ours inserted too: under the same key, or with the same value in one gap.
std::vector<Index> ValueMerger::find_twins(const Containers& containers) const {
    const auto& [base, ours, theirs] = containers.values;
    std::vector<Index> twins(theirs.size(), no_index);
    const auto inserted_by = [](const Descent& side) {
        std::vector<Index> inserted;
        for (Index j = 0; j < side.alignment.sources.size(); ++j) {
            if (side.source(j) == no_index) inserted.push_back(j);
        }
        return inserted;
    };
    const std::vector<Index> our_new = inserted_by(containers.ours);
    const std::vector<Index> their_new = inserted_by(containers.theirs);
    if (our_new.empty() || their_new.empty()) return twins;

    // A guess at a key depends on which list is the older, so it counts only if it is made both ways.
    Alignment across = Descent(ours, theirs).alignment;
    if (across.fields && !Descent(theirs, ours).alignment.fields) across.fields = nullptr;
    const OrderMerger merger(containers.ours, containers.theirs, twins);
    Hasher hasher(ours.node().syntax() == theirs.node().syntax());
    const auto identities = [&](const Value& container, Side side, const std::vector<Index>& inserted) {
        const bool has_keys = container.node().is_map() || across.fields;
        const std::vector<Hash> keys =
            has_keys ? identity_hashes(container.node(), across.fields ? *across.fields : KeyFields())
                     : std::vector<Hash>();
        const std::vector<Index> gaps = merger.gaps(side);
        std::vector<Hash> hashes;
        for (const Index j : inserted)
            hashes.push_back(
                has_keys ? keys[j]
                         : combine(across.pairing == Pairing::members ? 0 : gaps[j], hasher(container.child(j))));
        return hashes;
    };
    const std::vector<Index> partners =
        HashIndex(identities(ours, Side::ours, our_new)).pair_in_order(identities(theirs, Side::theirs, their_new));
    for (std::size_t k = 0; k < partners.size(); ++k) {
        if (partners[k] != no_index) twins[their_new[k]] = our_new[partners[k]];
    }
    return twins;
}

std::vector<Origin> ValueMerger::choose_order(const Containers& containers, const OrderMerger& merger) {
    std::vector<Origin> order = merger.merge(true, true);
    if (!containers.ours.has_moves() || !containers.theirs.has_moves() || merger.honours_both(order)) return order;
    // Where both moved elements into one gap, theirs may have to come first.
    order = merger.merge(true, true, Side::theirs);
    if (merger.honours_both(order)) return order;
    // One side's order may include all that the other did.
    for (const bool ours_move : {true, false}) {
        order = merger.merge(ours_move, !ours_move);
        if (merger.honours_both(order)) return order;
    }
    const bool theirs_wins = conflict(containers.values.ours.node(), containers.trail,
                                      "the two sides put these elements in orders that contradict");
    return merger.merge(!theirs_wins, theirs_wins);
}

/// In a list with no key, an element that both sides deleted, each putting something else there, was changed by both.
void ValueMerger::settle_rival_replacements(const Containers& containers, const OrderMerger& merger,
                                            std::vector<Origin>& order) {
    if (containers.ours.alignment.pairing != Pairing::sequence &&
        containers.theirs.alignment.pairing != Pairing::sequence)
        return;
    std::set<Index> emptied;
    for (Index base = 0; base < containers.ours.heirs.size(); ++base) {
        const auto is_gone = [&](Index index) {
            return containers.ours.heirs[index] == no_index && containers.theirs.heirs[index] == no_index;
        };
        if (is_gone(base) && (base == 0 || !is_gone(base - 1))) emptied.insert(merger.gap_of_base(base));
    }
    if (emptied.empty()) return;
    const std::vector<Index> our_gaps = merger.gaps(Side::ours);
    const std::vector<Index> their_gaps = merger.gaps(Side::theirs);
    const auto is_ours_alone = [&](const Origin& entry) {
        return entry.theirs == no_index && containers.ours.source(entry.ours) == no_index;
    };
    const auto is_theirs_alone = [&](const Origin& entry) {
        return entry.ours == no_index && containers.theirs.source(entry.theirs) == no_index;
    };
    std::map<Index, Index> our_first;
    std::set<Index> contested;
    for (const Origin& entry : order) {
        if (is_ours_alone(entry) && emptied.contains(our_gaps[entry.ours]))
            our_first.try_emplace(our_gaps[entry.ours], entry.ours);
    }
    for (const Origin& entry : order) {
        if (!is_theirs_alone(entry) || !our_first.contains(their_gaps[entry.theirs]) ||
            !contested.insert(their_gaps[entry.theirs]).second)
            continue;
        const Value& list = containers.values.ours;
        const Index rival = our_first[their_gaps[entry.theirs]];
        conflict(list.node().value(rival), containers.trail.into(list, rival),
                 fmt::format("both sides replaced an element: ours with {}, theirs with {}", brief(list.child(rival)),
                             brief(containers.values.theirs.child(entry.theirs))));
    }
    std::erase_if(order, [&](const Origin& entry) {
        return winner_ == Side::ours ? is_theirs_alone(entry) && contested.contains(their_gaps[entry.theirs])
                                     : is_ours_alone(entry) && contested.contains(our_gaps[entry.ours]);
    });
}

bool ValueMerger::survives(const Containers& containers, const Origin& entry) {
    const auto& [base, ours, theirs] = containers.values;
    if (entry.ours != no_index && entry.theirs != no_index) return true;
    const Index source =
        entry.ours != no_index ? containers.ours.source(entry.ours) : containers.theirs.source(entry.theirs);
    if (source == no_index) return true;
    if (entry.ours != no_index) {
        return !are_equal(base.child(source), ours.child(entry.ours)) &&
               !conflict(ours.node().value(entry.ours), containers.trail.into(ours, entry.ours),
                         "ours changed this, and theirs deleted it");
    }
    return !are_equal(base.child(source), theirs.child(entry.theirs)) &&
           conflict(theirs.node().value(entry.theirs), containers.trail.into(base, source),
                    "ours deleted this, and theirs changed it", Side::theirs);
}

Revision ValueMerger::revision_for(const Containers& containers, const std::vector<Origin>& order) {
    const auto& [base, ours, theirs] = containers.values;
    std::vector<Index> our_order;
    std::ranges::transform(order, std::back_inserter(our_order), &Origin::ours);
    const std::vector<bool> stays = longest_rising(our_order);
    std::vector<bool> is_kept(ours.size());
    Revision revision;
    // Repeats of a key are told apart by their order, so in such a map theirs' new entries go last, in their order.
    const bool has_repeats = ours.node().is_map() && containers.theirs.alignment.repeats;
    std::set<Index> last;
    std::size_t gap = 0;
    for (std::size_t k = 0; k < order.size(); ++k) {
        const auto [i, j] = order[k];
        const EntryRef their_entry{&theirs.node(), j};
        if (i == no_index) {
            if (has_repeats) {
                last.insert(j);
            } else {
                revision.additions.emplace_back(carrier_.addition(their_entry)).gap = gap;
            }
            continue;
        }
        is_kept[i] = true;
        if (stays[k]) {
            gap = i + 1;
        } else {
            revision.removals.push_back({.index = i, .moved = true});
            revision.additions.push_back({.gap = gap, .moved_from = i});
        }
        if (j == no_index) continue;
        const Trail trail = containers.trail.into(ours, i);
        Revision inner;
        if (const Index source = containers.ours.source(i); source != no_index) {
            inner = merge({base.child(source), ours.child(i), theirs.child(j)}, trail, their_entry);
        } else if (!are_equal(ours.child(i), theirs.child(j)) &&
                   conflict(ours.node().value(i), trail,
                            fmt::format("both sides inserted this: ours as {}, theirs as {}", brief(ours.child(i)),
                                        brief(theirs.child(j))))) {
            inner = take_theirs(theirs.node().value(j), their_entry);
        }
        if (!inner.empty()) revision.inner.push_back({i, std::move(inner)});
    }
    for (const Index j : last)
        revision.additions.emplace_back(carrier_.addition({&theirs.node(), j})).gap = ours.size();
    for (Index i = 0; i < is_kept.size(); ++i) {
        // The comments above go with the entry, unless ours wrote them.
        if (!is_kept[i])
            revision.removals.push_back(
                {i, containers.ours.source(i) == no_index
                        ? ""
                        : notes_at(inputs_.base.source().text(), {&base.node(), containers.ours.source(i)}).above});
    }
    revision.sort();
    return revision;
}

Revision ValueMerger::merge_entries(const Triple& triple, const Trail& trail) {
    const Containers containers{triple, trail, {triple.base, triple.ours}, {triple.base, triple.theirs}};
    const std::vector<Index> twins = find_twins(containers);
    const OrderMerger merger(containers.ours, containers.theirs, twins);
    std::vector<Origin> candidates = choose_order(containers, merger);
    settle_rival_replacements(containers, merger, candidates);
    std::vector<Origin> order;
    std::ranges::copy_if(candidates, std::back_inserter(order),
                         [&](const Origin& entry) { return survives(containers, entry); });
    if (triple.ours.defines() && is_numbered_by_index(triple.ours)) orders_[*triple.ours.defines()] = order;
    return revision_for(containers, order);
}

}  // namespace reflectdiff
