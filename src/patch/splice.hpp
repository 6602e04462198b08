#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/hash.hpp"

namespace reflectdiff {

/// A stretch of a text, or of a list of numbers, and what takes its place.
struct SplicePart {
    std::size_t at = 0;  ///< In the old one, as a count of bytes or of numbers. So is `length`.
    std::size_t length = 0;
    std::optional<std::string> before{};  ///< Nothing in a one-way patch. Numbers have a space between them.
    std::string after{};
};

/// The edit of a long value, of which a patch holds only the parts that change.
struct Splice {
    enum class Of : std::uint8_t {
        text,     ///< A string's.
        source,   ///< A string as it is written, where rpatch would write it in another way.
        numbers,  ///< A list's. Each part has at least one before and after.
    };

    Of of = Of::text;
    std::vector<SplicePart> parts{};  ///< In order, and apart.
    /// Of the whole value, before and after.
    Hash was = 0;
    Hash is = 0;
};

/// The parts in which two texts differ. Each starts and ends between characters.
[[nodiscard]] std::vector<SplicePart> parts_that_differ(std::string_view before, std::string_view after);

/// Nothing if a part lies past the end of the text.
[[nodiscard]] std::optional<std::string> with_parts(std::string_view text, const std::vector<SplicePart>& parts);

/// The length of a part's `before` or `after`.
[[nodiscard]] std::size_t length_in(Splice::Of unit, std::string_view piece);

/// The parts that lead back. None may lack its `before`.
void reverse(std::vector<SplicePart>& parts, Splice::Of unit);

}  // namespace reflectdiff
