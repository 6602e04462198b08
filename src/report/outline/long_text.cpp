#include "report/outline/long_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/text_diff.hpp"

namespace reflectdiff {
namespace {

bool needs_lines(std::string_view before, std::string_view after) {
    const std::size_t longer = std::max(before.size(), after.size());
    if (longer <= side_width || before == after) return false;
    if (contains(before, '\n') || contains(after, '\n')) return true;
    const std::size_t head = common_prefix(before, after);
    const std::size_t changed = longer - head - common_suffix(before.substr(head), after.substr(head));
    return changed > side_width && (contains(before, ' ') || contains(after, ' '));
}

/// Adds the lines of `text` that a span covers, and returns how many they are.
std::size_t add_lines(OutlineEntry& entry, Mark mark, std::string_view text, const TextPieces& lines, Span span) {
    const std::vector<std::size_t>& starts = lines.starts;
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(starts, span.begin) - starts.begin());
    std::size_t line = first;
    for (; starts[line] < span.end; ++line)
        entry.changed_lines.push_back(
            {mark, line + 1, std::string(text.substr(starts[line], starts[line + 1] - starts[line] - 1))});
    return line - first;
}

}  // namespace

std::optional<OutlineEntry> compare_by_line(const Node& before, const Node& after) {
    // Some editors write null for a text that is empty.
    const auto is_text = [](const Node& node) { return node.shape() == Shape::string || node.shape() == Shape::null; };
    const auto text_of = [](const Node& node) {
        return node.shape() == Shape::null ? std::string_view() : node.text();
    };
    if (!is_text(before) || !is_text(after) || before.tag() != after.tag() ||
        !needs_lines(text_of(before), text_of(after)))
        return std::nullopt;
    // Every line gets a line feed, so that a last line does not differ from itself when another comes after it.
    const auto ends_line = [](std::string_view text) { return text.empty() || text.ends_with('\n'); };
    const auto in_whole_lines = [&](std::string_view text) {
        return std::string(text) + (ends_line(text) ? "" : "\n");
    };
    const std::string old_text = in_whole_lines(text_of(before));
    const std::string new_text = in_whole_lines(text_of(after));
    const TextPieces old_lines = TextPieces::lines_of(old_text);
    const TextPieces new_lines = TextPieces::lines_of(new_text);

    OutlineEntry entry{.mark = Mark::modified};
    std::size_t removed = 0;
    std::size_t added = 0;
    for (const TextHunk& hunk : diff_pieces(old_lines, new_lines)) {
        removed += add_lines(entry, Mark::deleted, old_text, old_lines, hunk.before);
        added += add_lines(entry, Mark::inserted, new_text, new_lines, hunk.after);
    }
    std::vector<std::string> words;
    if (removed > 0) words.push_back(count_of(removed, "line") + " removed");
    if (added > 0) words.push_back(count_of(added, "line") + " added");
    if (!old_text.empty() && !new_text.empty() && ends_line(text_of(before)) != ends_line(text_of(after)))
        words.emplace_back(ends_line(text_of(after)) ? "a line feed added at the end" : "the last line feed removed");
    entry.phrases = {{Ink::plain, join(words, ", ")}};
    return entry;
}

}  // namespace reflectdiff
