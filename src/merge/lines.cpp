#include "merge/lines.hpp"

#include <algorithm>

#include "diff/text_diff.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

std::optional<std::string> merge_lines(std::string_view base, std::string_view ours, std::string_view theirs) {
    const TextPieces base_lines = TextPieces::lines_of(base);
    std::vector<TextEdit> edits;
    for (const std::string_view side : {ours, theirs}) {
        for (const auto& [before, after] : diff_pieces(base_lines, TextPieces::lines_of(side)))
            edits.push_back({before, std::string(side.substr(after.begin, after.size()))});
    }
    std::ranges::sort(edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
    edits.erase(std::ranges::unique(edits).begin(), edits.end());
    const auto touch = [](const TextEdit& a, const TextEdit& b) { return a.span.end >= b.span.begin; };
    if (std::ranges::adjacent_find(edits, touch) != edits.end()) return std::nullopt;
    return splice(base, edits);
}

}  // namespace reflectdiff
