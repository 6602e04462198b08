#include "report/terminal.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff {
namespace {

std::string excerpt_text(std::string_view text) {
    return printable(replace_all(text, "\t", "    "));
}

std::string render_excerpt(const Place& place, Palette palette, Ink ink) {
    const std::string number = fmt::format("{:>5}", place.line);
    const std::string before = excerpt_text(place.before);
    const std::string marked = excerpt_text(place.marked);
    const std::string caret = '^' + std::string(std::max<std::size_t>(count_characters(marked), 1) - 1, '~');
    return fmt::format("{} | {}{}{}\n{} | {}{}\n", number, before, marked, excerpt_text(place.after),
                       std::string(number.size(), ' '), std::string(count_characters(before), ' '),
                       palette(ink, caret));
}

}  // namespace

std::string Palette::operator()(Ink ink, std::string_view text) const {
    static constexpr std::array codes{"", "1", "2", "31", "32", "33", "36", "1;31", "1;33", "1;36"};
    if (!colored || ink == Ink::plain || text.empty()) return printable(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(ink)), printable(text));
}

std::string render(const Diagnostic& diagnostic, Palette palette, std::string_view program) {
    static constexpr std::array labels{"error:", "warning:", "note:"};
    static constexpr std::array inks{Ink::bold_red, Ink::bold_yellow, Ink::bold_cyan};
    const auto severity = static_cast<std::size_t>(diagnostic.severity);
    const Place& place = diagnostic.place;

    std::string where(place.file.empty() ? program : place.file);
    if (place.line > 0) where += fmt::format(":{}:{}", place.line, place.column);
    std::string out = fmt::format("{} {} {}\n", palette(Ink::bold, where + ':'),
                                  palette(inks.at(severity), labels.at(severity)), printable(diagnostic.message));
    if (place.line > 0) out += render_excerpt(place, palette, inks.at(severity));
    if (!diagnostic.path.empty()) out += fmt::format("  at: {}\n", printable(diagnostic.path));
    if (!diagnostic.hint.empty()) {
        out += fmt::format("  {} {}\n", palette(Ink::cyan, "hint:"), printable(diagnostic.hint));
    }
    return out;
}

}  // namespace reflectdiff
