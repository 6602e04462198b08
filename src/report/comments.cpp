#include <fmt/format.h>

#include "report/reports.hpp"

namespace reflectdiff {

std::string comments_report(const CommentChanges& changes, Palette palette) {
    if (changes.deleted.empty() && changes.added.empty()) return {};
    std::string out = '\n' + palette(Ink::bold, "comments") + '\n';
    for (const auto& [line, text] : changes.deleted)
        out += palette(Ink::red, fmt::format("  - line {}: {}", line, text)) + '\n';
    for (const auto& [line, text] : changes.added)
        out += palette(Ink::green, fmt::format("  + line {}: {}", line, text)) + '\n';
    return out;
}

}  // namespace reflectdiff
