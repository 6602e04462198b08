#include "merge/order.hpp"

#include <algorithm>
#include <map>

namespace reflectdiff {
namespace {

bool has_order(const Descent& side) {
    return !side.alignment.stays.empty() || side.alignment.pairing == Pairing::sequence;
}

/// Adds the entries of one gap. What theirs has before an entry that both added stays before it.
void interleave(std::vector<Origin> ours, const std::vector<Origin>& theirs, std::vector<Origin>& order) {
    std::map<Index, std::size_t> places;
    for (std::size_t k = 0; k < ours.size() && !theirs.empty(); ++k) places[ours[k].ours] = k;
    std::vector<Origin> waiting;
    std::size_t done = 0;
    const auto flush = [&](std::size_t end) {
        for (; done < end; ++done) order.push_back(ours[done]);
        order.insert(order.end(), waiting.begin(), waiting.end());
        waiting.clear();
    };
    for (const Origin& entry : theirs) {
        const auto shared = places.find(entry.ours);
        if (shared == places.end()) {
            waiting.push_back(entry);
        } else if (shared->second >= done) {
            flush(shared->second);
            order.push_back(ours[done++]);
        }
    }
    flush(ours.size());
}

}  // namespace

OrderMerger::OrderMerger(const Descent& ours, const Descent& theirs, std::span<const Index> shared_inserts)
    : ours_(ours), theirs_(theirs), shared_inserts_(shared_inserts) {}

bool OrderMerger::is_frame(Index base, bool ours_move, bool theirs_move) const {
    const auto keeps = [&](const Descent& side, bool moves) {
        return side.heirs[base] == no_index || !(moves && side.moved(side.heirs[base]));
    };
    return keeps(ours_, ours_move) && keeps(theirs_, theirs_move);
}

std::vector<Index> OrderMerger::gaps(Side side, bool ours_move, bool theirs_move) const {
    const Descent& descent = side == Side::ours ? ours_ : theirs_;
    std::vector<Index> gaps(descent.alignment.sources.size());
    Index gap = 0;
    for (std::size_t j = 0; j < gaps.size(); ++j) {
        const Index base = descent.source(j);
        const bool is_in_both = base != no_index && ours_.heirs[base] != no_index && theirs_.heirs[base] != no_index;
        gaps[j] = gap;
        if (is_in_both && is_frame(base, ours_move, theirs_move)) gap = base + 1;
    }
    return gaps;
}

Index OrderMerger::gap_of_base(Index index) const {
    while (index > 0 && (ours_.heirs[index - 1] == no_index || theirs_.heirs[index - 1] == no_index ||
                         !is_frame(index - 1, true, true)))
        --index;
    return index;
}

std::vector<Origin> OrderMerger::unordered() const {
    const std::size_t size = ours_.alignment.sources.size();
    std::vector<Origin> own(size);
    for (Index j = 0; j < size; ++j) own[j].ours = j;
    std::multimap<std::size_t, Origin> added;
    std::size_t gap = 0;
    for (Index j = 0; j < shared_inserts_.size(); ++j) {
        const Index counterpart = theirs_.source(j) == no_index ? shared_inserts_[j] : ours_.heirs[theirs_.source(j)];
        if (counterpart != no_index) {
            own[counterpart].theirs = j;
            gap = counterpart + 1;
            continue;
        }
        while (gap < size && ours_.source(gap) == no_index) ++gap;
        added.emplace(gap, Origin{.theirs = j});
    }
    std::vector<Origin> order;
    auto next = added.begin();
    for (std::size_t j = 0; j <= size; ++j) {
        for (; next != added.end() && next->first == j; ++next) order.push_back(next->second);
        if (j < size) order.push_back(own[j]);
    }
    return order;
}

std::vector<Origin> OrderMerger::merge(bool ours_move, bool theirs_move, Side first) const {
    if (!has_order(ours_) && !has_order(theirs_)) return unordered();
    std::map<Index, std::array<std::vector<Origin>, 2>> arrivals;
    std::vector<Index> inserted_by_theirs(ours_.alignment.sources.size(), no_index);
    for (Index j = 0; j < shared_inserts_.size(); ++j) {
        if (shared_inserts_[j] != no_index) inserted_by_theirs[shared_inserts_[j]] = j;
    }
    // An entry that only one side still has stays among that side's arrivals, in case a conflict keeps it.
    const std::vector<Index> our_gaps = gaps(Side::ours, ours_move, theirs_move);
    for (Index j = 0; j < our_gaps.size(); ++j) {
        const Index base = ours_.source(j);
        const Index theirs = base == no_index ? inserted_by_theirs[j] : theirs_.heirs[base];
        if (base == no_index || theirs == no_index || (ours_move && ours_.moved(j)))
            arrivals[our_gaps[j]][0].push_back({j, theirs});
    }
    const std::vector<Index> their_gaps = gaps(Side::theirs, ours_move, theirs_move);
    for (Index j = 0; j < their_gaps.size(); ++j) {
        const Index base = theirs_.source(j);
        const Index ours = base == no_index ? shared_inserts_[j] : ours_.heirs[base];
        const bool is_placed_by_ours = ours != no_index && (base == no_index || (ours_move && ours_.moved(ours)));
        const bool arrives = ours == no_index || base == no_index || (theirs_move && theirs_.moved(j));
        if (arrives && (!is_placed_by_ours || our_gaps[ours] == their_gaps[j]))
            arrivals[their_gaps[j]][1].push_back({ours, j});
    }

    std::vector<Origin> order;
    for (Index base = 0; base <= ours_.heirs.size(); ++base) {
        if (const auto gap = arrivals.find(base); gap != arrivals.end()) {
            interleave(gap->second[first == Side::ours ? 0 : 1], gap->second[first == Side::ours ? 1 : 0], order);
        }
        if (base == ours_.heirs.size() || ours_.heirs[base] == no_index || theirs_.heirs[base] == no_index) continue;
        if (is_frame(base, ours_move, theirs_move)) order.push_back({ours_.heirs[base], theirs_.heirs[base]});
    }
    return order;
}

bool OrderMerger::honours_both(const std::vector<Origin>& order) const {
    std::vector<Origin> common;
    std::ranges::copy_if(order, std::back_inserter(common), [&](const Origin& entry) {
        return entry.ours != no_index && entry.theirs != no_index && ours_.source(entry.ours) != no_index;
    });
    if (std::ranges::is_sorted(common, {}, &Origin::ours) && std::ranges::is_sorted(common, {}, &Origin::theirs))
        return true;
    // Past this much work, two sides that both reordered are taken to disagree.
    std::size_t effort = 200'000'000;
    for (std::size_t a = 0; a < common.size(); ++a) {
        if (!ours_.moved(common[a].ours) && !theirs_.moved(common[a].theirs)) continue;
        if (effort < common.size()) return false;
        effort -= common.size();
        for (std::size_t b = 0; b < common.size(); ++b) {
            const bool in_base = ours_.source(common[a].ours) < ours_.source(common[b].ours);
            const bool in_ours = common[a].ours < common[b].ours;
            const bool in_theirs = common[a].theirs < common[b].theirs;
            if ((a < b) != (in_ours != in_base ? in_ours : in_theirs)) return false;
        }
    }
    return true;
}

}  // namespace reflectdiff
