#include "patch/splice.hpp"

#include <algorithm>
#include <utility>

#include "base/shared_text.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "diff/text_diff.hpp"

namespace reflectdiff {
namespace {

/// Cuts off what the two spans share at their ends, and then widens them to whole characters.
TextHunk fitted(TextHunk hunk, std::string_view before, std::string_view after) {
    auto& [from, to] = hunk;
    const std::size_t head = common_prefix(before.substr(from.begin, from.size()), after.substr(to.begin, to.size()));
    from.begin += head;
    to.begin += head;
    const std::size_t tail = common_suffix(before.substr(from.begin, from.size()), after.substr(to.begin, to.size()));
    from.end -= tail;
    to.end -= tail;
    const auto is_inside_character = [&](std::size_t in_old, std::size_t in_new) {
        return (in_old < before.size() && is_continuation_byte(before[in_old])) ||
               (in_new < after.size() && is_continuation_byte(after[in_new]));
    };
    for (; from.begin > 0 && to.begin > 0 && is_inside_character(from.begin, to.begin); --to.begin) --from.begin;
    for (; from.end < before.size() && to.end < after.size() && is_inside_character(from.end, to.end); ++to.end) ++from.end;
    return hunk;
}

}  // namespace

std::vector<SplicePart> parts_that_differ(std::string_view before, std::string_view after) {
    std::vector<TextHunk> hunks;
    const auto add = [&](const TextHunk& rough) {
        // To keep a few equal bytes in a part costs less than to start another.
        constexpr std::size_t least_gap = 8;
        const auto [from, to] = fitted(rough, before, after);
        if (hunks.empty() || from.begin >= hunks.back().before.end + least_gap) return hunks.push_back({from, to});
        hunks.back().before.end = from.end;
        hunks.back().after.end = to.end;
    };
    std::vector<SharedStretch> shared = find_shared_stretches(before, after);
    shared.push_back({before.size(), after.size()});
    SharedStretch last;
    for (const SharedStretch& next : shared) {
        const std::size_t i = last.old_end();
        const std::size_t j = last.new_end();
        for (const auto& [from, to] : diff_texts(before.substr(i, next.old_begin - i), after.substr(j, next.new_begin - j), Syntax::json))
            add({{i + from.begin, i + from.end}, {j + to.begin, j + to.end}});
        last = next;
    }
    std::vector<SplicePart> parts;
    parts.reserve(hunks.size());
    for (const auto& [from, to] : hunks) {
        parts.push_back({from.begin, from.size(), std::string(before.substr(from.begin, from.size())),
                         std::string(after.substr(to.begin, to.size()))});
    }
    return parts;
}

std::optional<std::string> with_parts(std::string_view text, const std::vector<SplicePart>& parts) {
    if (!parts.empty() && parts.back().at + parts.back().length > text.size()) return std::nullopt;
    std::string result;
    std::size_t copied = 0;
    for (const SplicePart& part : parts) {
        result.append(text.substr(copied, part.at - copied)).append(part.after);
        copied = part.at + part.length;
    }
    return std::move(result.append(text.substr(copied)));
}

std::size_t length_in(Splice::Of unit, std::string_view piece) {
    return unit == Splice::Of::numbers ? static_cast<std::size_t>(std::ranges::count(piece, ' ')) + 1 : piece.size();
}

void reverse(std::vector<SplicePart>& parts, Splice::Of unit) {
    std::size_t shift = 0;
    for (SplicePart& part : parts) {
        const std::size_t old_length = std::exchange(part.length, length_in(unit, part.after));
        std::swap(part.before.value(), part.after);
        part.at += shift;
        shift += part.length - old_length;
    }
}

}  // namespace reflectdiff
