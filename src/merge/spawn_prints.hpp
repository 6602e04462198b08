#pragma once

#include <map>

#include "merge/lineage.hpp"
#include "merge/triple.hpp"

namespace reflectdiff {

/// Tells whether both sides added the same entity to a list in which ids are indices.
///
/// The numbers in `{mesh: 4}` of ours and `{mesh: 4}` of theirs say nothing. So a fingerprint takes in, for each
/// reference, the entity of the base that it names, or else the fingerprint of the new one.
class SpawnPrints {
public:
    /// Both must outlive this.
    SpawnPrints(const Three<Version>& versions, const std::map<std::string, Three<Lineage>>& lineages)
        : versions_(versions), lineages_(lineages) {}

    [[nodiscard]] Hash of(Side side, const Roster& roster, const Roster::Member& member) {
        return within(longest_chain, side, roster, member);
    }

private:
    /// References are followed no further than this, since they may lead in a circle.
    static constexpr unsigned longest_chain = 6;

    [[nodiscard]] Hash within(unsigned steps, Side side, const Roster& roster, const Roster::Member& member);
    [[nodiscard]] Hash of_target(unsigned steps, Side side, const std::string& space, const std::string& id);

    const Three<Version>& versions_;
    const std::map<std::string, Three<Lineage>>& lineages_;
    std::map<std::pair<const Roster::Member*, unsigned>, Hash> known_;
};

}  // namespace reflectdiff
