// First come the pairs that are sure: a content or a name that only one entity has on each side, and twins that differ
// in their links to such pairs. The diff's matcher then pairs the rest as well as it can, and each of its pairs is
// judged. One that fails stays paired, as a guess, so that an entity which nobody touched is not doubled.
#include "merge/renumbered_lineage.hpp"

#include <algorithm>

#include "diff/entities/matching.hpp"
#include "merge/portrait.hpp"

namespace reflectdiff {
namespace {

class RenumberingTracer {
public:
    RenumberingTracer(const World& before, const World& after) : pairs_(before, after), is_sure_(before.size()) {}

    std::map<std::string, Lineage> run() {
        for (const auto& [old_one, new_one] :
             pair_unique([&](std::size_t side, Index one) { return content(side, one); }))
            note_sure_pair(old_one, new_one, &Signs::moved_contents);
        describe_the_rest();
        for (const auto& [old_one, new_one] : pair_unique([&](std::size_t side, Index one) { return name(side, one); }))
            note_sure_pair(old_one, new_one, &Signs::moved_names);
        pair_twins_by_links();

        const Group rest = pairs_.free_members();
        for (const std::size_t side : both_sides) {
            for (const Index one : rest[side]) {
                Doubtful& doubtful = rest_[side][one];
                doubtful.sure_links = pairs_.surroundings(side, one);
                by_marks_[side][marks(side, one)].push_back(one);
                ++twin_counts_[combine(content(side, one), doubtful.sure_links)][side];
            }
        }
        pair_those_that_kept_their_ids(rest[old_side]);
        pair_all(pairs_);
        pair_leftovers();
        return lineages();
    }

private:
    /// What the sure pairs of one space show.
    struct Signs {
        std::size_t pairs = 0;
        std::size_t moved_contents = 0;  ///< Those with another id, by how they were found.
        std::size_t moved_names = 0;

        [[nodiscard]] bool are_mostly_steady() const { return 4 * (moved_contents + moved_names) < pairs; }
    };
    /// An entity that its content alone does not identify.
    struct Doubtful {
        std::optional<Portrait> portrait{};
        Hash sure_links = 0;
    };
    using Key = std::function<std::optional<Hash>(std::size_t side, Index member)>;

    [[nodiscard]] const World::Member& member(std::size_t side, Index one) const { return pairs_.world(side)[one]; }
    [[nodiscard]] const Portrait& portrait(std::size_t side, Index one) const { return *rest_[side].at(one).portrait; }
    [[nodiscard]] Hash content(std::size_t side, Index one) const { return member(side, one).content; }
    [[nodiscard]] Hash marks(std::size_t side, Index one) const {
        return combine(member(side, one).place, portrait(side, one).marks());
    }
    [[nodiscard]] std::optional<Hash> name(std::size_t side, Index one) const {
        return portrait(side, one).is_named() ? std::optional(marks(side, one)) : std::nullopt;
    }

    void describe_the_rest() {
        const Group free = pairs_.free_members();
        for (const std::size_t side : both_sides) {
            for (const Index one : free[side])
                rest_[side][one].portrait =
                    portrait_of_entity(pairs_.world(side).container_of(one), member(side, one).index);
        }
    }

    /// Pairs the free entities that have a key to themselves on both sides, and returns them.
    std::vector<std::pair<Index, Index>> pair_unique(const Key& key) {
        const Group free = pairs_.free_members();
        std::array<std::vector<Hash>, 2> keys;
        Group keyed;
        for (const std::size_t side : both_sides) {
            for (const Index one : free[side]) {
                const std::optional<Hash> hash = key(side, one);
                if (hash) keys[side].push_back(*hash);
                if (hash) keyed[side].push_back(one);
            }
        }
        const HashIndex old_keys(std::move(keys[old_side]));
        const HashIndex new_keys(std::move(keys[new_side]));
        std::vector<std::pair<Index, Index>> found;
        for (Index k = 0; k < keyed[old_side].size(); ++k) {
            const Index partner = new_keys.first(old_keys.hashes()[k]);
            if (!old_keys.is_unique(k) || partner == no_index || !new_keys.is_unique(partner)) continue;
            if (!pairs_.add(keyed[old_side][k], keyed[new_side][partner])) continue;
            is_sure_[keyed[old_side][k]] = true;
            found.emplace_back(keyed[old_side][k], keyed[new_side][partner]);
        }
        return found;
    }

