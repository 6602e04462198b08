#include "syntax/edit/gap_rewriter.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {

GapRewriter::GapRewriter(const Layout& layout, const Style& style, std::size_t first, std::size_t last)
    : layout_(layout),
      style_(style),
      first_(first),
      last_(last),
      opening_(layout.gap(first)),
      closing_(layout.gap(last)),
      has_previous_(first > 0),
      beside_(opening_.beside) {}

std::string_view GapRewriter::comma() const {
    if (!layout_.has_commas()) return {};
    if (out_.empty() && !opening_.comma.empty()) return opening_.comma;
    const std::string_view sample = layout_.size() > 1 ? layout_.gap(1).comma : ",";
    return trim(sample) == "," ? sample : ",";
}

std::string GapRewriter::own_line_indent() const {
    if (layout_.is_block()) return std::string(layout_.container().column(), ' ');
    if (layout_.is_stream()) return {};
    const std::size_t bracket = layout_.span_of(layout_.container().content()).begin;
    // The bracket may follow the dashes of a block, which count as indentation.
    if (style_.dialect->indentation_matters) return std::string(bracket - line_start(layout_.text(), bracket) + 1, ' ');
    return std::string(indent_at(layout_.text(), bracket)) + style_.indent;
}

/// What goes before an entry that follows another.
GapRewriter::Lead GapRewriter::usual_lead(std::string_view text) const {
    if (layout_.has_document_markers())
        return {replace_all(style_.dialect->document_separator(text), "\n", style_.newline), {}};
    if (!layout_.has_commas()) return {style_.newline, own_line_indent()};
    const Gap sample = layout_.gap(layout_.size() > 1 ? std::clamp<std::size_t>(first_, 1, layout_.size() - 1) : 0);
    if (sample.head.empty()) {
        const bool usable = layout_.size() > 1 && !has_comment(sample.indent);
        return {{}, usable ? std::string(sample.indent) : style_.comma.substr(1)};
    }
    const bool usable = layout_.size() > 0 && !has_comment(sample.indent);
    return {std::string(sample.head), usable ? std::string(sample.indent) : own_line_indent()};
}

GapRewriter::Lead GapRewriter::first_lead(std::string_view text) const {
    if (layout_.size() == 0) return {style_.newline, own_line_indent()};
    if (!layout_.has_document_markers()) return {std::string(opening_.head), std::string(opening_.indent)};
    const std::string_view before = layout_.text().substr(0, opening_.span.begin);
    const bool beside_marker = line_start(before, before.size()) < before.size();
    const std::string_view marker = style_.dialect->document_marker;
    if (!beside_marker) return {std::string(text.empty() && !contains(before, marker) ? marker : ""), {}};
    if (text.empty()) return {};
    return {!style_.dialect->document_separator(text).ends_with(' ') ? style_.newline
            : before.ends_with(' ')                                  ? ""
                                                                     : " ",
            {}};
}

void GapRewriter::begin_entry(Lead lead, std::string above) {
    if (has_previous_) out_ += comma();
    out_ += beside_;
    const bool line_starts_here = !has_previous_ && !layout_.has_commas() &&
                                  line_start(layout_.text(), opening_.span.begin) == opening_.span.begin;
    if (!has_comment(above) && !has_previous_ && !layout_.has_commas()) above.clear();
    if (layout_.has_document_markers() && has_previous_ && !lead.head.ends_with('\n')) {
        // No line can stand between `--- ` and its document.
        if (!above.empty()) out_ += style_.newline + std::string(trim(above));
        above.clear();
    } else if (!lead.head.ends_with('\n') && !line_starts_here) {
        if (has_comment(above) || has_comment(beside_)) {
            lead = {style_.newline, own_line_indent()};
        } else {
            above.clear();
        }
    }
    out_ += lead.head + above + lead.indent;
    has_previous_ = true;
}

/// Begins the first document of a stream, if that starts with a header. Returns whether it does.
bool GapRewriter::begin_with_header(std::string_view text, const std::string& above) {
    if (has_previous_ || !layout_.is_stream() || !style_.dialect->starts_with_header(text)) return false;
    const TextEdit room = without_document_marker(layout_.text(), 0, opening_.span.begin, style_);
    opening_.span.begin = room.span.begin;
    out_ = room.replacement + (has_comment(above) ? above : "") + std::string(style_.dialect->document_marker) + ' ';
    has_previous_ = true;
    return true;
}

void GapRewriter::add(std::string_view text, const EntryComments& comments) {
    std::string above;
    if (comments.under_heading) above = std::exchange(orphans_, {});
    if (comments.under_heading && above.empty() && last_ < layout_.size()) above = std::exchange(closing_.above, {});
    above += comments.above;
    if (!begin_with_header(text, above)) begin_entry(has_previous_ ? usual_lead(text) : first_lead(text), above);
    out_ += text;
    const TriviaRules& trivia = style_.dialect->trivia;
    const bool needs_blank = trivia.comment_needs_blank_before && comments.beside.starts_with(trivia.line_comment);
    beside_ = (needs_blank ? " " : "") + std::string(comments.beside);
}

void GapRewriter::end_container() {
    if (!layout_.has_commas()) {
        out_ += beside_;
        if (!orphans_.empty())
            out_ += style_.newline + orphans_.substr(0, line_end(orphans_, orphans_.find_last_not_of("\r\n")));
        return;
    }
    if (has_previous_) out_ += layout_.size() > 0 ? closing_.comma : style_.trailing_comma ? "," : "";
    const std::string above = orphans_ + std::string(closing_.above);
    if (!has_previous_ && !has_comment(beside_ + above + std::string(closing_.indent))) return;
    out_ += beside_;
    if (closing_.head.empty() && has_comment(beside_ + above)) {
        out_ += style_.newline + above;
        out_ += style_.dialect->indentation_matters ? own_line_indent()
                                                    : std::string(indent_at(layout_.text(), layout_.gap(0).span.begin));
    } else {
        out_.append(closing_.head).append(above);
    }
    out_ += closing_.indent;
}

TextEdit GapRewriter::finish() {
    if (last_ == layout_.size()) {
        end_container();
    } else {
        const Span next = layout_.entry(last_);
        const std::string_view text = layout_.text().substr(next.begin, next.size());
        Lead lead = !has_previous_ ? first_lead(text)
                    : last_ == 0   ? usual_lead(text)
                                   : Lead{std::string(closing_.head), std::string(closing_.indent)};
        if (last_ > 0 && has_comment(closing_.indent)) lead.indent = closing_.indent;
        if (layout_.is_stream() && (!has_previous_ || last_ == 0)) lead.indent = closing_.indent;
        const std::string above = orphans_ + std::string(closing_.above);
        if (!begin_with_header(text, above)) begin_entry(std::move(lead), above);
    }
    return {{opening_.span.begin, closing_.span.end}, std::move(out_)};
}

}  // namespace reflectdiff
