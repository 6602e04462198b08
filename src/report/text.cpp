#include "base/text.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/number.hpp"
#include "diff/walk.hpp"
#include "report/lines.hpp"
#include "report/reports.hpp"

namespace reflectdiff {
namespace {

std::string operations_of(const Tally& tally) {
    std::vector<std::string> parts;
    for (const auto& [count, word] : {std::pair(tally.modified, "modified"),
                                      {tally.inserted, "inserted"},
                                      {tally.removed, "deleted"},
                                      {tally.moved, "moved"},
                                      {tally.derived, "derived"}}) {
        if (count > 0) parts.push_back(fmt::format("{} {}", with_commas(count), word));
    }
    return join(parts, ", ");
}

/// Puts the names of the files and of the schema above `body`, and the totals below it.
std::string framed(const Comparison& comparison, Palette palette, const std::string& body, bool shows_derived) {
    const Tally tally = comparison.changes();
    if (tally.total() == 0 && comparison.renumbered == 0) return {};
    const Reflector& reflector = *comparison.reflector;
    std::string out = palette(Ink::bold, comparison.old_file.name() + " -> " + comparison.new_file.name());
    if (!reflector.name.empty())
        out += palette(Ink::faint, fmt::format("  ({} {})", origin_of(reflector), reflector.name));
    if (comparison.renumbered > 0) {
        out += '\n' + palette(Ink::cyan, fmt::format("{} renumbered and matched by content; ids below are the new ones",
                                                     count_of(comparison.renumbered, "entity", "entities")));
    }
    out += "\n\n" + (body.empty() ? "" : body + '\n') + palette(Ink::bold, summary_of(tally));
    if (tally.derived > 0 && !shows_derived) out += palette(Ink::faint, " (--all shows the derived)");
    return out + '\n';
}

/// The path with ids and indices made wildcards.
Path general_path(const Visit& visit) {
    if (!visit.parent) return {};
    Path path = general_path(*visit.parent);
    const Value& container = *visit.parent->before;
    const Step& step = visit.path.back();
    if (container.node().is_map()) {
        path.push_back(container.defines() || is_integer_text(step.name) ? Step{Step::Kind::glob, "*"} : step);
    } else if (!is_wrapper(container.node())) {
        path.push_back({Step::Kind::any_index});
    }
    return path;
}

}  // namespace

std::string_view origin_of(const Reflector& reflector) {
    return reflector.enforced ? "schema" : "preset";
}

std::string summary_of(const Tally& tally) {
    return tally.total() == 0 ? "no other changes" : count_of(tally.total(), "change") + ": " + operations_of(tally);
}

std::string text_report(const Comparison& comparison, Palette palette, bool everything) {
    const ReportOutline outline = outline_of(comparison, {.derived = everything, .shorten = !everything});
    return framed(comparison, palette, print_lines(outline.entries, palette, everything), everything);
}

std::string whole_file_report(const Document& document, const Reflector& reflector, Fate fate, Palette palette,
                              bool everything) {
    const ReportOutline outline =
        outline_of_whole_file(document, reflector, fate == Fate::added ? Mark::inserted : Mark::deleted,
                              {.derived = everything, .shorten = !everything});
    return print_lines(outline.entries, palette, everything);
}

std::string stat_report(const Comparison& comparison, Palette palette) {
    std::map<std::string, Tally> by_pattern;
    visit_leaves(comparison, [&](const Visit& visit) { by_pattern[to_string(general_path(visit))].add(visit.change); });
    std::multimap<std::size_t, std::string, std::greater<>> rows;
    for (const auto& [pattern, tally] : by_pattern) {
        rows.emplace(tally.total(),
                     fmt::format("{:>9}  {}  {}\n", with_commas(tally.total()), palette(Ink::plain, pattern),
                                 palette(Ink::faint, operations_of(tally))));
    }
    std::string body;
    for (const auto& row : rows) body += row.second;
    return framed(comparison, palette, body, true);
}

}  // namespace reflectdiff
