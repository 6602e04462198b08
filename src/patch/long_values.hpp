#pragma once

#include "patch/splice.hpp"
#include "patch/stored_value.hpp"

/// Makes the Splice of a long string or list of numbers, and carries it out.
namespace reflectdiff {

/// For a string that becomes another, each with what a patch would store of it. Nothing if it is short, or mostly new.
[[nodiscard]] std::optional<Splice> splice_of_string(const Node& before, const StoredValue& stored_before,
                                                     const Node& after, const StoredValue& stored_after);

/// For two lists in which the diff found dense runs.
[[nodiscard]] Splice splice_of_numbers(const Node& before, const Node& after);

/// The string that the Splice makes of `node`. Nothing if that is not the value which it is for.
[[nodiscard]] std::optional<StoredValue> spliced_string(const Splice& splice, const Node& node);

/// The same for a list in the text `file`, whose layout it keeps. The result points into `splice` and `arena`.
[[nodiscard]] std::optional<SpelledValue> spliced_numbers(const Splice& splice, const Node& list, std::string_view file,
                                                          Arena& arena);

}  // namespace reflectdiff
