#include "cli/rpatch/virtual_base.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

/// The character that the line repeats if it is a conflict marker, else 0.
char marker_of(std::string_view line, std::size_t shortest) {
    if (line.empty() || !contains("<|=>", line.front())) return 0;
    const std::size_t length = std::min(line.find_first_not_of(line.front()), line.size());
    return length >= shortest && (length == line.size() || is_blank(line[length])) ? line.front() : '\0';
}

}  // namespace

bool has_conflict_markers(std::string_view text, std::size_t shortest) {
    const std::string opening(shortest, '<');
    return text.starts_with(opening) || contains(text, '\n' + opening);
}

std::optional<std::array<std::string, 2>> sides_of_conflicts(std::string_view text, std::size_t shortest) {
    std::array<std::string, 2> sides;
    char section = '>';  // The last marker; shared text follows a closing one.
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        if (const char marker = marker_of(line, shortest)) {
            const std::string_view may_follow = section == '>'   ? "<"
                                                : section == '<' ? "|="
                                                : section == '|' ? "="
                                                                 : ">";
            if (!contains(may_follow, marker)) return std::nullopt;
            section = marker;
            continue;
        }
        if (section == '>' || section == '<') sides[0] += line;
        if (section == '>' || section == '=') sides[1] += line;
    }
    if (section != '>') return std::nullopt;
    return sides;
}

}  // namespace reflectdiff::cli
