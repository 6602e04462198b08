#pragma once

#include "merge/descent.hpp"

namespace reflectdiff {

/// Pairs the elements of two lists that have neither a key nor a fixed shape.
///
/// Say that the base has `[goblin, chest]` and one side `[chest]`. By position the goblin became a chest, and the other
/// side's edit of the goblin would land on it. So elements are paired by what they are, and each pair says how sure it
/// is.
[[nodiscard]] Descent pair_list_without_key(const Value& base, const Value& side);

}  // namespace reflectdiff
