#include "diff/entities/similarity.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace reflectdiff {
namespace {

/// A feature that more free entities have than this suggests no candidates.
constexpr std::size_t most_holders = 48;
constexpr std::size_t candidates_scored = 8;

struct Candidate {
    double rank;
    Index old_member;
    Index new_member;
};

/// Which of the free new entities have each feature.
class FeatureIndex {
public:
    explicit FeatureIndex(const std::vector<std::vector<Hash>>& features) {
        std::vector<Hash> all;
        for (Index holder = 0; holder < features.size(); ++holder) {
            all.insert(all.end(), features[holder].begin(), features[holder].end());
            holders_.resize(all.size(), holder);
        }
        index_.emplace(std::move(all));
    }

    /// Those that share the most with `features`, counting each feature by its rarity.
    [[nodiscard]] std::vector<Index> candidates(const std::vector<Hash>& features) const {
        std::map<Index, double> votes;
        std::vector<Index> found;
        for (const Hash feature : features) {
            found.clear();
            for (Index at = index_->first(feature); at != no_index && found.size() <= most_holders;
                 at = index_->next(at))
                found.push_back(holders_[at]);
            if (found.size() > most_holders) continue;
            for (const Index holder : found) votes[holder] += 1 / static_cast<double>(found.size());
        }
        found.clear();
        for (const auto& vote : votes) found.push_back(vote.first);
        std::ranges::stable_sort(found, std::greater<>(), [&](Index holder) { return votes[holder]; });
        found.resize(std::min(found.size(), candidates_scored));
        return found;
    }

private:
    std::vector<Index> holders_;
    std::optional<HashIndex> index_;
};

}  // namespace

void SimilarityMatcher::sample_frequencies() {
    constexpr Index sample = 512;
    const World& world = pairs_.world(old_side);
    for (Index member = 1; member < world.size(); member += world.size() / sample + 1) {
        std::vector<Hash> features = world.features(member);
        std::ranges::sort(features);
        features.erase(std::ranges::unique(features).begin(), features.end());
        for (const Hash feature : features) ++frequencies_[feature];
    }
}

std::vector<Hash> SimilarityMatcher::features_of(std::size_t side, Index member) {
    auto [known, is_new] = scalars_[side].try_emplace(member);
    if (is_new) known->second = pairs_.world(side).features(member);
    std::vector<Hash> features = known->second;
    pairs_.for_each_link(side, member, [&](const Link& link) {
        if (!pairs_.is_free(side, link.other)) features.push_back(combine(link.role, pairs_.mark(side, link.other)));
    });
    std::ranges::sort(features);
    return features;
}

SimilarityMatcher::Score SimilarityMatcher::score(const std::vector<Hash>& a, const std::vector<Hash>& b) const {
    std::vector<Hash> shared;
    std::ranges::set_intersection(a, b, std::back_inserter(shared));
    const auto weight = [&](const std::vector<Hash>& features) {
        double sum = 0;
        for (const Hash feature : features) {
            const auto found = frequencies_.find(feature);
            sum += found == frequencies_.end() ? 1 : 1.0 / found->second;
        }
        return sum;
    };
    return {.weighted = 2 * weight(shared) / (weight(a) + weight(b)),
            .plain = 2 * static_cast<double>(shared.size()) / static_cast<double>(a.size() + b.size()),
            .differing = std::max(a.size(), b.size()) - shared.size()};
}

std::size_t SimilarityMatcher::pair_similar(Certainty standard) {
    const Group free = pairs_.free_members();
    if (free[old_side].empty() || free[new_side].empty()) return 0;
    if (frequencies_.empty()) sample_frequencies();
    std::vector<std::vector<Hash>> new_features;
    for (const Index member : free[new_side]) new_features.push_back(features_of(new_side, member));
    const FeatureIndex index(new_features);

    std::vector<Candidate> candidates;
    Index guess = 0;
    for (const Index member : free[old_side]) {
        // Files mostly keep their order, so an entity is likely to be the one after its predecessor's partner.
        guess = pairs_.is_free(old_side, member - 1) ? guess + 1 : pairs_.partner(old_side, member - 1) + 1;
        const Index same_id =
            pairs_.world(new_side).find(pairs_.world(old_side).space_of(member), pairs_.world(old_side)[member].id);
        const std::vector<Hash> features = features_of(old_side, member);
        std::vector<Index> others = index.candidates(features);
        for (const Index hinted : {same_id, guess}) {
            const auto found = std::ranges::lower_bound(free[new_side], hinted);
            if (found != free[new_side].end() && *found == hinted)
                others.push_back(static_cast<Index>(found - free[new_side].begin()));
        }
        std::vector<Candidate> own;
        bool has_twin = false;
        for (const Index other : others) {
            const Index candidate = free[new_side][other];
            const auto [weighted, plain, differing] = score(features, new_features[other]);
            const double hints = (candidate == same_id ? 0.01 : 0) + (candidate == guess ? 0.2 : 0);
            const bool is_likely = weighted >= 0.35 || differing <= 1 || (hints > 0 && plain >= 0.6 && weighted >= 0.1);
            if (standard == Certainty::sure ? weighted >= 0.6 : is_likely)
                own.push_back({weighted + hints, member, candidate});
            has_twin |= pairs_.world(old_side)[member].content == pairs_.world(new_side)[candidate].content;
        }
        // Twins are left to the search by structure, and with them whatever might as well be one.
        if (standard == Certainty::likely || !has_twin) candidates.insert(candidates.end(), own.begin(), own.end());
    }
    std::ranges::sort(candidates, {},
                      [](const Candidate& c) { return std::tuple(-c.rank, c.old_member, c.new_member); });
    std::size_t added = 0;
    for (const Candidate& candidate : candidates)
        added += pairs_.add(candidate.old_member, candidate.new_member) ? 1 : 0;
    return added;
}

}  // namespace reflectdiff
