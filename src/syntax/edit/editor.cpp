// The walk over a Revision. It decides which values are overwritten and which gaps are rewritten; the dialect and the
// GapRewriter work out the bytes.
#include "syntax/edit/editor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "syntax/edit/gap_rewriter.hpp"
#include "syntax/edit/overwrite.hpp"
#include "syntax/edit/printer.hpp"

namespace reflectdiff {
namespace {

class Editor {
public:
    Editor(const Source& source, const Style& style, Fidelity fidelity)
        : source_(source),
          text_(source_.text()),
          style_(style),
          printer_(Printer::for_style(style, fidelity == Fidelity::one_line)),
          cautious_(fidelity == Fidelity::one_line),
          copies_entries_(fidelity == Fidelity::whole_entries),
          edits_(source, style) {}

    std::vector<TextEdit> run(const Node& root, const Revision& revision) {
        edit(root, {}, revision);
        return edits_.exchange({});
    }

private:
    void edit(const Node& node, EntryPosition position, const Revision& revision) {
        if (!revision.entry_text.empty() && copy_entry(position, revision.entry_text)) return;
        if (!revision.new_key.empty() && !cautious_)
            edits_.add_whole(
                {source_.span_of(position.parent->key(position.index).source()), std::string(revision.new_key)});
        if (revision.new_name) rename(position, *revision.new_name);
        if (revision.replacement) return replace(node, position, *revision.replacement);
        if (!revision.new_anchor.empty()) style_.dialect->add_anchor(node, position, revision.new_anchor, edits_);
        if (!node.is_container() || node.is_alias()) return retag(node, revision);
        const Layout layout(text_, node);
        const bool empties = revision.removals.size() == layout.size() && revision.additions.empty();
        const bool fills = layout.size() == 0 && !has_comment(node.content().substr(1, node.content().size() - 2));
        if (revision.rearranges() && (node.form() == Form::bare_pair || (empties && !layout.has_commas()) || fills)) {
            return reprint(layout, position, revision);
        }
        retag(node, revision);
        edit_entries(layout, revision);
    }

    void rename(EntryPosition position, const Node& name) {
        const Node& key = position.parent->key(position.index);
        const std::string_view written = key.is_alias() ? key.source() : key.content();
        edits_.add_whole({source_.span_of(written), printer_->key(position.parent->container(), {name}, &key)});
    }

    void retag(const Node& node, const Revision& revision) {
        if (revision.new_tag.empty()) return;
        const std::string old_tag = node.dialect().spell_tag(node);
        const std::size_t at = node.source().find(old_tag);
        if (at != std::string_view::npos)
            edits_.add_whole(
                {source_.span_of(node.source().substr(at, old_tag.size())), std::string(revision.new_tag)});
    }

    /// Returns false if the value has to be written alone.
    bool copy_entry(EntryPosition position, std::string_view text) {
        const Span span = position.parent->entry_with_blanks(position.index);
        if (!copies_entries_ || (position.gaps_change && span.end != position.parent->entry(position.index).end))
            return false;
        edits_.add_whole(narrowed(text_, {span, std::string(text)}));
        return true;
    }

    /// Prints a container afresh, when it has no gap to copy or cannot stay in its form.
    void reprint(const Layout& layout, EntryPosition position, const Revision& revision) {
        const Node& node = layout.container();
        if (layout.is_stream()) return replace(node, position, {});
        std::vector<NewEntry> entries;
        for (const auto& [index, added] : revised_order(layout.size(), revision)) {
            if (added) {
                entries.push_back({added->key, added->value});
                continue;
            }
            const Revision* inner = revision.inside(index);
            entries.push_back({{node.is_map() ? revised_key(layout.key(index), inner) : Node()},
                               {inner ? revised_value(layout.value(index), *inner, arena_) : layout.value(index)}});
        }
        const Node model = revised_value(node, {.new_tag = revision.new_tag}, arena_);
        overwrite(node, position, nullptr,
                  [&](const PrintContext& context) { return printer_->container(model, entries, context); });
    }

