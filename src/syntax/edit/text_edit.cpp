#include "syntax/edit/text_edit.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"

namespace reflectdiff {

std::string splice(std::string_view text, Span within, std::span<const TextEdit> edits) {
    std::size_t size = within.size();
    for (const TextEdit& edit : edits) size += edit.replacement.size() - edit.span.size();
    std::string result;
    result.reserve(size + Source::padding);
    std::size_t copied = within.begin;
    for (const TextEdit& edit : edits) {
        if (edit.span.begin < copied || edit.span.end > within.end) throw std::logic_error("text edits overlap");
        result.append(text.substr(copied, edit.span.begin - copied)).append(edit.replacement);
        copied = edit.span.end;
    }
    result += text.substr(copied, within.end - copied);
    return result;
}

std::string splice(std::string_view text, std::span<const TextEdit> edits) {
    return splice(text, {0, text.size()}, edits);
}

void put_in_order(std::vector<TextEdit>& edits) {
    const auto start = [](const TextEdit& edit) { return edit.span.begin; };
    if (!std::ranges::is_sorted(edits, {}, start)) std::ranges::stable_sort(edits, {}, start);
    edits.erase(std::ranges::unique(edits, {}, start).begin(), edits.end());
}

TextEdit narrowed(std::string_view text, const TextEdit& edit) {
    std::string_view before = text.substr(edit.span.begin, edit.span.size());
    std::string_view after = edit.replacement;
    const std::size_t tail = common_suffix(before, after);
    before.remove_suffix(tail);
    after.remove_suffix(tail);
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    return {{edit.span.begin + head, edit.span.end - tail}, std::string(after.substr(head))};
}

}  // namespace reflectdiff
