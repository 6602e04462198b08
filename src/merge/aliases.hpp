#pragma once

#include "merge/merge.hpp"

namespace reflectdiff {

/// Whether any of the files is YAML with an alias or a `<<`.
[[nodiscard]] bool have_aliases(const MergeInputs& files);

/// The three files as they are written, so that `<<: *base` is carried as that text and follows any change to `&base`.
/// Nothing if an anchor's name does not mean the same thing in all three, as with the numbered ones that programs
/// write.
[[nodiscard]] std::optional<MergeInputs> keeping_aliases(const MergeInputs& files);

}  // namespace reflectdiff
