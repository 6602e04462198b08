#include "merge/resolve/mixer.hpp"

#include <algorithm>

#include "merge/rearrangement.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/revise.hpp"

namespace reflectdiff::resolve {
namespace {

/// The entries in the order of ours. One that only theirs has stays behind the entry that it follows in `entries`.
std::vector<Origin> in_our_order(const std::vector<Origin>& entries) {
    std::vector<std::pair<std::size_t, Origin>> ranked;
    std::size_t rank = 0;
    for (const Origin& entry : entries) {
        if (entry.is_in(Side::ours)) rank = std::size_t{entry.ours} + 1;
        ranked.emplace_back(rank, entry);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<std::size_t, Origin>::first);
    std::vector<Origin> ordered;
    for (const auto& entry : ranked) ordered.push_back(entry.second);
    return ordered;
}

}  // namespace

Mixer::Mixer(const Forks& forks)
    : forks_(forks),
      into_ours_{{forks.files().base, forks.files().ours},
                 {forks.files().ours, forks.files().ours},
                 {forks.files().theirs, forks.files().ours}},
      recomputer_(forks.numbering().inputs(), forks.reflector()),
      soundness_(forks.originals(), forks.numbering(), forks.reflector()) {}

bool Mixer::are_all_for(Side side, const Fork& fork, const Picks& picks) const {
    for (std::size_t number = fork.number; number < fork.end; ++number) {
        if (forks_.all()[number].is_part() && (picks[number].side != side || picks[number].value)) return false;
    }
    return true;
}

Revision Mixer::revision_of(const Fork& fork, const Picks& picks, IndexLists& index_lists) const {
    if (are_all_for(Side::ours, fork, picks)) return {};
    if (picks[fork.number].value) return {.replacement = picks[fork.number].value};
    if (!are_all_for(Side::theirs, fork, picks)) return revise_entries(fork, picks, index_lists);
    const TextTransfer& transfer = into_ours_.theirs;
    return {.replacement = transfer.spelled(fork.values.theirs->node(), fork.entry(Side::theirs)),
            .entry_text = transfer.entry_text(fork.entry(Side::theirs), fork.entry(Side::ours))};
}

Revision Mixer::revise_entries(const Fork& fork, const Picks& picks, IndexLists& index_lists) const {
    const Triple containers{*fork.values.ours, *fork.values.ours, *fork.values.theirs};
    Three<std::map<Index, const Fork*>> inner_at;
    for (const Fork* inner : fork.inner) inner_at[inner->holder()].emplace(inner->origin[inner->holder()], inner);
    const bool keeps_our_order = fork.kind != Fork::Kind::reordered || picks[fork.number].side == Side::ours;
    const std::string* space = containers.ours.defines();

    Revision revision;
    std::vector<KeptEntry> kept;
    for (const Origin& origin : keeps_our_order ? in_our_order(fork.candidates.entries) : fork.candidates.entries) {
        const Side holder = origin.is_in(Side::ours) ? Side::ours : Side::theirs;
        const auto found = inner_at[holder].find(origin[holder]);
        const Fork* inner = found == inner_at[holder].end() ? nullptr : found->second;
        const Side side = inner && inner->kind == Fork::Kind::whole ? picks[inner->number].side : Side::ours;
        if (!origin.is_in(side)) continue;
        if (space && is_numbered_by_index(containers.ours))
            index_lists[*space].push_back(forks_.numbering().key_of(holder, containers[holder], origin[holder]).id);
        // Comments come only with an entry that is added.
        const bool is_added = side == Side::theirs && (holder == Side::theirs || inner->has_other_comments);
        kept.push_back({is_added ? Origin{.theirs = origin.theirs} : origin, side});
        if (!inner || is_added) continue;
        if (Revision inside = revision_of(*inner, picks, index_lists); !inside.empty())
            revision.inner.push_back({origin.ours, std::move(inside)});
    }
    rearrange({containers, fork.candidates, into_ours_, forks_.files().ours.source().text()}, kept, revision);
    return revision;
}

Mix Mixer::finish(const Document& mixed, const IndexLists& index_lists) const {
    const Document expanded = mixed.keeps_aliases() ? Document::parse(mixed.source(), mixed.syntax()) : mixed;
    const TableNumbering::Restored restored = forks_.form().restore(expanded);
    CommonNumbering::Settled settled = forks_.numbering().settle(restored.document, index_lists);
    settled.document = recomputer_.recomputed(settled.document);
    Mix mix{settled.document, soundness_.new_defects(settled)};
    if (forks_.numbering().has_entities())
        std::ranges::move(soundness_.orphans(settled), std::back_inserter(mix.defects));
    for (const LostEntry& lost : restored.lost) {
        mix.defects.push_back({Defect::Kind::missing_entry,
                               {},
                               {lost.table.name, std::to_string(lost.number)},
                               {"dangling number: an entry of the " + lost.table.name + " is used, and is gone",
                                {.file = mixed.source().name()}}});
    }
    return mix;
}

Mix Mixer::mix(const Picks& picks) const {
    for (const Side side : ours_and_theirs) {
        if (are_all_for(side, forks_.root(), picks)) return {forks_.originals()[side]};
    }
    try {
        IndexLists index_lists;
        const Revision revision = revision_of(forks_.root(), picks, index_lists);
        return finish(revise(forks_.files().ours, are_streams(forks_.files()), revision), index_lists);
    } catch (const Error& error) {
        // Such as an alias that has lost its anchor.
        const Diagnostic& cause = error.diagnostics().front();
        return {std::nullopt, {{Defect::Kind::dangling, {}, {cause.message}, cause}}};
    }
}

}  // namespace reflectdiff::resolve
