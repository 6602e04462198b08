// From [door, chest, rock, rock] to [chest', door, rock], where chest' is an edited chest, the evidence is used from
// the surest to the weakest:
//
//  1. The door is unchanged and has no twin, so it is known wherever it stands.
//  2. chest' is like the chest that is missing, and like nothing else that is.
//  3. Between the elements known so far, twins are told apart by their places, if all shortest ways agree. Here either
//     rock may be the one that went, so both pairings are guesses.
//  4. What is left counts as a guess where it might be the same, so that a change to it on the other side conflicts.
#include "merge/list_pairing.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "diff/subsequence.hpp"
#include "merge/portrait.hpp"
#include "merge/shortest_ways.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

class ListPairer {
public:
    ListPairer(const Value& base, const Value& side)
        : base_(base),
          side_(side),
          is_ordered_(!side.get(&Attributes::unordered)),
          sources_(side.size(), no_index),
          heirs_(base.size(), no_index),
          evidence_(base.size(), Evidence::position) {
        Hasher hasher(base.node().syntax() == side.node().syntax());
        old_ = hasher.elements(base, 0, base.size());
        new_ = hasher.elements(side, 0, side.size());
        if (hasher.met_tolerance()) tell_apart_numbers_under_tolerance();
    }

    Descent run() {
        if (old_ == new_) {
            for (Index i = 0; i < old_.size(); ++i) pair(i, i, Evidence::content);
            return finish();
        }
        for (const Hash content : old_) ++counts_[content].before;
        for (const Hash content : new_) ++counts_[content].after;
        pair_equal(Twins::left_out);
        pair_alike();
        if (is_ordered_) for_each_gap([this](const Unpaired& gap) { pair_by_place(gap); });
        pair_equal(Twins::included);
        if (is_ordered_) for_each_gap([this](const Unpaired& gap) { guess_by_place(gap); });
        doubt_deletions();
        doubt_twins_near_a_deleted_one();
        doubt_twins_that_shifted();
        return finish();
    }

private:
    struct Count {
        std::size_t before = 0;
        std::size_t after = 0;
    };
    /// Elements with no partner yet.
    struct Unpaired {
        std::vector<Index> old_ones;
        std::vector<Index> new_ones;
    };
    struct Candidate {
        Index index;
        Portrait portrait;
    };
    enum class Twins { left_out, included };

    /// The typed hash gives all numbers under a tolerance one value, which would make twins of them.
    void tell_apart_numbers_under_tolerance() {
        for (Index i = 0; i < old_.size(); ++i) old_[i] = hash_value(base_.node().value(i));
        for (Index j = 0; j < new_.size(); ++j) new_[j] = hash_value(side_.node().value(j));
    }

    void pair(Index i, Index j, Evidence evidence) {
        heirs_[i] = j;
        sources_[j] = i;
        evidence_[i] = evidence;
    }

    [[nodiscard]] bool is_twin(Index i) const {
        const Count& count = counts_.at(old_[i]);
        return count.before > 1 || count.after > 1;
    }

    [[nodiscard]] Unpaired free_between(Index old_begin, Index old_end, Index new_begin, Index new_end) const {
        Unpaired free;
        for (Index i = old_begin; i < old_end; ++i) {
            if (heirs_[i] == no_index) free.old_ones.push_back(i);
        }
        for (Index j = new_begin; j < new_end; ++j) {
            if (sources_[j] == no_index) free.new_ones.push_back(j);
        }
        return free;
    }

    [[nodiscard]] Unpaired all_free() const {
        return free_between(0, static_cast<Index>(old_.size()), 0, static_cast<Index>(new_.size()));
    }

    /// Visits the free elements between each two pairs that stay in order.
    void for_each_gap(const std::function<void(const Unpaired&)>& visit) {
        const std::vector<bool> stays = longest_rising(sources_);
        for (Index j = 0, old_begin = 0, new_begin = 0; j <= new_.size(); ++j) {
            if (j < new_.size() && !stays[j]) continue;
            const Index old_end = j < new_.size() ? sources_[j] : static_cast<Index>(old_.size());
            if (old_begin < old_end && new_begin < j) visit(free_between(old_begin, old_end, new_begin, j));
            old_begin = old_end + 1;
            new_begin = j + 1;
        }
    }

    void pair_equal(Twins twins) {
        const Unpaired free = all_free();
        std::vector<Hash> old_contents;
        std::vector<Hash> new_contents;
        for (const Index i : free.old_ones) old_contents.push_back(old_[i]);
        for (const Index j : free.new_ones) new_contents.push_back(new_[j]);
        const std::vector<Index> partners = HashIndex(std::move(old_contents)).pair_in_order(new_contents);
        for (std::size_t k = 0; k < partners.size(); ++k) {
            if (partners[k] == no_index) continue;
            const Index i = free.old_ones[partners[k]];
            if (is_twin(i) && twins == Twins::left_out) continue;
            const Count& count = counts_.at(old_[i]);
            const bool is_sure = !is_twin(i) || (!is_ordered_ && count.before == count.after);
            pair(i, free.new_ones[k], is_sure ? Evidence::content : Evidence::guess);
            if (!is_sure) doubt_twins_of(i);
        }
    }