    void note_sure_pair(Index old_one, Index new_one, std::size_t Signs::* moved) {
        Signs& signs = signs_[pairs_.world(old_side).space_of(old_one)];
        ++signs.pairs;
        signs.*moved += member(old_side, old_one).id == member(new_side, new_one).id ? 0 : 1;
    }

    void pair_twins_by_links() {
        constexpr int most_rounds = 24;
        const Key linked_content = [&](std::size_t side, Index one) {
            const Hash links = pairs_.surroundings(side, one);
            return links == 0 ? std::nullopt : std::optional(combine(content(side, one), links));
        };
        for (int round = 0; round < most_rounds; ++round) {
            const auto found = pair_unique(linked_content);
            if (found.empty()) return;
            for (const auto& [old_one, new_one] : found) note_sure_pair(old_one, new_one, &Signs::moved_contents);
        }
    }

    /// Whether another entity of `side` is as good a partner for `other`, which is `distance` from `one`.
    bool has_rival(std::size_t side, Index one, Index other, const std::function<bool(double)>& is_too_near) {
        const std::size_t other_side = side == old_side ? new_side : old_side;
        const std::vector<Index>& rivals = by_marks_[side][marks(side, one)];
        if (effort_ < rivals.size()) return true;
        effort_ -= rivals.size();
        const Hash links = rest_[side].at(one).sure_links;
        const bool links_agree = links != 0 && links == rest_[other_side].at(other).sure_links;
        return std::ranges::any_of(rivals, [&](Index rival) {
            return rival != one && (!links_agree || rest_[side].at(rival).sure_links == links) &&
                   is_too_near(portrait(side, rival).distance(portrait(other_side, other)));
        });
    }

    bool has_rival(Index old_one, Index new_one, const std::function<bool(double)>& is_too_near) {
        return has_rival(old_side, old_one, new_one, is_too_near) || has_rival(new_side, new_one, old_one, is_too_near);
    }

    [[nodiscard]] bool has_kept_its_twins(Index old_one) const {
        const auto& counts =
            twin_counts_.at(combine(content(old_side, old_one), rest_[old_side].at(old_one).sure_links));
        return counts[old_side] == counts[new_side] || counts[old_side] + counts[new_side] == 1;
    }

    /// Where few ids changed, an id is still good evidence.
    void pair_those_that_kept_their_ids(const std::vector<Index>& old_ones) {
        for (const Index old_one : old_ones) {
            const std::string& space = pairs_.world(old_side).space_of(old_one);
            const Index new_one = pairs_.world(new_side).find(space, member(old_side, old_one).id);
            if (!signs_[space].are_mostly_steady() || new_one == no_index || !pairs_.is_free(new_side, new_one))
                continue;
            if (marks(old_side, old_one) != marks(new_side, new_one) || !has_kept_its_twins(old_one)) continue;
            const double distance = portrait(old_side, old_one).distance(portrait(new_side, new_one));
            if (distance > greatest_distance_alike) continue;
            if (distance > 0 && has_rival(old_one, new_one, [&](double rival) { return rival < distance - 1e-9; }))
                continue;
            is_sure_[old_one] = pairs_.add(old_one, new_one);
        }
    }

    /// What went and what came with the same marks may be one entity after a thorough edit.
    void pair_leftovers() {
        for (const auto& [shared_marks, old_ones] : by_marks_[old_side]) {
            const Group free = pairs_.free_among({old_ones, by_marks_[new_side][shared_marks]});
            for (std::size_t k = 0; k < std::min(free[old_side].size(), free[new_side].size()); ++k) {
                if (!signs_[pairs_.world(old_side).space_of(free[old_side][k])].are_mostly_steady())
                    pairs_.add(free[old_side][k], free[new_side][k]);
            }
        }
    }

