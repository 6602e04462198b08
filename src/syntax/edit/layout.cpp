#include "syntax/edit/layout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

std::span<const Node> written_children(const Node& container) {
    const Decoration* decoration = container.decoration();
    return decoration && !decoration->written.empty() ? decoration->written : container.children();
}

/// Whether the node has an alias or an anchor that aliases could name: its text means something else in another file.
bool has_anchors(const Node& node) {
    if (!node.dialect().has_anchors) return false;
    const Decoration* decoration = node.decoration();
    if (decoration && !decoration->anchor.empty() && !decoration->anchor_is_identity && !decoration->anchor_is_text)
        return true;
    return std::ranges::any_of(written_children(node), has_anchors);
}

/// As line_end, for text that is all trivia from `at` on. A line break inside a comment ends no line.
std::size_t line_end_outside_comments(const TriviaRules& rules, std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] != '\n' && !text.substr(at).starts_with("\r\n"))
        at = std::max(at + 1, skip_comment(rules, text, at));
    return at;
}

}  // namespace

bool has_comment(std::string_view trivia) {
    return !trim(trivia).empty();
}

Layout::Layout(std::string_view text, const Node& container)
    : text_(text), container_(container), children_(written_children(container)), stride_(container.is_map() ? 2 : 1) {}

Span Layout::span_of(std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - text_.data());
    return {begin, begin + part.size()};
}

std::optional<std::size_t> Layout::written_index(std::size_t index) const {
    if (children_.data() == container_.children().data()) return index;
    for (std::size_t written = 0; written < size(); ++written) {
        if (!container_.dialect().is_merge_key(key(written)) && index-- == 0) return written;
    }
    return std::nullopt;
}

std::size_t Layout::entry_begin(std::size_t index) const {
    const std::size_t first_node = span_of(children_[stride_ * index].source()).begin;
    if (!container_.dialect().indentation_matters || is_stream()) return first_node;
    // Here an entry may start with `-` or `?`, which belong to no node.
    const std::size_t opening = span_of(container_.content()).begin + (container_.form() == Form::bracketed ? 1 : 0);
    std::size_t at = skip_trivia(trivia(), text_, index == 0 ? opening : entry_end(index - 1));
    if (has_commas() && text_[at] == ',') at = skip_trivia(trivia(), text_, at + 1);
    return std::min(at, first_node);
}

std::size_t Layout::entry_end(std::size_t index) const {
    const std::size_t end = span_of(value(index).source()).end;
    return is_block_collection(value(index)) ? line_end(text_, end) : end;
}

Span Layout::entry_with_blanks(std::size_t index) const {
    const Span span = entry(index);
    const std::size_t end = std::min(text_.find_first_not_of(' ', span.end), text_.size());
    return is_block() && (end == text_.size() || contains("\r\n", text_[end])) ? Span{span.begin, end} : span;
}

std::optional<std::size_t> Layout::after_indicator(std::size_t index) const {
    if (container_.is_list()) return is_block() ? std::optional(entry_begin(index) + 1) : std::nullopt;
    const std::size_t colon = skip_trivia(trivia(), text_, span_of(key(index).source()).end);
    return colon < span_of(value(index).source()).begin ? std::optional(colon + 1) : std::nullopt;
}

Gap Layout::split(Span span) const {
    Gap gap{.span = span};
    const std::string_view bounded = text_.substr(0, span.end);
    std::size_t at = span.begin;
    if (const std::size_t comma = skip_trivia(trivia(), bounded, at); comma < span.end && text_[comma] == ',') {
        // With a comment before the comma, all of that has to travel with the comma.
        gap.comma = slice(at, comma + 1);
        at = comma + 1;
    }
    const std::size_t line_break = line_end_outside_comments(trivia(), bounded, at);
    if (line_break == span.end) {
        gap.indent = slice(at, span.end);
        return gap;
    }
    if (!has_commas() || has_comment(slice(at, line_break))) {
        gap.beside = slice(at, line_break);
        at = line_break;
    }
    const std::size_t lines = std::min(bounded.find('\n', line_break), span.end - 1) + 1;
    std::size_t last_line = std::max(lines, bounded.rfind('\n') + 1);
    // The last line may be the end of a block comment, which must stay in one piece.
    if (has_block_comments() && contains(slice(last_line, span.end), "*/")) last_line = lines;
    gap.head = slice(at, lines);
    gap.above = slice(lines, last_line);
    gap.indent = slice(last_line, span.end);
    return gap;
}