    void doubt_twins_of(Index i) { doubted_contents_.insert(old_[i]); }

    /// The containers of which a side has more than the other, one for each content, grouped by their marks.
    [[nodiscard]] std::map<Hash, std::vector<Candidate>> surplus(const Value& list, const std::vector<Hash>& contents,
                                                                 std::size_t Count::* more,
                                                                 std::size_t Count::* fewer) const {
        std::map<Hash, std::vector<Candidate>> groups;
        std::unordered_set<Hash> seen;
        for (Index index = 0; index < contents.size(); ++index) {
            const Count& count = counts_.at(contents[index]);
            if (count.*more <= count.*fewer || !list.node().value(index).is_container()) continue;
            if (!seen.insert(contents[index]).second) continue;
            Portrait portrait(list, index, {});
            groups[portrait.marks()].push_back({index, std::move(portrait)});
        }
        return groups;
    }

    void pair_alike() {
        const auto all_lost = surplus(base_, old_, &Count::before, &Count::after);
        if (all_lost.empty()) return;
        for (const auto& [marks, gained] : surplus(side_, new_, &Count::after, &Count::before)) {
            const auto lost = all_lost.find(marks);
            if (lost != all_lost.end()) pair_alike_among(lost->second, gained);
        }
    }

    static PortraitIndex index_of_portraits(const std::vector<Candidate>& candidates) {
        std::vector<const Portrait*> portraits;
        for (const Candidate& candidate : candidates) portraits.push_back(&candidate.portrait);
        return PortraitIndex(std::move(portraits));
    }

    void pair_alike_among(const std::vector<Candidate>& lost, const std::vector<Candidate>& gained) {
        const PortraitIndex old_ones = index_of_portraits(lost);
        const PortraitIndex new_ones = index_of_portraits(gained);
        for (std::size_t k = 0; k < gained.size(); ++k) {
            const Index j = gained[k].index;
            const auto [nearest, distance, runner_up] = old_ones.nearest(gained[k].portrait);
            if (!nearest || counts_.at(new_[j]).before > 0) continue;
            const bool is_only_one_named = gained[k].portrait.is_named() && lost.size() == 1 && gained.size() == 1;
            if (!is_only_one_named && (distance > greatest_distance_alike || is_near_rival(runner_up, distance)))
                continue;
            const Candidate& old_one = lost[*nearest];
            if (is_twin(old_one.index) || counts_.at(new_[j]).after > 1) {
                edited_from_[new_[j]] = old_[old_one.index];
                continue;
            }
            const PortraitIndex::Nearest back = new_ones.nearest(old_one.portrait);
            if (is_only_one_named || (back.index == k && !is_near_rival(back.runner_up, distance)))
                pair(old_one.index, j, Evidence::likeness);
        }
    }

    [[nodiscard]] Becoming becoming(Index i, Index j) const {
        if (old_[i] == new_[j]) return Becoming::kept;
        if (!base_.node().value(i).is_container() || !side_.node().value(j).is_container()) return Becoming::edited;
        const auto source = edited_from_.find(new_[j]);
        return source != edited_from_.end() && source->second == old_[i] ? Becoming::edited : Becoming::impossible;
    }

    void pair_by_place(const Unpaired& gap) {
        const auto& [old_ones, new_ones] = gap;
        const auto fates = fates_on_shortest_ways(old_ones.size(), new_ones.size(), [&](std::size_t i, std::size_t j) {
            return becoming(gap.old_ones[i], gap.new_ones[j]);
        });
        for (std::size_t k = 0; k < old_ones.size(); ++k) {
            const Index i = old_ones[k];
            const ElementFate fate = fates ? (*fates)[k] : ElementFate();
            if (!fate.is_certain && is_twin(i)) evidence_[i] = Evidence::guess;
            if (fate.partner == no_index) continue;
            const Index j = new_ones[fate.partner];
            const bool is_replaced = old_[i] != new_[j] && !edited_from_.contains(new_[j]);
            if (is_replaced && !fate.is_certain) continue;
            pair(i, j, fate.is_certain && !is_replaced ? Evidence::position : Evidence::guess);
        }
    }

