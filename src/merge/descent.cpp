#include "merge/descent.hpp"

#include "diff/sequence.hpp"
#include "diff/subsequence.hpp"
#include "merge/difference.hpp"
#include "merge/list_pairing.hpp"
#include "merge/portrait.hpp"

namespace reflectdiff {
namespace {

bool is_untouched(const Descent& descent, const Value& base, const Value& side, Index index) {
    return descent.heirs[index] != no_index &&
           difference_between(base.child(index), side.child(descent.heirs[index])) <= Difference::spelling;
}

/// Entries of one key are paired in their order, which is right only if none of them came, went or changed places.
void doubt_repeated_keys(Descent& descent, const Value& base, const Value& side) {
    const KeyFields fields = descent.alignment.fields ? *descent.alignment.fields : KeyFields();
    const HashIndex old_keys(identity_hashes(base.node(), fields));
    const HashIndex new_keys(identity_hashes(side.node(), fields));
    for (Index first = 0; first < base.size(); ++first) {
        const Index first_heir = new_keys.first(old_keys.hashes()[first]);
        if (old_keys.nth(first) > 0 || first_heir == no_index) continue;
        std::size_t touched = 0;
        Index last = first;
        for (Index i = first; i != no_index; i = old_keys.next(i)) {
            touched += is_untouched(descent, base, side, i) ? 0 : 1;
            last = i;
        }
        const bool count_changed = descent.heirs[last] == no_index || new_keys.next(descent.heirs[last]) != no_index;
        if (touched <= (count_changed ? 0U : 1U)) continue;
        for (Index i = first; i != no_index; i = old_keys.next(i)) descent.evidence[i] = Evidence::guess;
    }
}

/// Nobody said that this field is an identity. It may be a number that is given out again, or that counts the elements.
void judge_guessed_key(Descent& descent, const Value& base, const Value& side) {
    const Portrait::FoundBy found_by{.key = descent.alignment.fields.get()};
    std::vector<Index> changed;
    std::vector<Portrait> before;
    std::vector<Portrait> after;
    for (Index i = 0; i < base.size(); ++i) {
        const Index heir = descent.heirs[i];
        if (heir == no_index || is_same_text(base.node().value(i), side.node().value(heir))) continue;
        changed.push_back(i);
        before.emplace_back(base, i, found_by);
        after.emplace_back(side, heir, found_by);
    }
    if (changed.empty()) return;
    for (Index i = 0; i < base.size(); ++i) {
        if (descent.heirs[i] == no_index) before.emplace_back(base, i, found_by);
    }
    for (Index j = 0; j < side.size(); ++j) {
        if (descent.source(j) == no_index) after.emplace_back(side, j, found_by);
    }
    SameIdJudge judge(before, after);
    for (std::size_t k = 0; k < changed.size(); ++k) {
        if (!judge.is_sure(before[k], after[k])) descent.evidence[changed[k]] = Evidence::guess;
    }
}

/// The reference that an element is, or holds alone, as `{fileID: 7}` does.
bool is_member_reference(const Value& element) {
    if (!element.node().is_container()) return element.refers() && element.relation() && !element.relation()->parent;
    return element.size() == 1 && element.may_hold_references() && is_member_reference(element.child(0));
}

Descent pair_members_by_id(const Value& base, const Value& side) {
    Hasher hasher(false);
    Alignment alignment{
        .pairing = Pairing::members,
        .sources =
            HashIndex(hasher.elements(base, 0, base.size())).pair_in_order(hasher.elements(side, 0, side.size()))};
    if (!base.get(&Attributes::unordered)) alignment.stays = longest_rising(alignment.sources);
    return {std::move(alignment), base.size(), Evidence::key};
}

}  // namespace

Descent::Descent(Alignment pairs, std::size_t base_size, Evidence usual)
    : alignment(std::move(pairs)), heirs(base_size, no_index), evidence(base_size, usual) {
    for (Index j = 0; j < alignment.sources.size(); ++j) {
        if (source(j) != no_index) heirs[source(j)] = j;
    }
}

bool Descent::has_moves() const {
    for (std::size_t j = 0; j < alignment.sources.size(); ++j) {
        if (moved(j)) return true;
    }
    return false;
}

bool is_membership_list(const Value& list) {
    return list.node().is_list() && !has_fixed_shape(list) && list.size() > 0 && is_member_reference(list.child(0));
}

Descent descent_of(const Value& base, const Value& side) {
    if (base.node().is_list() && has_fixed_shape(side))
        return {align_positions(base.size(), side.size()), base.size(), Evidence::key};
    if (is_membership_list(base) || is_membership_list(side)) return pair_members_by_id(base, side);
    std::optional<Alignment> keyed = align_by_key(base, side);
    if (!keyed) return pair_list_without_key(base, side);

    Descent descent(std::move(*keyed), base.size(), Evidence::key);
    if (descent.alignment.repeats) doubt_repeated_keys(descent, base, side);
    if (base.node().is_list() && !declared_key(base, side)) judge_guessed_key(descent, base, side);
    return descent;
}

}  // namespace reflectdiff
