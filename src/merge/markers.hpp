#pragma once

#include "merge/numbering.hpp"

namespace reflectdiff {

/// The files that result from giving every conflict to one side. That for the base is there only if it is to be shown.
struct Alternatives {
    Document ours;
    Document theirs;
    std::optional<Document> base{};
    bool is_one_choice = false;  ///< One pair of markers is to stand round all the differences.
    bool skips_settled = false;  ///< Lines in which only the base differs get no markers.
};

/// The text of `alternatives.ours`, with markers round the lines in which the alternatives differ. An entity that only
/// one of them has stands between one pair of markers, and so does each of the `undivided` ones.
///
/// The markers are not put in while merging. They come from comparing two whole results, so keeping one side of every
/// conflict gives exactly the file that was checked for that side.
[[nodiscard]] std::string with_markers(const Alternatives& alternatives, const std::set<EntityKey>& undivided,
                                       const Reflector& reflector, std::size_t marker_size);

}  // namespace reflectdiff