    void replace(const Node& node, EntryPosition position, const SpelledValue& spelled) {
        const bool whole_file =
            !position.parent && (node.form() == Form::stream || spelled.node.form() == Form::stream ||
                                 spelled.node.shape() == Shape::absent);
        if (!whole_file && node.shape() != Shape::absent) {
            return overwrite(node, position, &spelled.node,
                             [&](const PrintContext& context) { return printer_->value(spelled, context); });
        }
        std::string text =
            spelled.node.shape() == Shape::absent ? "" : printer_->value(spelled, PrintContext::root(style_));
        if (!text.empty() && !text.ends_with('\n')) text += '\n';
        Span span = source_.span_of(source_.body());
        if (node.shape() == Shape::absent && has_comment(source_.body())) {
            span.begin = span.end;
            if (!text_.ends_with('\n')) text.insert(0, "\n");
        }
        edits_.add({span, edits_.with_line_ends(text)});
    }

    void overwrite(const Node& node, EntryPosition position, const Node* new_value,
                   std::function<std::string(const PrintContext&)> print) {
        PrintContext context =
            position.parent ? PrintContext::in(*position.parent, position.index, style_) : PrintContext::root(style_);
        if (node.shape() == Shape::string)
            context.string_form = node.form() == Form::block_scalar ? Form::plain : node.form();
        style_.dialect->overwrite({node, new_value, position, std::move(context), std::move(print)}, edits_);
    }

    void edit_entries(const Layout& layout, const Revision& revision) {
        std::span<const Revision::Removal> removals = revision.removals;
        std::span<const Revision::Addition> additions = revision.additions;
        auto inner = revision.inner.begin();
        const auto edit_entries_before = [&](std::size_t stop) {
            for (; inner != revision.inner.end() && inner->index < stop; ++inner) {
                edit(layout.value(inner->index), {&layout, inner->index, revision.rearranges()}, inner->revision);
            }
        };
        while (!removals.empty() || !additions.empty()) {
            const std::size_t first = std::min(removals.empty() ? layout.size() : removals[0].index,
                                               additions.empty() ? layout.size() : additions[0].gap);
            edit_entries_before(first);
            std::size_t leaving = 0;
            while (leaving < removals.size() && removals[leaving].index == first + leaving) ++leaving;
            std::size_t arriving = 0;
            while (arriving < additions.size() && additions[arriving].gap <= first + leaving) ++arriving;
            rewrite(layout, revision, first, removals.first(leaving), additions.first(arriving));
            removals = removals.subspan(leaving);
            additions = additions.subspan(arriving);
            while (inner != revision.inner.end() && inner->index < first + leaving) ++inner;
        }
        edit_entries_before(layout.size());
    }

    /// Whether the lines above this entry are the head of the file, which stays when the entry moves.
    [[nodiscard]] bool is_under_header(const Layout& layout, std::size_t index) const {
        return index == 0 && !layout.has_commas() &&
               !has_comment(source_.body().substr(0, layout.gap(0).span.begin - source_.span_of(source_.body()).begin));
    }

    /// A block scalar takes in any indented lines below it, so one that gets other lines there is put in quotes.
    void quote_last_scalar(const Layout& layout, std::size_t index) {
        const Node& value = layout.value(index);
        if (is_block_collection(value)) {
            const Layout inner(text_, value);
            return quote_last_scalar(inner, inner.size() - 1);
        }
        if (value.form() != Form::block_scalar || value.is_alias() || value.shape() != Shape::string) return;
        const Span span = source_.span_of(value.content());
        const Node text = Node::scalar(value.dialect().id, Shape::string, Form::double_quoted, {}, value.text());
        if (edits_.end_of_last() <= span.begin)
            edits_.add_whole({span, printer_->value({text}, {.string_form = Form::double_quoted})});
    }

