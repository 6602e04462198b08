#include "merge/resolve/marked_text.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/text_diff.hpp"
#include "merge/triple.hpp"

namespace reflectdiff::resolve {
namespace {

/// Takes the first line off `text`, with its line end.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    return line;
}

struct Marker {
    char sign = 0;
    std::size_t length = 0;  ///< 0 if the line is no marker.
    std::string_view label{};
};

Marker marker_on(std::string_view line) {
    if (!contains("<|=>", line.front())) return {};
    const std::size_t length = std::min(line.find_first_not_of(line.front()), line.size());
    if (length < line.size() && !is_blank(line[length])) return {};
    return {line.front(), length, trim(line.substr(length))};
}

std::string_view without_line_end(std::string_view line) {
    return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

/// Whether the text has a comma or a colon with no blank after it, as a minified file does.
bool is_tightly_written(std::string_view text) {
    return std::ranges::adjacent_find(text, [](char c, char next) { return contains(",:", c) && !is_blank(next); }) !=
           text.end();
}

/// How `rest` starts, up to its first character that is no space. Empty unless a long line could have been broken
/// there.
std::string_view lead_after_break(std::string_view line, std::string_view rest) {
    const std::string_view content = without_line_end(line);
    if (content.empty() || !contains(",[{(", content.back()) || rest.starts_with("  ") || rest.starts_with('\t'))
        return {};
    return rest.substr(0, rest.starts_with(' ') ? 2 : 1);
}

}  // namespace

std::optional<std::size_t> find_marker_size(std::string_view text) {
    constexpr std::size_t usual_size = 7;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
        const Marker marker = marker_on(take_line(text));
        const bool is_labelled = marker.label == "ours" || marker.label == "HEAD";
        if (marker.sign == '<' && (marker.length >= usual_size || is_labelled)) return marker.length;
    }
    return std::nullopt;
}

MarkedText MarkedText::read(const Source& source, std::size_t shortest) {
    MarkedText marked;
    std::string_view rest = source.body();
    for (const Side side : all_files) marked.sides[side] = source.text().substr(0, source.text().size() - rest.size());
    char section = '>';  // The last marker; shared text follows a closing one.
    std::string_view opening;
    while (!rest.empty()) {
        const std::string_view line = take_line(rest);
        const Marker marker = marker_on(line);
        if (marker.length < shortest) {
            if (section == '>' || section == '<') marked.sides.ours += line;
            if (section == '>' || section == '|') marked.sides.base += line;
            if (section == '>' || section == '=') marked.sides.theirs += line;
            continue;
        }
        const std::string_view may_follow = section == '>' ? "<" : section == '<' ? "|=" : section == '|' ? "=" : ">";
        if (!contains(may_follow, marker.sign)) {
            throw source.error(source.span_of(trim(line)),
                               fmt::format("conflict markers do not pair up: expected {}, found {}",
                                           std::string(shortest, may_follow.back()), line.substr(0, marker.length)));
        }
        if (marker.sign == '<') {
            opening = trim(line);
            ++marked.conflicts;
            marked.has_own_labels &= marker.label == "ours";
        }
        if (marker.sign == '=' && section == '<') marked.shows_base = false;
        for (const Side side : all_files) marked.seams[side].push_back(marked.sides[side].size());
        section = marker.sign;
    }
    if (section != '>') throw source.error(source.span_of(opening), "this conflict has no closing marker");
    return marked;
}

std::string with_long_lines_rejoined(const MarkedText& marked, Side side) {
    const std::string_view text = marked.sides[side];
    const auto is_seam = [&](std::size_t offset) { return std::ranges::binary_search(marked.seams[side], offset); };
    std::set<std::string_view> usual_leads;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (!is_seam(text.size() - rest.size())) usual_leads.insert(lead_after_break(line, rest));
    }
    usual_leads.emplace();
    const bool is_tight = is_tightly_written(text);

    std::string result;
    std::string joined;
    std::size_t start = 0;  // Of the lines in `joined`.
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = take_line(rest);
        const std::size_t end = text.size() - rest.size();
        const bool suits_spacing = is_tight || rest.starts_with(' ') || !without_line_end(line).ends_with(',');
        const bool may_be_broken = is_seam(end) && suits_spacing && !usual_leads.contains(lead_after_break(line, rest));
        joined += may_be_broken ? without_line_end(line) : line;
        if (may_be_broken) continue;
        result += joined.size() > TextPieces::long_line ? std::string_view(joined) : text.substr(start, end - start);
        joined.clear();
        start = end;
    }
    return result;
}

}  // namespace reflectdiff::resolve
