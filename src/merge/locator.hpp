#pragma once

#include <optional>

#include "syntax/document.hpp"

namespace reflectdiff {

/// A merge works on copies of the files, in which entities may have other ids and ours has theirs' comments. A message
/// has to show the line that the user's own file has. A copy has the same values in the same order, so a value is found
/// in the user's file by taking the same steps from the root.
class Locator {
public:
    /// Both must outlive this.
    Locator(const Document& copy, const Document& original) : copy_(copy), original_(original) {}

    /// The place in the original of `part`, which is the text of a value of the copy, or a part of a scalar's text. If
    /// the original has other steps there, as inside a map with `<<`, it is the place in the copy.
    [[nodiscard]] Place place_of(std::string_view part) const;

private:
    const Document& copy_;
    const Document& original_;
    mutable std::optional<LineIndex> lines_of_copy_;
    mutable std::optional<LineIndex> lines_of_original_;
};

}  // namespace reflectdiff
