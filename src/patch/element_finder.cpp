#include "patch/element_finder.hpp"

#include <algorithm>

namespace reflectdiff {

ElementFinder::ElementFinder(const ValueEdit& edit, const Node& list, ValueHasher& hasher)
    : list_(list), hasher_(hasher), old_length_(edit.length.value()), marks_(list) {
    if (edit.twins) {
        const std::span<const Hash> all = short_hashes().hashes();
        is_old_list_ = short_hash_of_list(std::vector<ShortHash>(all.begin(), all.end())) == edit.twins->before;
    }
    for (const Hunk& hunk : collect(edit)) place(hunk);
    drop_double_claims();
}

std::vector<ElementFinder::Hunk> ElementFinder::collect(const ValueEdit& edit) {
    for (const auto& [index, short_hash] : edit.context) known_[index] = {.short_hash = short_hash, .is_context = true};
    const IndexShift shift(edit);
    std::vector<Hunk> parts;
    for (const EntryEdit& entry : edit.entries) {
        if (entry.arrives()) {
            const std::size_t gap = shift.gap(entry.after.index);
            if (gaps_.try_emplace(gap).second) parts.push_back({gap, gap, true, gap == 0, gap == old_length_});
        }
        if (!entry.was_there()) continue;
        const StoredValue* old_value = entry.old_value();
        Known& known =
            known_[entry.before.index] = {.short_hash = entry.before.short_hash,
                                          .is_known_by_neighbours = old_value || entry.is_known_by_neighbours,
                                          .who = entry.who ? &*entry.who : nullptr};
        known.may_be_another = !entry.inner.empty() && (!entry.who || entry.who->by == Proof::By::address);
        if (!old_value || old_value->kind == StoredValue::Kind::withheld) continue;
        const Document parsed = old_value->parse();
        known.short_hash = short_hash_of(old_value->value_in(parsed));
    }
    for (auto& [index, known] : known_) {
        const bool has_own_marks = known.who && known.who->by != Proof::By::address;
        known.is_twin =
            edit.twins && !has_own_marks && (!known.short_hash || edit.twins->short_hashes.contains(*known.short_hash));
        parts.push_back({index, index + 1});
    }
    return join_parts(std::move(parts));
}

std::vector<ElementFinder::Hunk> ElementFinder::join_parts(std::vector<Hunk> parts) const {
    std::ranges::sort(parts, {}, [](const Hunk& part) { return std::pair(part.begin, part.end); });
    const auto is_context = [&](std::size_t index) { return known_.contains(index) && known_.at(index).is_context; };
    std::vector<Hunk> hunks;
    for (const Hunk& part : parts) {
        // Two hunks that meet only with their contexts may have drifted apart.
        const bool joins =
            !hunks.empty() && hunks.back().end == part.begin &&
            (part.has_gap || !is_context(part.begin) || !is_context(part.begin - 1) || (&part - 1)->has_gap);
        if (!joins) hunks.push_back(part);
        Hunk& hunk = hunks.back();
        hunk = {hunk.begin, part.end, hunk.has_gap || part.has_gap, hunk.at_start || part.at_start,
                hunk.at_end || part.at_end};
    }
    return hunks;
}

const HashIndex& ElementFinder::short_hashes() {
    if (!short_hashes_) {
        std::vector<Hash> all;
        for (const Node& element : list_.children()) all.push_back(static_cast<ShortHash>(hasher_(element)));
        short_hashes_.emplace(std::move(all));
    }
    return *short_hashes_;
}

/// An element that this file has changed too is known by its proof, and from then on by the short hash that it has
/// here.
void ElementFinder::recognise_edited_elements(const Hunk& hunk) {
    for (std::size_t index = hunk.begin; index < hunk.end; ++index) {
        Known& known = known_.at(index);
        if (!known.who || !known.short_hash || short_hashes().first(*known.short_hash) != no_index) continue;
        if (const std::optional<MarkIndex::Found> found = marks_.find(*known.who)) {
            known.short_hash = static_cast<ShortHash>(short_hashes().hashes()[found->index]);
            known.needs_company = !found->is_sure;
        }
    }
}

bool ElementFinder::stands_at(const Known& known, std::size_t index) const {
    if (index >= list_.size()) return false;
    if (!known.short_hash) return true;
    const Node& element = list_.value(index);
    return *known.short_hash ==
               (short_hashes_ ? short_hashes_->hashes()[index] : static_cast<ShortHash>(hasher_(element))) &&
           (!known.who || has_tag(element, known.who->tag));
}

bool ElementFinder::fits(const Hunk& hunk, std::size_t at) const {
    const std::size_t end = at + hunk.end - hunk.begin;
    if (end > list_.size() || (hunk.at_start && at != 0) || (hunk.at_end && end != list_.size())) return false;
    for (auto known = known_.lower_bound(hunk.begin); known != known_.end() && known->first < hunk.end; ++known) {
        if (!stands_at(known->second, at + known->first - hunk.begin)) return false;
    }
    return true;
}

/// Whether the hunk had only one place in the old list. A hunk of twins may have had several.
bool ElementFinder::is_anchored(const Hunk& hunk) const {
    return hunk.at_start || hunk.at_end || hunk.begin == hunk.end ||
           std::any_of(known_.lower_bound(hunk.begin), known_.lower_bound(hunk.end),
                       [](const auto& known) { return !known.second.is_twin; });
}

std::optional<std::size_t> ElementFinder::only_place(const Hunk& hunk) {
    std::optional<std::size_t> clue;
    bool has_context = false;
    for (std::size_t index = hunk.begin; index < hunk.end; ++index) {
        const Known& known = known_.at(index);
        has_context |= known.is_context;
        if (known.short_hash && (!clue || known_.at(*clue).is_twin)) clue = index;
    }
    if (!clue || !(has_context || hunk.has_gap)) return std::nullopt;
    std::optional<std::size_t> found;
    const std::size_t offset = *clue - hunk.begin;
    for (Index at = short_hashes().first(*known_.at(*clue).short_hash); at != no_index; at = short_hashes().next(at)) {
        if (at < offset || !fits(hunk, at - offset)) continue;
        if (found) return std::nullopt;
        found = at - offset;
    }
    return found;
}

std::optional<std::size_t> ElementFinder::locate(const Hunk& hunk) {
    const auto is_in_place = [&] { return list_.size() == old_length_ && fits(hunk, hunk.begin); };
    if (!is_anchored(hunk)) return is_old_list_ && is_in_place() ? std::optional(hunk.begin) : std::nullopt;
    if (is_in_place()) return hunk.begin;
    recognise_edited_elements(hunk);
    return is_in_place() ? hunk.begin : only_place(hunk);
}

std::optional<std::size_t> ElementFinder::locate_alone(std::size_t old_index) {
    const Known& known = known_.at(old_index);
    if (known.is_twin) return std::nullopt;
    const bool has_old_length = list_.size() == old_length_;
    if (!known.short_hash) return has_old_length ? std::optional(old_index) : std::nullopt;
    const auto has_neighbour_at = [&](std::size_t neighbour, std::size_t index) {
        return known_.contains(neighbour) && stands_at(known_.at(neighbour), index);
    };
    std::optional<std::size_t> found;
    for (Index at = short_hashes().first(*known.short_hash); at != no_index; at = short_hashes().next(at)) {
        if (!stands_at(known, at)) continue;
        if (found) return std::nullopt;
        found = at;
    }
    const std::size_t at = found.value_or(old_index);
    const bool is_in_place = has_old_length && at == old_index;
    const bool has_left = has_neighbour_at(old_index - 1, at - 1);
    const bool has_right = has_neighbour_at(old_index + 1, at + 1);
    if (!found) {
        // If it is another value, comparing the one in its place gives the clearest refusal.
        const bool is_between_neighbours = (has_left || at == 0) && (has_right || at + 1 == old_length_);
        return known.is_known_by_neighbours && is_in_place && is_between_neighbours ? std::optional(at) : std::nullopt;
    }
    // A diff may write a shift as each element turning into the next. Such edits are right only side by side.
    const auto is_edited = [&](std::size_t index) { return known_.contains(index) && !known_.at(index).is_context; };
    const bool is_parted = (is_edited(old_index - 1) && !has_left) || (is_edited(old_index + 1) && !has_right);
    if (known.may_be_another && is_parted) return std::nullopt;
    // A scalar alone says too little about where it belongs.
    const bool is_sure = list_.value(at).is_container() && (!known.needs_company || has_left || has_right);
    return is_sure || is_in_place ? found : std::nullopt;
}

/// A gap is between its two neighbours, or beside one of them if the other has changed or gone.
std::optional<std::size_t> ElementFinder::locate_gap(std::size_t old_index) {
    const auto place_of = [&](std::size_t index) {
        return known_.contains(index) ? known_.at(index).place : std::nullopt;
    };
    const auto is_gone = [&](std::size_t index) {
        return known_.contains(index) && known_.at(index).short_hash &&
               short_hashes().first(*known_.at(index).short_hash) == no_index;
    };
    const std::optional<std::size_t> left = place_of(old_index - 1);
    const std::optional<std::size_t> right = place_of(old_index);
    if (old_index == 0) return right == 0 ? right : std::nullopt;
    if (old_index == old_length_) return left == list_.size() - 1 ? std::optional(list_.size()) : std::nullopt;
    if (left && right) return *left + 1 == *right ? right : std::nullopt;
    if (left && list_.value(*left).is_container() && is_gone(old_index)) return *left + 1;
    return right && list_.value(*right).is_container() && is_gone(old_index - 1) ? right : std::nullopt;
}

void ElementFinder::place(const Hunk& hunk) {
    const std::optional<std::size_t> whole = locate(hunk);
    for (std::size_t index = hunk.begin; index < hunk.end; ++index)
        known_.at(index).place = whole ? *whole + index - hunk.begin : locate_alone(index);
    if (!hunk.has_gap) return;
    for (auto gap = gaps_.lower_bound(hunk.begin); gap != gaps_.end() && gap->first <= hunk.end; ++gap)
        gap->second = whole ? *whole + gap->first - hunk.begin : locate_gap(gap->first);
}

void ElementFinder::drop_double_claims() {
    std::vector<std::pair<std::size_t, Known*>> claims;
    for (auto& [index, known] : known_) {
        if (known.place && !known.is_context) claims.emplace_back(*known.place, &known);
    }
    std::ranges::sort(claims);
    for (std::size_t k = 1; k < claims.size(); ++k) {
        if (claims[k].first == claims[k - 1].first)
            claims[k].second->place = claims[k - 1].second->place = std::nullopt;
    }
}

std::optional<std::size_t> ElementFinder::element(std::size_t old_index) const {
    return known_.at(old_index).place;
}

std::optional<std::size_t> ElementFinder::gap(std::size_t old_index) const {
    return gaps_.at(old_index);
}

}  // namespace reflectdiff
