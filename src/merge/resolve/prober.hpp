#pragma once

#include "merge/resolve/grouping.hpp"

namespace reflectdiff::resolve {

/// Looks for groups that depend on each other, by checking mixes of them.
class Prober {
public:
    Prober(const Forks& forks, const Mixer& mixer);

    /// A part of each of two groups that give a defect if they come from different sides. Empty if there are none.
    ///
    /// The effort is limited. If it runs out after some dependency was found, there may well be more, so this gives a
    /// part of every group that is in question. Any defect that is missed is found when the choices are carried out.
    [[nodiscard]] std::vector<const Fork*> find_dependency(std::vector<Group> groups);

private:
    /// Those of the mix in which these groups are theirs.
    [[nodiscard]] std::vector<Defect> defects_of(std::span<const Group* const> for_theirs);
    /// As the groups go over to theirs in this `order`, the defect is there after `unsound` of them, and is not after
    /// `sound`. Gives the group with which that changes.
    [[nodiscard]] const Group& turning_point(const Defect& defect, std::span<const Group* const> order,
                                             std::size_t sound, std::size_t unsound);

    const Forks& forks_;
    const Mixer& mixer_;
    std::size_t mixes_left_ = 0;
    bool has_found_any_ = false;
};

}  // namespace reflectdiff::resolve