    /// Twins that are as many as before, and linked alike, cannot be told apart in the result either.
    [[nodiscard]] bool is_interchangeable_twin(Index old_one, Index new_one) const {
        const auto neighbours = [&](std::size_t side, Index one) {
            Hash sum = 0;
            pairs_.for_each_link(side, one,
                                 [&](const Link& link) { sum += combine(link.role, content(side, link.other)); });
            return sum;
        };
        const auto is_linked_to_doubtful = [&] {
            bool found = false;
            pairs_.for_each_link(old_side, old_one,
                                 [&](const Link& link) { found |= link.other != 0 && !is_sure_[link.other]; });
            return found;
        };
        return content(old_side, old_one) == content(new_side, new_one) && has_kept_its_twins(old_one) &&
               pairs_.surroundings(old_side, old_one) == pairs_.surroundings(new_side, new_one) &&
               (!is_linked_to_doubtful() || neighbours(old_side, old_one) == neighbours(new_side, new_one));
    }

    [[nodiscard]] bool are_plainly_two(Index old_one, Index new_one) const {
        return !is_sure_[old_one] && portrait(old_side, old_one).contradicts(portrait(new_side, new_one)) &&
               portrait(old_side, old_one).distance(portrait(new_side, new_one)) > greatest_distance_alike;
    }

    bool is_sure(Index old_one, Index new_one) {
        if (is_sure_[old_one] || is_interchangeable_twin(old_one, new_one)) return true;
        if (marks(old_side, old_one) != marks(new_side, new_one)) return false;
        // Among steady ids, a wall that goes and a wall that comes are two walls, however alike.
        const bool is_by_index = is_numbered_by_index(pairs_.world(old_side).container_of(old_one));
        if (!is_by_index && signs_[pairs_.world(old_side).space_of(old_one)].are_mostly_steady()) return false;
        const double distance = portrait(old_side, old_one).distance(portrait(new_side, new_one));
        return distance <= greatest_distance_alike &&
               !has_rival(old_one, new_one, [&](double rival) { return is_near_rival(rival, distance); });
    }

    std::map<std::string, Lineage> lineages() {
        const World& before = pairs_.world(old_side);
        std::map<std::string, Lineage> result;
        std::map<std::string, std::ptrdiff_t> gone_less_kept;
        for (Index old_one = 1; old_one < before.size(); ++old_one) {
            const std::string& space = before.space_of(old_one);
            Lineage& lineage = result[space];
            gone_less_kept[space] += pairs_.world(new_side).find(space, before[old_one].id) == no_index ? 1 : -1;
            const Index new_one = pairs_.partner(old_side, old_one);
            if (new_one == no_index || are_plainly_two(old_one, new_one)) continue;
            const std::string& id = member(new_side, new_one).id;
            lineage.ancestors[id] = before[old_one].id;
            if (!is_sure(old_one, new_one)) lineage.guessed.insert(id);
            lineage.is_renumbered |= id != before[old_one].id && is_numbered_by_index(before.container_of(old_one));
        }
        for (auto& [space, lineage] : result) {
            // One name under another id may be a new goblin in place of an old one.
            const Signs& signs = signs_[space];
            const auto changes_id = [](const auto& ids) { return ids.first != ids.second; };
            lineage.is_renumbered |= signs.moved_contents > 0 || signs.moved_names > 1 ||
                                     (gone_less_kept[space] > 0 && std::ranges::any_of(lineage.ancestors, changes_id));
        }
        return result;
    }

    Pairs pairs_;
    std::vector<bool> is_sure_;  ///< For each old entity.
    std::map<std::string, Signs> signs_;
    std::array<std::unordered_map<Index, Doubtful>, 2> rest_;
    std::array<std::map<Hash, std::vector<Index>>, 2> by_marks_;
    std::unordered_map<Hash, std::array<std::size_t, 2>> twin_counts_;
    std::size_t effort_ = 40'000'000;  ///< Comparisons left. Without any, a likeness is a guess.
};

}  // namespace

std::map<std::string, Lineage> trace_renumbered(const Value& base, const Value& side) {
    const World before(base);
    const World after(side);
    return RenumberingTracer(before, after).run();
}

}  // namespace reflectdiff
