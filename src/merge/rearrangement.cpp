#include "merge/rearrangement.hpp"

#include <map>

#include "diff/subsequence.hpp"

namespace reflectdiff {

void rearrange(const EntrySources& from, std::span<const KeptEntry> kept, Revision& revision) {
    const Triple& containers = from.containers;
    std::vector<Index> our_order;
    for (const KeptEntry& entry : kept) our_order.push_back(entry.origin.ours);
    const std::vector<bool> stays = longest_rising(our_order);
    const auto add = [&](const KeptEntry& entry, std::size_t gap) {
        const EntryRef source{&containers[entry.source].node(), entry.origin[entry.source]};
        revision.additions.emplace_back(from.into_ours[entry.source].addition(source)).gap = gap;
    };
    // Repeats of a key are told apart by their order, so in such a map the new entries go last, in their order.
    std::map<std::pair<Side, Index>, KeptEntry> last;
    std::vector<bool> is_kept(containers.ours.size());
    std::size_t gap = 0;
    for (std::size_t k = 0; k < kept.size(); ++k) {
        const auto& [origin, source] = kept[k];
        if (origin.is_in(Side::ours)) is_kept[origin.ours] = true;
        if (stays[k]) {
            gap = origin.ours + 1;
        } else if (origin.is_in(Side::ours)) {
            revision.removals.push_back({.index = origin.ours, .moved = true});
            revision.additions.push_back({.gap = gap, .moved_from = origin.ours});
        } else if (from.candidates.has_repeated_keys) {
            last.emplace(std::pair(source, origin[source]), kept[k]);
        } else {
            add(kept[k], gap);
        }
    }
    for (const auto& entry : last) add(entry.second, containers.ours.size());

    std::vector<Index> sources(is_kept.size(), no_index);
    for (const Origin& origin : from.candidates.entries) {
        if (origin.is_in(Side::ours)) sources[origin.ours] = origin.base;
    }
    for (Index i = 0; i < is_kept.size(); ++i) {
        if (is_kept[i]) continue;
        // The comments above go with the entry, unless ours wrote them.
        const EntryRef in_base{sources[i] == no_index ? nullptr : &containers.base.node(), sources[i]};
        revision.removals.push_back({i, comments_at(from.base_text, in_base).above});
    }
    revision.sort();
}

}  // namespace reflectdiff
