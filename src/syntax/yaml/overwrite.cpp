#include "syntax/yaml/overwrite.hpp"

#include "base/text.hpp"

namespace reflectdiff::yaml {
namespace {

/// The old value's `&name`, if that is to stay for the aliases that follow the change; else empty.
std::string anchor_to_keep(const Overwrite& change) {
    const Decoration* old = change.old_value.decoration();
    if (!old || old->anchor.empty() || old->is_alias || old->anchor_is_identity) return {};
    const Decoration* own = change.new_value ? change.new_value->decoration() : nullptr;
    const bool brings_its_own =
        own && ((own->anchor_is_text && !own->anchor.empty()) || change.new_value->is_unexpanded_alias());
    return brings_its_own ? "" : '&' + std::string(old->anchor);
}

class ValueOverwriter {
public:
    ValueOverwriter(const Overwrite& change, TextEditList& edits)
        : change_(change),
          node_(change.old_value),
          position_(change.position),
          edits_(edits),
          text_(edits.source().text()),
          anchor_(anchor_to_keep(change)),
          span_(edits.source().span_of(node_.source())) {
        if (is_block_collection(node_)) span_.end = line_end(text_, span_.end);
    }

    /// For a whole document, or a value inside brackets.
    void write_outside_block() {
        Span span = span_;
        std::string text = change_.print(change_.context);
        const bool is_document = change_.context.role == PrintContext::Role::document;
        if (is_document && edits_.style().dialect->starts_with_header(text)) return write_after_marker(text);
        const bool needs_own_line =
            is_document && !contains("!|>[{\"'", text[0]) && (contains(text, ':') || text.starts_with('-'));
        if (!anchor_.empty()) text = anchor_ + (needs_own_line ? '\n' : ' ') + text;
        const std::size_t line = line_start(text_, span.begin);
        if (is_document && !has_comment(text_.substr(line, span.begin - line))) {
            span.begin = line;
        } else if (needs_own_line && anchor_.empty()) {
            text.insert(0, "\n");
        } else if (node_.source().empty()) {
            text.insert(0, is_document || position_.parent->after_indicator(position_.index) ? " " : ": ");
        }
        edits_.add({span, edits_.with_line_ends(text)});
    }

    /// For the value after a block's colon or dash.
    void write_in_block() {
        Span span = span_;
        PrintContext context = change_.context;
        if (!anchor_.empty() && context.role == PrintContext::Role::after_dash) {
            // `- &a key: 1` would anchor the key, so the value starts on a line of its own, as it does after a key.
            context.role = PrintContext::Role::after_key;
            context.indent += ' ';
        }
        std::string text = change_.print(context);
        const bool spreads =
            contains(text, '\n') || (context.role == PrintContext::Role::after_dash && text.starts_with(" -"));
        if (!anchor_.empty()) text = ' ' + anchor_ + text;
        const std::optional<std::size_t> indicator = position_.parent->after_indicator(position_.index);
        if (!indicator) {
            const std::size_t end = line_end(text_, span.end);
            return edits_.add({{end, end}, edits_.with_line_ends('\n' + context.indent + ':' + text)});
        }
        const std::string_view lead = text_.substr(*indicator, span.begin - *indicator);
        // Of all values that start a line, only a block scalar's `|` may do so in the column of its key.
        const bool is_indented =
            !contains(lead, '\n') || span.begin - line_start(text_, span.begin) > context.indent.size();
        const bool stays_inline =
            !spreads && is_indented && !text.empty() && !node_.source().empty() && !is_block_collection(node_);
        if (stays_inline && (context.role == PrintContext::Role::after_key || lead == " "))
            return edits_.add({span, text.substr(1)});

        if (text.empty() && edits_.style().space_after_empty && line_end(text_, span.end) == span.end) text = " ";
        if (node_.source().empty() && text_.substr(span.end, line_end(text_, span.end) - span.end) == " ") ++span.end;
        if (const std::string_view comment = lead.substr(0, line_end(lead, 0)); has_comment(comment)) {
            text.insert(text.starts_with('\n') ? 0 : text.size(), comment);
        }
        edits_.add_whole({{*indicator, span.end}, edits_.with_line_ends(text)});
    }

private:
    /// For a document that starts with a header.
    void write_after_marker(const std::string& text) {
        const std::size_t floor = position_.index > 0 ? position_.parent->entry(position_.index - 1).end : 0;
        const TextEdit room = without_document_marker(text_, floor, span_.begin, edits_.style());
        edits_.add({{room.span.begin, span_.end}, room.replacement + edits_.with_line_ends("--- " + text)});
    }

    const Overwrite& change_;
    const Node& node_;
    const EntryPosition& position_;
    TextEditList& edits_;
    std::string_view text_;
    std::string anchor_;
    Span span_;  ///< Of the old value; a block collection takes the rest of its last line with it.
};

}  // namespace

void overwrite_value(const Overwrite& change, TextEditList& edits) {
    ValueOverwriter overwriter(change, edits);
    if (change.position.parent && change.position.parent->is_block()) {
        overwriter.write_in_block();
    } else {
        overwriter.write_outside_block();
    }
    // libyaml takes `#` for a comment right after a quote or bracket, but not after other values.
    const std::size_t end = edits.source().span_of(change.old_value.source()).end;
    if (edits.end_of_last() <= end && edits.source().text().substr(end).starts_with('#')) edits.add({{end, end}, " "});
}

void insert_anchor(const Node& node, const EntryPosition& position, std::string_view name, TextEditList& edits) {
    const std::size_t begin = edits.source().span_of(node.source()).begin;
    if (!is_block_collection(node) || node.decoration())
        return edits.add({{begin, begin}, '&' + std::string(name) + ' '});
    if (!position.parent || !position.parent->container().is_map()) return;
    if (const std::optional<std::size_t> colon = position.parent->after_indicator(position.index))
        edits.add({{*colon, *colon}, " &" + std::string(name)});
}

}  // namespace reflectdiff::yaml