    /// Calls `visit` for each new container and the old one that it resembles most, if they have the same marks or are
    /// alike. The old ones up to the index that it returns are not offered again.
    void for_each_resemblance(const Unpaired& free,
                              const std::function<std::optional<Index>(Index, Index)>& visit) const {
        if (free.new_ones.empty() || free.old_ones.size() * free.new_ones.size() > most_comparisons) return;
        std::vector<Candidate> lost;
        for (const Index i : free.old_ones) {
            if (base_.node().value(i).is_container()) lost.push_back({i, {base_, i, {}}});
        }
        for (const Index j : free.new_ones) {
            if (lost.empty() || !side_.node().value(j).is_container()) continue;
            const Portrait portrait(side_, j, {});
            const auto rank = [&](const Candidate& old_one) {
                return std::pair(old_one.portrait.marks() != portrait.marks(), old_one.portrait.distance(portrait));
            };
            const Candidate& best = *std::ranges::min_element(lost, {}, rank);
            const auto [marks_differ, distance] = rank(best);
            if (distance > greatest_distance_alike && (marks_differ || !portrait.has_marks())) continue;
            const std::optional<Index> used = visit(best.index, j);
            std::erase_if(lost, [&](const Candidate& old_one) { return used && old_one.index <= *used; });
        }
    }

    /// As many new elements as old ones, in one place, may be those old ones after a thorough edit.
    void guess_by_place(const Unpaired& gap) {
        const auto guess = [this](Index i, Index j) {
            pair(i, j, Evidence::guess);
            doubt_twins_of(i);
            return i;
        };
        if (gap.old_ones.size() != gap.new_ones.size()) return for_each_resemblance(gap, guess);
        for (std::size_t k = 0; k < gap.old_ones.size(); ++k) guess(gap.old_ones[k], gap.new_ones[k]);
    }

    /// An element that resembles one elsewhere may have moved there. To pair them would change the order of others on
    /// the strength of a guess, so it only counts as not surely deleted.
    void doubt_deletions() {
        for_each_resemblance(all_free(), [this](Index i, Index /*j*/) {
            evidence_[i] = Evidence::guess;
            doubt_twins_of(i);
            return std::nullopt;
        });
    }

    /// From `[rock, door, rock]` to `[door, rock]` the first rock seems to have gone. But if the door was moved, it was
    /// the second. Only more elements between them make such moves too unlikely.
    void doubt_twins_near_a_deleted_one() {
        constexpr std::size_t reach = 3;
        std::set<std::pair<Hash, std::size_t>> kept;
        std::vector<std::pair<Hash, std::size_t>> deleted;
        std::size_t survivors = 0;
        for (Index i = 0; i < old_.size(); ++i) {
            if (is_twin(i) && base_.node().value(i).is_container()) {
                if (heirs_[i] == no_index) deleted.emplace_back(old_[i], survivors);
                if (heirs_[i] != no_index) kept.emplace(old_[i], survivors);
            }
            survivors += heirs_[i] == no_index ? 0 : 1;
        }
        for (const auto& [content, place] : deleted) {
            const auto nearest = kept.lower_bound({content, place - std::min(place, reach)});
            if (nearest != kept.end() && *nearest < std::pair(content, place + reach))
                doubted_contents_.insert(content);
        }
    }

    /// A list that keeps its length may be a row of slots. From `[sword, null, null]` to `[null, null, sword]`, the
    /// empty slots may as well have stayed where they were.
    void doubt_twins_that_shifted() {
        for (Index i = 0; i < old_.size(); ++i) {
            if (!is_twin(i)) continue;
            const bool may_be_slot = is_ordered_ && old_.size() == new_.size() && heirs_[i] != i;
            if (may_be_slot || doubted_contents_.contains(old_[i])) evidence_[i] = Evidence::guess;
        }
    }

    Descent finish() {
        Alignment alignment{.pairing = is_ordered_ ? Pairing::sequence : Pairing::members, .sources = sources_};
        if (is_ordered_) alignment.stays = longest_rising(sources_);
        Descent descent(std::move(alignment), old_.size(), Evidence::guess);
        descent.evidence = std::move(evidence_);
        return descent;
    }

    /// Among more elements with no partner than this allows, resemblances are not looked for.
    static constexpr std::size_t most_comparisons = 1'000'000;

    const Value& base_;
    const Value& side_;
    bool is_ordered_;
    std::vector<Hash> old_;  ///< The content of each element.
    std::vector<Hash> new_;
    std::unordered_map<Hash, Count> counts_;
    std::unordered_map<Hash, Hash> edited_from_;  ///< New contents that are surely edits of some twin's.
    std::unordered_set<Hash> doubted_contents_;   ///< One of these twins went elsewhere, and nothing says which.
    std::vector<Index> sources_;
    std::vector<Index> heirs_;
    std::vector<Evidence> evidence_;
};

}  // namespace

Descent pair_list_without_key(const Value& base, const Value& side) {
    return ListPairer(base, side).run();
}

}  // namespace reflectdiff
