#pragma once

#include "merge/merge.hpp"

namespace reflectdiff {

/// Ours, with the comments that theirs added, changed or removed around the entries that all three files have. Where
/// both sides changed a comment, both versions are kept. New entries bring their own comments when the values are
/// merged.
[[nodiscard]] Document with_their_comments(const MergeInputs& inputs, const Reflector& reflector);

}  // namespace reflectdiff
