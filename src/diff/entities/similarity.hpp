#pragma once

#include <unordered_map>

#include "diff/entities/pairs.hpp"

namespace reflectdiff {

/// Pairs entities that were edited. An entity's features are its scalars and its links to pairs; a feature counts for
/// more the rarer it is. Candidates come from an index of the rare ones, so the work is linear.
///
/// If only one entity in each file has `name: "Gatekeeper"`, they are a pair although their positions differ. That both
/// have `scale: 1`, as a thousand others do, says next to nothing.
class SimilarityMatcher {
public:
    explicit SimilarityMatcher(Pairs& pairs) : pairs_(pairs) {}

    /// How sure a pair must be.
    enum class Certainty {
        sure,    ///< Most of what is rare about the two is shared.
        likely,  ///< Some of it is, or they differ in one value, or they have one id and are not plainly different.
    };

    /// Returns the number of new pairs.
    std::size_t pair_similar(Certainty standard);

private:
    struct Score {
        double weighted = 0;  ///< From 0 to 1.
        double plain = 0;     ///< The same with all features counted alike.
        std::size_t differing = 0;
    };

    void sample_frequencies();
    [[nodiscard]] std::vector<Hash> features_of(std::size_t side, Index member);
    [[nodiscard]] Score score(const std::vector<Hash>& a, const std::vector<Hash>& b) const;

    Pairs& pairs_;
    std::unordered_map<Hash, unsigned> frequencies_;
    std::array<std::unordered_map<Index, std::vector<Hash>>, 2> scalars_;
};

}  // namespace reflectdiff
