#include "report/review/passages.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/lines.hpp"
#include "report/review/markdown.hpp"
#include "report/review/summary.hpp"

namespace reflectdiff {
namespace {

/// GitHub colours a line of a diff by its first character, so the mark goes there: `  ~ .hp: 1` is `!   .hp: 1`.
std::string with_mark_first(std::string_view line) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    // A changed line of a long text has its number before its mark.
    const std::size_t digits_end =
        indent == 0 ? 0 : std::min(line.find_first_not_of("0123456789", indent), line.size());
    const std::size_t at = digits_end > indent && line.substr(digits_end).starts_with(' ') ? digits_end + 1 : indent;
    const bool has_mark =
        at < line.size() && contains("+-~>", line[at]) && (at + 1 == line.size() || line[at + 1] == ' ');
    if (!has_mark) return fmt::format("  {}", line);
    return fmt::format("{} {}{}", contains("+-", line[at]) ? line[at] : '!', line.substr(0, at),
                       line.substr(std::min(at + 2, line.size())));
}

std::vector<Passage> passages_of(ReportOutline outline, bool everything) {
    // A comment is cut from its end, and a line about many objects should be the last to go.
    std::ranges::stable_partition(outline.entries,
                                  [](const OutlineEntry& entry) { return entry.kind == OutlineEntry::Kind::group; });
    const std::string text = print_lines(outline.entries, Palette(), everything);
    std::vector<Passage> passages;
    for (const std::string_view line : split(text, '\n')) {
        if (line.empty()) continue;
        if (passages.empty() || !line.starts_with(' ')) passages.emplace_back();
        passages.back().push_back(with_mark_first(line));
    }
    return passages;
}

}  // namespace

void add_passages(FilePart& part, const Comparison& comparison, bool everything) {
    part.passages = passages_of(outline_of(comparison, {.derived = everything, .shorten = !everything}), everything);
    part.summary = sum_up_file(comparison, outline_of(comparison, {.sums_up = false}));
}

void add_passages(FilePart& part, const Document& document, const Reflector& reflector, Mark mark, bool everything) {
    part.passages = passages_of(
        outline_of_whole_file(document, reflector, mark, {.derived = everything, .shorten = !everything}), everything);
    part.summary = sum_up_whole_file(outline_of_whole_file(document, reflector, mark, {.sums_up = false}));
}

std::string markdown_report(const Comparison& comparison, bool everything) {
    Sections sections{comparison.old_file.name(), comparison.new_file.name(), "No changes"};
    if (comparison.changes().total() == 0 && comparison.renumbered == 0) return markdown_review(sections);
    FilePart part;
    add_passages(part, comparison, everything);
    const ReviewedFile file{comparison.new_file.name()};
    sections.summary = part.summary;
    sections.files.push_back({file, &part});
    return markdown_review(sections, FileTable::left_out);
}

}  // namespace reflectdiff