    void rewrite(const Layout& layout, const Revision& revision, std::size_t first,
                 std::span<const Revision::Removal> removals, std::span<const Revision::Addition> additions) {
        if (cautious_ && first > 0) quote_last_scalar(layout, first - 1);
        GapRewriter rewriter(layout, style_, first, first + removals.size());
        bool header_stays = false;
        for (const Revision::Removal& removal : removals) {
            const std::string_view above = layout.gap(removal.index).above;
            if (!has_comment(above)) continue;
            const bool stays = removal.moved ? is_under_header(layout, removal.index)
                                             : replace_all(above, "\r", "") != replace_all(removal.above, "\r", "");
            if (stays) rewriter.keep_lines(above);
            header_stays |= stays && removal.moved;
        }
        for (const Revision::Addition& addition : additions) {
            const bool at_top = &addition == additions.data() && first == 0 && is_under_header(layout, 0);
            if (addition.moved_from) {
                add_moved(rewriter, layout, *addition.moved_from, revision.inside(*addition.moved_from), at_top);
            } else {
                add_new(rewriter, layout, addition, at_top && header_stays);
            }
        }
        edits_.add(rewriter.finish());
    }

    void add_moved(GapRewriter& rewriter, const Layout& layout, std::size_t index, const Revision* inner, bool at_top) {
        std::vector<TextEdit> outer = edits_.exchange({});
        if (inner) edit(layout.value(index), {&layout, index, true}, *inner);
        if (cautious_) quote_last_scalar(layout, index);
        const std::vector<TextEdit> own = edits_.exchange(std::move(outer));

        EntryComments comments = layout.comments(index);
        Span span = layout.entry(index);
        const Gap before = layout.gap(index);
        // A document takes its indentation along, and an edit of its first entry may reach into the lines above.
        if (layout.is_stream()) span.begin -= before.indent.size();
        if (!own.empty() && own.front().span.begin < span.begin) span.begin -= std::exchange(comments.above, {}).size();
        if (!own.empty() && own.back().span.end > span.end) span.end += std::exchange(comments.beside, {}).size();
        if (is_under_header(layout, index)) comments.above = {};
        comments.under_heading = at_top;
        rewriter.add(splice(text_, span, own), comments);
    }

    /// The comments of a patch are used only if they are comments in this file's syntax too.
    [[nodiscard]] std::string usable(std::string_view comments) const {
        const std::string text = replace_all(comments, "\r", "");
        return cautious_ || skip_trivia(style_.dialect->trivia, text, 0) < text.size() ? ""
                                                                                       : edits_.with_line_ends(text);
    }

    void add_new(GapRewriter& rewriter, const Layout& layout, const Revision::Addition& addition,
                 bool under_header) const {
        const std::size_t beside = addition.gap > 0 ? addition.gap - 1 : 0;
        const Node* neighbour = layout.container().is_map() && layout.size() > 0 ? &layout.key(beside) : nullptr;
        const Node& value = addition.value.node;
        const bool stays_empty = !cautious_ && !style_.dialect->document_marker.empty() && layout.is_stream() &&
                                 value.shape() == Shape::null &&
                                 (value.syntax() != style_.syntax() || is_empty_document(layout.container(), value));
        std::string text = stays_empty ? ""
                                       : printer_->entry(layout.container(), {addition.key, addition.value}, neighbour,
                                                         PrintContext::in(layout, beside, style_));
        // The space after an empty value may have come along with the rest of its line.
        if (value.shape() == Shape::null && text.ends_with(' ') && !addition.comments.beside.empty()) text.pop_back();
        const std::string above = addition.comments.above.ends_with('\n') ? usable(addition.comments.above) : "";
        rewriter.add(edits_.with_line_ends(text), {above, usable(addition.comments.beside),
                                                   !cautious_ && (addition.comments.under_heading || under_header)});
    }

    const Source& source_;
    std::string_view text_;
    const Style& style_;
    std::unique_ptr<Printer> printer_;
    bool cautious_;
    bool copies_entries_;
    Arena arena_;
    TextEditList edits_;
};

}  // namespace

std::vector<TextEdit> edits_for(const Source& source, const Style& style, const Node& root, const Revision& revision,
                                Fidelity fidelity) {
    return Editor(source, style, fidelity).run(root, revision);
}

}  // namespace reflectdiff
