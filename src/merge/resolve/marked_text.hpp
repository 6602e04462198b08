#pragma once

#include "merge/merge.hpp"

namespace reflectdiff::resolve {

/// A text with conflict markers, taken apart into the texts that result from keeping one side throughout.
struct MarkedText {
    /// Reads markers of at least `shortest` characters. Throws an Error if they are nested or do not pair up.
    [[nodiscard]] static MarkedText read(const Source& source, std::size_t shortest);

    Three<std::string> sides{};
    Three<std::vector<std::size_t>> seams{};  ///< The offsets in each side at which a marker stood.
    std::size_t conflicts = 0;
    bool shows_base = true;      ///< Whether every conflict does, so that `sides.base` means something.
    bool has_own_labels = true;  ///< Whether every conflict opens with `ours`, as a merge by value writes it.
};

/// The length of the first marker that opens a conflict. Nothing if there is none.
[[nodiscard]] std::optional<std::size_t> find_marker_size(std::string_view text);

/// Markers need lines of their own, so a merge breaks a long line round them. This is `side` with such lines whole
/// again. Nothing records those breaks, so they are recognised: they follow a comma or an opening bracket, the next
/// line is not indented and starts as no other does, and the line that they broke is long.
[[nodiscard]] std::string with_long_lines_rejoined(const MarkedText& marked, Side side);

}  // namespace reflectdiff::resolve
