#pragma once

#include "merge/resolve/grouping.hpp"

namespace reflectdiff::resolve {

/// Looks for groups that depend on each other, by checking mixes of them.
class Prober {
public:
    Prober(const Forks& forks, const Mixer& mixer);

    /// A part of each of two groups that give a defect if they come from different sides. Nothing if there are none, or
    /// if the search has used up its effort; a defect that it missed is then found when the choices are carried out.
    [[nodiscard]] std::optional<std::pair<const Fork*, const Fork*>> find_dependency(std::vector<Group> groups);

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
};

}  // namespace reflectdiff::resolve
