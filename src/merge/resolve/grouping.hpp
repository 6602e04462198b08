#pragma once

#include "merge/resolve/mixer.hpp"
#include "merge/resolve/object_paths.hpp"

namespace reflectdiff::resolve {

/// The parts that are one conflict, in the order of the file.
using Group = std::vector<const Fork*>;

/// Puts the parts together that must come from one side, so that each group can be settled by itself.
///
/// Most ties are plain to see: an entity that only one side has goes with every reference to it. The others, such as
/// two elements that take one unique name, are found by trying mixes and checking them.
[[nodiscard]] std::vector<Group> group_parts(const Forks& forks, const BothObjectPaths& paths, const Mixer& mixer);

}  // namespace reflectdiff::resolve
