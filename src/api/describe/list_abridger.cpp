#include "api/describe/list_abridger.hpp"

#include <algorithm>
#include <functional>

#include "diff/alignment.hpp"

namespace reflectdiff::describe_detail {
namespace {

/// The hash of a number is that number, which a table cannot use as it is.
HashIndex index_of(std::vector<Hash> identities) {
    for (Hash& identity : identities) identity = scramble(identity);
    return HashIndex(std::move(identities));
}

bool are_distinct(std::span<const Hash> identities) {
    return std::ranges::adjacent_find(identities, std::greater_equal()) == identities.end() ||
           !index_of({identities.begin(), identities.end()}).has_repeats();
}

/// What tells the elements of a list apart: some of their members, or with none, all of each.
struct Identity {
    std::vector<std::size_t> members{};
    std::vector<std::string> names{};
    bool is_guessed = false;
};

/// The key that the differ will use, as far as the first elements show. Nothing for one that is no list of members.
std::optional<Identity> identity_in(const ListPair& lists, const Type& type) {
    const Type& element = type.resolved().parts[0]->resolved();
    const auto position_of = [&](std::string_view name) {
        return static_cast<std::size_t>(std::ranges::find(element.fields, name, &Field::name) - element.fields.begin());
    };
    const std::size_t field_count = element.kind == TypeKind::structure ? element.fields.size() : 0;
    if (const auto& key = type.attributes.key) {
        Identity identity{.names = key->names()};
        for (const std::string& name : key->names()) identity.members.push_back(position_of(name));
        return std::ranges::max(identity.members) < field_count ? std::optional(identity) : std::nullopt;
    }
    for (const std::string_view name : usual_key_fields) {
        const std::size_t member = position_of(name);
        if (member >= field_count) continue;
        std::array<Hash, PairWriter::long_container> first{};
        lists.hash(Side::before, 0, {&member, 1}, first);
        if (are_distinct(first)) return Identity{{member}, {std::string(name)}, true};
    }
    return Identity();
}

class ListAbridger {
public:
    ListAbridger(const ListPair& lists, Identity identity)
        : lists_(lists),
          identity_(std::move(identity)),
          result_{.sizes = {lists.size(Side::before), lists.size(Side::after)}, .key = identity_.names},
          old_identities_(result_.sizes[0]) {}

    std::optional<AbridgedList> run() {
        while (at_[0] < result_.sizes[0] || at_[1] < result_.sizes[1]) {
            pass_equal_elements();
            if (at_ != result_.sizes) keep_differing_elements();
            if (2 * result_.kept[0].size() > result_.sizes[0]) return std::nullopt;
        }
        const bool differ = !result_.kept[0].empty() || !result_.kept[1].empty();
        return !differ || has_no_twins() ? std::optional(std::move(result_)) : std::nullopt;
    }

private:
    using Pair = std::array<std::size_t, 2>;

    [[nodiscard]] std::size_t left(std::size_t side) const { return result_.sizes[side] - at_[side]; }

    [[nodiscard]] std::vector<Hash> new_identities(std::size_t first, std::size_t count) const {
        std::vector<Hash> identities(count);
        lists_.hash(Side::after, first, identity_.members, identities);
        return identities;
    }

    /// Those of the next `count` old elements.
    std::span<const Hash> old_identities(std::size_t count) {
        if (const std::size_t end = at_[0] + count; hashed_ < end) {
            lists_.hash(Side::before, hashed_, identity_.members,
                        std::span(old_identities_).subspan(hashed_, end - hashed_));
            hashed_ = end;
        }
        return std::span(old_identities_).subspan(at_[0], count);
    }

    void pass_equal_elements() {
        // Each stretch is hashed while it is still in the processor's cache.
        constexpr std::size_t stretch = 256;
        for (std::size_t run = stretch; run == stretch;) {
            run = lists_.equal_run(at_[0], at_[1], std::min({stretch, left(0), left(1)}));
            if (run == 0) return;
            if (std::exchange(needs_anchor_, false)) keep_anchor(at_);
            old_identities(run);
            at_ = {at_[0] + run, at_[1] + run};
        }
    }

    void keep_anchor(Pair indices) {
        auto& [before, after] = result_.kept;
        before.push_back({static_cast<Index>(indices[0]), static_cast<Index>(after.size())});
        after.push_back({static_cast<Index>(indices[1]), static_cast<Index>(before.size() - 1)});
    }

    void keep_differing_elements() {
        const Pair skipped = distance_to_shared_element();
        if (skipped == Pair{0, 0}) {
            // One element was edited and has its key still, so it needs no neighbours to show where it is.
            if (identity_.members.empty()) keep_previous_as_anchor();
            keep_anchor(at_);
            needs_anchor_ = identity_.members.empty();
            at_ = {at_[0] + 1, at_[1] + 1};
            return;
        }
        keep_previous_as_anchor();
        old_identities(skipped[0]);
        for (std::size_t side = 0; side < 2; ++side) {
            for (const std::size_t end = at_[side] + skipped[side]; at_[side] < end; ++at_[side])
                result_.kept[side].push_back({static_cast<Index>(at_[side])});
        }
        needs_anchor_ = true;
    }