/// The gap before a first entry that has no bracket: its indentation and the comment lines above it, from `floor` on.
Gap Layout::lines_above(std::size_t at, std::size_t floor) const {
    const std::size_t line = line_start(text_, at);
    if (line < floor || has_comment(slice(line, at))) return {.span = {at, at}};
    // A line inside a block comment cannot be told from below. But a syntax that has those has no blocks, so this is
    // the first value of the file, and all above it is trivia.
    std::size_t top = line;
    if (has_block_comments()) {
        top = line_start(text_, std::min(text_.find('/'), line));
        return {.span = {top, at}, .above = slice(top, line), .indent = slice(line, at)};
    }
    for (std::size_t next = line; next > floor && text_[next - 1] == '\n';) {
        const std::size_t start = line_start(text_, next - 1);
        if (start < floor || skip_trivia(trivia(), text_.substr(0, next), start) < next) break;
        if (has_comment(slice(start, next))) top = start;
        next = start;
    }
    return {.span = {top, at}, .above = slice(top, line), .indent = slice(line, at)};
}

Gap Layout::between_documents(Span span) const {
    std::size_t marker =
        span.begin + slice(span.begin, span.end).rfind('\n' + std::string(container_.dialect().document_marker));
    if (marker > span.begin && text_[marker - 1] == '\r') --marker;
    Gap gap = lines_above(span.end, marker);
    gap.beside = slice(span.begin, marker);
    gap.head = slice(marker, gap.span.begin);
    gap.span = span;
    return gap;
}

Gap Layout::gap(std::size_t index) const {
    const Span content = span_of(container_.content());
    if (container_.form() == Form::bare_pair) return {.span = {content.begin, content.begin}};
    if (has_commas()) {
        return split({index == 0 ? content.begin + 1 : entry_end(index - 1),
                      index == size() ? content.end - 1 : entry_begin(index)});
    }
    if (index == 0) return lines_above(entry_begin(0), 0);
    const std::size_t begin = entry_end(index - 1);
    if (index == size()) {
        const std::size_t end =
            has_block_comments() ? line_end_outside_comments(trivia(), text_, begin) : line_end(text_, begin);
        const bool only_trivia = skip_trivia(trivia(), text_.substr(0, end), begin) == end;
        return only_trivia ? Gap{.span = {begin, end}, .beside = slice(begin, end)} : Gap{.span = {begin, begin}};
    }
    const Span span{begin, entry_begin(index)};
    return has_document_markers() ? between_documents(span) : split(span);
}

TextEdit without_document_marker(std::string_view text, std::size_t floor, std::size_t at, const Style& style) {
    if (floor == 0 && text.starts_with(byte_order_mark)) floor = byte_order_mark.size();
    const std::string marker = '\n' + std::string(style.dialect->document_marker);
    const std::string lead = '\n' + std::string(text.substr(floor, at - floor));
    const std::size_t found = lead.rfind(marker);
    if (found == std::string::npos) return {{line_start(text, at), at}, {}};
    const std::string comments(trim(std::string_view(lead).substr(found + marker.size())));
    return {{floor + found, at}, comments.empty() ? "" : comments + style.newline};
}

bool holds_comments(std::string_view text, const Node& node) {
    const char mark = node.dialect().trivia.comment_sign();
    if (!node.is_container() || node.is_alias() || !contains(node.source(), mark)) return false;
    const ScopedUnfold open(node);
    const Layout layout(text, *open);
    for (std::size_t i = 0; i <= layout.size(); ++i) {
        const Span gap = layout.gap(i).span;
        if ((i > 0 || !layout.is_block()) && contains(text.substr(gap.begin, gap.size()), mark)) return true;
        if (i == layout.size()) break;
        const std::size_t value = layout.span_of(layout.value(i).source()).begin;
        const std::size_t lead = node.is_map() ? layout.span_of(layout.key(i).source()).end : layout.entry(i).begin;
        if (contains(text.substr(lead, value - lead), mark) || holds_comments(text, layout.value(i))) return true;
    }
    return false;
}

SpelledValue as_written(std::string_view text, const Node& node, std::size_t owner) {
    if (has_anchors(node)) return {node};
    const auto begin = static_cast<std::size_t>(node.source().data() - text.data());
    if (!node.dialect().indentation_matters) return {node, node.source(), indent_at(text, begin).size()};
    if (!is_block_collection(node)) return {node, node.source(), owner - line_start(text, owner)};
    const std::string_view lines = text.substr(begin, line_end(text, begin + node.source().size()) - begin);
    const bool starts_with_entry = node.content().data() == node.source().data();
    return {node, lines, starts_with_entry ? node.column() : owner - line_start(text, owner)};
}

}  // namespace reflectdiff
