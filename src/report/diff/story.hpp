#pragma once

#include "diff/comparison.hpp"
#include "report/terminal.hpp"

namespace reflectdiff {

struct Phrase {
    Ink ink = Ink::plain;
    std::string text;

    friend auto operator<=>(const Phrase&, const Phrase&) = default;
};

/// One line of the text report, with those below it.
struct StoryLine {
    char mark = ' ';  ///< `~` modified, `+` inserted, `-` deleted, `>` moved; a space for a heading.
    Path path{};      ///< From the heading above.
    std::string name{};
    std::vector<Phrase> phrases{};
    std::vector<StoryLine> lines{};
};

/// The changes as people want to read them: under their entities and components, with names beside ids, and with
/// reorderings, grids and repetitions summed up. With `everything`, nothing is summed up, cut or left out.
[[nodiscard]] std::vector<StoryLine> tell_story(const Comparison& comparison, bool everything);

/// `old -> new`, cut to the part that changed.
[[nodiscard]] std::vector<Phrase> contrast_values(const Node& before, const Node& after, bool whole);
/// A value that comes (green) or goes (red).
[[nodiscard]] Phrase lone_value(const Node& value, Ink ink, bool whole);

[[nodiscard]] std::string render_story(const std::vector<StoryLine>& lines, Palette palette);

}  // namespace reflectdiff
