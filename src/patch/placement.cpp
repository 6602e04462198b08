#include "patch/placement.hpp"

#include <algorithm>

namespace reflectdiff {

Placement::Placement(const Edit& edit, const Node& list, ValueHasher& hasher)
    : list_(list), hasher_(hasher), old_length_(edit.length.value()) {
    collect(edit);
    std::size_t floor = 0;
    for (Hunk& hunk : hunks_) {
        hunk.place = locate(hunk);
        if (hunk.place && *hunk.place < floor) hunk.place.reset();
        if (hunk.place) floor = *hunk.place + hunk.end - hunk.begin;
    }
}

void Placement::collect(const Edit& edit) {
    for (const auto& [index, witness] : edit.context) known_[index] = {witness, true};
    const Shift shift(edit);
    std::vector<Hunk> parts;
    for (const EntryEdit& entry : edit.entries) {
        if (entry.arrives()) {
            const std::size_t gap = shift.gap(entry.after.index);
            parts.push_back({gap, gap, true, gap == 0, gap == old_length_});
        }
        if (!entry.was_there()) continue;
        Known& known = known_[entry.before.index] = {entry.before.witness, false, !entry.inner.entries.empty()};
        const Literal* old_value = entry.old_value();
        if (!old_value || old_value->kind == Literal::Kind::withheld) continue;
        const Document parsed = old_value->parse();
        known = {witness_of(old_value->value_in(parsed)), false, parsed.root().is_container()};
    }
    for (const auto& entry : known_) parts.push_back({entry.first, entry.first + 1});
    std::ranges::sort(parts, {}, [](const Hunk& part) { return std::pair(part.begin, part.end); });
    for (const Hunk& part : parts) {
        // Two hunks that meet only with their contexts may have drifted apart.
        const auto is_context = [&](std::size_t index) { return known_.contains(index) && known_[index].is_context; };
        const bool joins =
            !hunks_.empty() && hunks_.back().end == part.begin &&
            (part.has_gap || !is_context(part.begin) || !is_context(part.begin - 1) || (&part - 1)->has_gap);
        if (!joins) hunks_.push_back(part);
        Hunk& hunk = hunks_.back();
        hunk = {hunk.begin, part.end, hunk.has_gap || part.has_gap, hunk.at_start || part.at_start,
                hunk.at_end || part.at_end};
    }
}

const HashIndex& Placement::witnesses() {
    if (!witnesses_) {
        std::vector<Hash> all;
        for (const Node& element : list_.children()) all.push_back(static_cast<Witness>(hasher_(element)));
        witnesses_.emplace(std::move(all));
    }
    return *witnesses_;
}

bool Placement::fits(const Hunk& hunk, std::size_t at, Part part) const {
    const std::size_t end = at + hunk.end - hunk.begin;
    if (end > list_.size() || (hunk.at_start && at != 0) || (hunk.at_end && end != list_.size())) return false;
    for (auto known = known_.lower_bound(hunk.begin); known != known_.end() && known->first < hunk.end; ++known) {
        const auto& [witness, is_context, is_container] = known->second;
        if (!witness || (part != Part::whole && is_context != (part == Part::context))) continue;
        const std::size_t index = at + known->first - hunk.begin;
        if (*witness != (witnesses_ ? witnesses_->hashes()[index] : static_cast<Witness>(hasher_(list_.value(index)))))
            return false;
    }
    return true;
}

std::optional<std::size_t> Placement::only_place(const Hunk& hunk, Part part) {
    std::optional<std::size_t> clue;
    bool has_context = false;
    bool only_containers = true;
    for (std::size_t index = hunk.begin; index < hunk.end; ++index) {
        const Known& known = known_.at(index);
        has_context |= known.is_context;
        only_containers &= known.is_context || (known.is_container && known.witness);
        if (known.witness && (!known.is_context || (part == Part::whole && !clue))) clue = index;
    }
    // A scalar alone says too little about where it belongs.
    if (!clue || !(only_containers || (part == Part::whole && (has_context || hunk.has_gap)))) return std::nullopt;
    std::optional<std::size_t> found;
    const std::size_t offset = *clue - hunk.begin;
    for (Index at = witnesses().first(*known_.at(*clue).witness); at != no_index; at = witnesses().next(at)) {
        if (at < offset || !fits(hunk, at - offset, part)) continue;
        if (found) return std::nullopt;
        found = at - offset;
    }
    return found;
}

std::optional<std::size_t> Placement::locate(Hunk& hunk) {
    const bool same_length = list_.size() == old_length_;
    if (same_length && fits(hunk, hunk.begin, Part::whole)) return hunk.begin;
    if (const auto place = only_place(hunk, Part::whole)) return place;
    if (hunk.has_gap) return std::nullopt;
    if (same_length && fits(hunk, hunk.begin, Part::core)) return hunk.begin;
    Hunk core = hunk;
    while (core.end - core.begin > 1 && known_.at(core.begin).is_context) ++core.begin;
    while (core.end - core.begin > 1 && known_.at(core.end - 1).is_context) --core.end;
    if (const auto place = only_place(core, Part::core)) {
        hunk = core;
        return place;
    }
    if (!same_length || !fits(hunk, hunk.begin, Part::context)) return std::nullopt;
    for (std::size_t index = hunk.begin; index < hunk.end; ++index) {
        const auto& [witness, is_context, is_container] = known_.at(index);
        const bool has_moved = is_container && witness && witnesses().hashes()[index] != *witness &&
                               witnesses().first(*witness) != no_index;
        if (has_moved) return std::nullopt;
    }
    return hunk.begin;
}

std::optional<std::size_t> Placement::find(std::size_t old_index) const {
    const Hunk& hunk = *(std::ranges::upper_bound(hunks_, old_index, {}, &Hunk::begin) - 1);
    return hunk.place ? std::optional(*hunk.place + old_index - hunk.begin) : std::nullopt;
}

}  // namespace reflectdiff