    void keep_previous_as_anchor() {
        const auto is_kept = [&](std::size_t side) {
            return at_[side] == 0 || (!result_.kept[side].empty() && result_.kept[side].back().index + 1 == at_[side]);
        };
        if (!is_kept(0) && !is_kept(1)) keep_anchor({at_[0] - 1, at_[1] - 1});
    }

    /// How many elements of each list come before the nearest that both have. The windows in which it is sought double,
    /// so the time follows the answer.
    Pair distance_to_shared_element() {
        if (left(0) == 0 || left(1) == 0) return {left(0), left(1)};
        Hash next = 0;
        lists_.hash(Side::after, at_[1], identity_.members, {&next, 1});
        if (old_identities(1)[0] == next) return {0, 0};
        if (left(0) > 1 && left(1) > 1 && lists_.equal_run(at_[0] + 1, at_[1] + 1, 1) == 1) return {1, 1};
        for (std::size_t window = 4;; window *= 2) {
            const std::span<const Hash> earlier = old_identities(std::min(window, left(0)));
            const HashIndex later = index_of(new_identities(at_[1], std::min(window, left(1))));
            Pair nearest{left(0), left(1)};
            for (std::size_t i = 0; i < earlier.size(); ++i) {
                const Index j = later.first(scramble(earlier[i]));
                if (j != no_index && i + j < nearest[0] + nearest[1]) nearest = {i, j};
            }
            if (nearest[0] + nearest[1] < window || window >= std::max(left(0), left(1))) return nearest;
        }
    }

    /// Whether each kept element has an identity of its own. A key is guessed only if that holds for all elements.
    bool has_no_twins() {
        std::array<std::vector<Hash>, 2> kept;
        std::vector<Hash> suspects;
        const bool is_old_distinct =
            (identity_.is_guessed || std::ranges::is_sorted(old_identities_)) && are_distinct(old_identities_);
        if (identity_.is_guessed && !is_old_distinct) return false;
        for (const KeptElement& element : result_.kept[0]) kept[0].push_back(old_identities_[element.index]);
        for (const KeptElement& element : result_.kept[1]) {
            const bool is_anchor = element.partner != no_index;
            kept[1].push_back(is_anchor ? kept[0][element.partner] : new_identities(element.index, 1)[0]);
            if (!is_anchor) suspects.push_back(kept[1].back());
        }
        if (!are_distinct(kept[0]) || !are_distinct(kept[1])) return false;
        if (!is_old_distinct) suspects.insert(suspects.end(), kept[0].begin(), kept[0].end());
        if (suspects.empty()) return true;

        const HashIndex sought = index_of(std::move(suspects));
        auto next_kept = result_.kept[0].begin();
        for (std::size_t i = 0; i < old_identities_.size(); ++i) {
            if (next_kept != result_.kept[0].end() && next_kept->index == i) {
                ++next_kept;
            } else if (sought.first(scramble(old_identities_[i])) != no_index) {
                return false;
            }
        }
        return true;
    }

    const ListPair& lists_;
    Identity identity_;
    AbridgedList result_;
    std::vector<Hash> old_identities_;
    std::size_t hashed_ = 0;  ///< How many of those are filled in.
    Pair at_{};               ///< The next element of each list.
    bool needs_anchor_ = false;
};

}  // namespace

bool AbridgedList::is_explained_by(const Change& change) const {
    const std::vector<std::string> chosen_key = change.fields ? change.fields->names() : std::vector<std::string>();
    if (change.op != Change::Op::descend || chosen_key != key || change.pairing == Pairing::members) return false;
    std::vector<bool> leaves(kept[0].size());
    std::vector<bool> arrives(kept[1].size());
    for (const Change& child : change.children) {
        if (child.op == Change::Op::remove || child.op == Change::Op::move) leaves[child.old_index] = true;
        if (child.op == Change::Op::insert || child.op == Change::Op::move) arrives[child.new_index] = true;
    }
    // The elements that neither leave nor arrive are paired in their order.
    Index next = 0;
    for (Index i = 0; i < kept[0].size(); ++i) {
        while (next < arrives.size() && arrives[next]) ++next;
        const Index partner = leaves[i] ? no_index : next++;
        if (kept[0][i].partner != no_index && kept[0][i].partner != partner) return false;
    }
    return true;
}

std::optional<AbridgedList> abridge(const ListPair& lists, const Type& type) {
    if (type.attributes.unordered || type.attributes.positional || type.attributes.opaque) return std::nullopt;
    std::optional<Identity> identity = identity_in(lists, type);
    return identity ? ListAbridger(lists, std::move(*identity)).run() : std::nullopt;
}

}  // namespace reflectdiff::describe_detail
