#pragma once

#include "reflect/path.hpp"
#include "report/terminal.hpp"
#include "syntax/node.hpp"

/// The lines of a text report, and how they are printed.
namespace reflectdiff {

/// The characters that a value may take beside another, and alone.
inline constexpr std::size_t side_width = 44;
inline constexpr std::size_t lone_width = 80;

struct Phrase {
    Ink ink = Ink::plain;
    std::string text;

    friend auto operator<=>(const Phrase&, const Phrase&) = default;
};

/// One line of the text report, with those below it.
struct ReportLine {
    char mark = ' ';  ///< `~` modified, `+` inserted, `-` deleted, `>` moved; a space for a heading.
    Path path{};      ///< From the heading above.
    std::string name{};
    std::vector<Phrase> phrases{};
    std::vector<ReportLine> lines{};
};

/// `old -> new`, cut to the part that changed.
[[nodiscard]] std::vector<Phrase> contrast_values(const Node& before, const Node& after, bool whole);
/// A value that comes (green) or goes (red).
[[nodiscard]] Phrase lone_value(const Node& value, Ink ink, bool whole);

[[nodiscard]] std::string print_lines(const std::vector<ReportLine>& lines, Palette palette);

}  // namespace reflectdiff
