#include "report/lines.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/preview.hpp"

namespace reflectdiff {
namespace {

void append_lines(const std::vector<ReportLine>& lines, Palette palette, std::size_t depth, std::string& out) {
    for (const ReportLine& line : lines) {
        const bool is_heading = line.mark == ' ';
        if (depth == 0 && &line != lines.data() && (is_heading || (&line - 1)->mark == ' ')) out += '\n';
        // Below a heading a path starts with its dot, so that the two can be pasted together.
        std::string path = depth > 0 && line.path.empty() ? "" : to_string(line.path);
        if (depth > 0 && !path.empty() && path[0] != '[') path.insert(0, ".");
        const Ink ink = line.mark == '+'   ? Ink::green
                        : line.mark == '-' ? Ink::red
                        : line.mark == '>' ? Ink::cyan
                                           : Ink::yellow;
        out.append(2 * depth, ' ');
        out += is_heading ? palette(depth == 0 || !line.name.empty() ? Ink::bold : Ink::plain, path)
                          : palette(ink, std::string(1, line.mark)) + ' ' + palette(Ink::plain, path);
        if (!line.name.empty()) out += ' ' + palette(Ink::bold_cyan, '(' + abbreviate(line.name, lone_width) + ')');
        if (!is_heading && !path.empty()) out += ": ";
        for (const Phrase& phrase : line.phrases) out += palette(phrase.ink, phrase.text);
        out += '\n';
        append_lines(line.lines, palette, depth + 1, out);
    }
}

}  // namespace

std::vector<Phrase> contrast_values(const Node& before, const Node& after, bool whole) {
    const Phrase arrow{Ink::faint, " -> "};
    const bool are_strings =
        before.shape() == Shape::string && after.shape() == Shape::string && before.tag() == after.tag();
    if (!whole && are_strings && std::max(before.text().size(), after.text().size()) > side_width) {
        const StringContrast parts = contrast(before.text(), after.text(), side_width);
        return {{Ink::plain, parts.head}, {Ink::red, parts.before},  {Ink::plain, parts.tail}, arrow,
                {Ink::plain, parts.head}, {Ink::green, parts.after}, {Ink::plain, parts.tail}};
    }
    const std::size_t width = whole || (!before.is_container() && !after.is_container()) ? whole_value : side_width;
    return {{Ink::red, preview(before, before.shape() == Shape::string && !whole ? side_width : width)},
            arrow,
            {Ink::green, preview(after, after.shape() == Shape::string && !whole ? side_width : width)}};
}

Phrase lone_value(const Node& value, Ink ink, bool whole) {
    return {ink, preview(value, whole ? whole_value : lone_width)};
}

std::string print_lines(const std::vector<ReportLine>& lines, Palette palette) {
    std::string out;
    append_lines(lines, palette, 0, out);
    return out;
}

}  // namespace reflectdiff
