#include "syntax/edit/editor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "syntax/detect.hpp"
#include "syntax/edit/aliases.hpp"
#include "syntax/edit/printer.hpp"
#include "syntax/edit/stretch.hpp"
#include "syntax/equality.hpp"
#include "syntax/trivia.hpp"
#include "syntax/yaml/events.hpp"
#include "syntax/yaml/reader.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff {
namespace {

/// Where a node stands: entry `index` of `parent`, or the root.
struct Seat {
    const Layout* parent = nullptr;
    std::size_t index = 0;
    bool gaps_change = false;  ///< Entries of the parent come or go, so the blanks after this one may be rewritten.
};

/// How much of a new value's own text is used. In YAML each is tried in turn, until the result has the right values.
enum class Fidelity { whole_entries, values, one_line };

/// Turns a Revision into text edits, which it produces in the order of the text.
class Editor {
public:
    Editor(const Document& document, const Style& style, Fidelity fidelity)
        : source_(document.source()),
          text_(source_.text()),
          style_(style),
          printer_(style, fidelity == Fidelity::one_line),
          cautious_(fidelity == Fidelity::one_line),
          copies_entries_(fidelity == Fidelity::whole_entries) {}

    std::vector<TextEdit> run(const Node& root, const Revision& revision) {
        edit(root, {}, revision);
        return std::move(edits_);
    }

private:
    using Print = std::function<std::string(const Spot&)>;
    enum class OldAnchor { stays, goes };

    [[nodiscard]] std::string with_line_ends(std::string_view text) const {
        return style_.newline == "\n" ? std::string(text) : replace_all(text, "\n", style_.newline);
    }

    void emit(const TextEdit& whole) {
        TextEdit edit = narrowed(text_, whole);
        // A value that was empty uses up the space after its colon, unless what follows is rewritten too.
        if (!edits_.empty() && edits_.back().span.end == edit.span.begin + 1 && text_[edit.span.begin] == ' ')
            --edits_.back().span.end;
        edits_.push_back(std::move(edit));
    }

    void edit(const Node& node, Seat seat, const Revision& revision) {
        if (!revision.entry_text.empty() && copy_entry(seat, revision.entry_text)) return;
        if (!revision.new_key.empty() && !cautious_)
            edits_.push_back({source_.span_of(seat.parent->key(seat.index).source()), std::string(revision.new_key)});
        if (revision.replacement) return replace(node, seat, *revision.replacement);
        if (!revision.new_anchor.empty()) add_anchor(node, seat, revision.new_anchor);
        if (!node.is_container()) return;
        const Layout layout(text_, node);
        const bool empties = revision.removals.size() == layout.size() && revision.additions.empty();
        const bool fills = layout.size() == 0 && !has_comment(node.content().substr(1, node.content().size() - 2));
        if (revision.rearranges() && (node.form() == Form::bare_pair || (empties && !layout.has_commas()) || fills)) {
            return reprint(layout, seat, revision);
        }
        edit_entries(layout, revision);
    }

    /// Returns false if the value has to be written alone.
    bool copy_entry(Seat seat, std::string_view text) {
        const Span span = seat.parent->entry_with_blanks(seat.index);
        if (!copies_entries_ || (seat.gaps_change && span.end != seat.parent->entry(seat.index).end)) return false;
        edits_.push_back(narrowed(text_, {span, std::string(text)}));
        return true;
    }

    void add_anchor(const Node& node, Seat seat, std::string_view name) {
        const std::size_t begin = source_.span_of(node.source()).begin;
        if (!is_block_collection(node) || node.decoration())
            return emit({{begin, begin}, '&' + std::string(name) + ' '});
        const std::optional<std::size_t> colon =
            seat.parent && seat.parent->container().is_map() ? seat.parent->after_indicator(seat.index) : std::nullopt;
        if (colon) emit({{*colon, *colon}, " &" + std::string(name)});
    }

    /// Prints a container afresh, when it has no gap to copy or cannot stay in its form.
    void reprint(const Layout& layout, Seat seat, const Revision& revision) {
        const Node& node = layout.container();
        if (layout.is_stream()) return replace(node, seat, {});
        std::vector<NewEntry> entries;
        for (const auto& [index, added] : revised_order(layout.size(), revision)) {
            if (added) {
                entries.push_back({added->key, added->value});
                continue;
            }
            const Revision* inner = revision.inside(index);
            entries.push_back({{layout.key(index)},
                               {inner ? revised_value(layout.value(index), *inner, arena_) : layout.value(index)}});
        }
        overwrite(node, seat, [&](const Spot& spot) { return printer_.container(node, entries, spot); });
    }

    void replace(const Node& node, Seat seat, const Piece& piece) {
        const bool whole_file = !seat.parent && (node.form() == Form::stream || piece.node.form() == Form::stream ||
                                                 piece.node.shape() == Shape::absent);
        if (!whole_file && node.shape() != Shape::absent) {
            const Decoration* own = piece.node.decoration();
            const bool brings_anchor =
                own && ((own->anchor_is_text && !own->anchor.empty()) || own->tag == yaml::alias_tag);
            return overwrite(
                node, seat, [&](const Spot& spot) { return printer_.value(piece, spot); },
                brings_anchor ? OldAnchor::goes : OldAnchor::stays);
        }
        std::string text = piece.node.shape() == Shape::absent ? "" : printer_.value(piece, Spot::root(style_));
        if (!text.empty() && !text.ends_with('\n')) text += '\n';
        Span span = source_.span_of(source_.body());
        if (node.shape() == Shape::absent && has_comment(source_.body())) {
            span.begin = span.end;
            if (!text_.ends_with('\n')) text.insert(0, "\n");
        }
        emit({span, with_line_ends(text)});
    }

    void overwrite(const Node& node, Seat seat, const Print& print, OldAnchor old_anchor = OldAnchor::stays) {
        Spot spot = seat.parent ? Spot::in(*seat.parent, seat.index, style_) : Spot::root(style_);
        if (node.shape() == Shape::string)
            spot.string_form = node.form() == Form::block_scalar ? Form::plain : node.form();
        const Span span = source_.span_of(node.source());
        if (style_.syntax != Syntax::yaml) return emit({span, with_line_ends(print(spot))});
        overwrite_yaml(node, seat, spot, print, old_anchor);
        // libyaml takes `#` for a comment right after a quote or bracket, but not after other values.
        if (edits_.back().span.end <= span.end && text_.substr(span.end).starts_with('#'))
            emit({{span.end, span.end}, " "});
    }

    void overwrite_yaml(const Node& node, Seat seat, const Spot& spot, const Print& print, OldAnchor old_anchor) {
        Span span = source_.span_of(node.source());
        // The anchor stays, for the aliases that are to follow the change.
        const Decoration* decoration = node.decoration();
        const bool keeps_anchor = decoration && !decoration->anchor.empty() && !decoration->is_alias &&
                                  !decoration->anchor_is_identity && old_anchor == OldAnchor::stays;
        const std::string anchor = keeps_anchor ? '&' + std::string(decoration->anchor) : "";
        if (is_block_collection(node)) span.end = line_end(text_, span.end);
        if (seat.parent && seat.parent->is_block()) return overwrite_in_block(node, seat, span, anchor, spot, print);

        std::string text = print(spot);
        const bool is_document = spot.role == Spot::Role::document;
        if (is_document && text.starts_with(yaml::object_tag)) return overwrite_with_object(seat, span, text);
        const bool needs_own_line =
            is_document && !contains("!|>[{\"'", text[0]) && (contains(text, ':') || text.starts_with('-'));
        if (keeps_anchor) text = anchor + (needs_own_line ? '\n' : ' ') + text;
        const std::size_t line = line_start(text_, span.begin);
        if (is_document && !has_comment(text_.substr(line, span.begin - line))) {
            span.begin = line;
        } else if (needs_own_line && !keeps_anchor) {
            text.insert(0, "\n");
        } else if (node.source().empty()) {
            text.insert(0, is_document || seat.parent->after_indicator(seat.index) ? " " : ": ");
        }
        emit({span, with_line_ends(text)});
    }

    void overwrite_with_object(Seat seat, Span span, const std::string& text) {
        const std::size_t floor = seat.index > 0 ? seat.parent->entry(seat.index - 1).end : 0;
        const TextEdit room = without_document_marker(text_, floor, span.begin, style_.newline);
        emit({{room.span.begin, span.end}, room.replacement + with_line_ends("--- " + text)});
    }

    void overwrite_in_block(const Node& node, Seat seat, Span span, const std::string& anchor, Spot spot,
                            const Print& print) {
        if (!anchor.empty() && spot.role == Spot::Role::after_dash) {
            // `- &a key: 1` would anchor the key, so the value starts on a line of its own, as it does after a key.
            spot.role = Spot::Role::after_key;
            spot.indent += ' ';
        }
        std::string text = print(spot);
        const bool spreads = contains(text, '\n') || (spot.role == Spot::Role::after_dash && text.starts_with(" -"));
        if (!anchor.empty()) text = ' ' + anchor + text;
        const std::optional<std::size_t> indicator = seat.parent->after_indicator(seat.index);
        if (!indicator) {
            const std::size_t end = line_end(text_, span.end);
            return emit({{end, end}, with_line_ends('\n' + spot.indent + ':' + text)});
        }
        const std::string_view lead = text_.substr(*indicator, span.begin - *indicator);
        // Of all values that start a line, only a block scalar's `|` may do so in the column of its key.
        const bool is_indented =
            !contains(lead, '\n') || span.begin - line_start(text_, span.begin) > spot.indent.size();
        const bool stays_inline =
            !spreads && is_indented && !text.empty() && !node.source().empty() && !is_block_collection(node);
        if (stays_inline && (spot.role == Spot::Role::after_key || lead == " ")) return emit({span, text.substr(1)});

        if (text.empty() && style_.space_after_empty && line_end(text_, span.end) == span.end) text = " ";
        if (node.source().empty() && text_.substr(span.end, line_end(text_, span.end) - span.end) == " ") ++span.end;
        if (const std::string_view comment = lead.substr(0, line_end(lead, 0)); has_comment(comment)) {
            text.insert(text.starts_with('\n') ? 0 : text.size(), comment);
        }
        edits_.push_back({{*indicator, span.end}, with_line_ends(text)});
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
        if (edits_.empty() || edits_.back().span.end <= span.begin)
            edits_.push_back({span, yaml::spell_string(value.text(), Form::double_quoted, false)});
    }

    void rewrite(const Layout& layout, const Revision& revision, std::size_t first,
                 std::span<const Revision::Removal> removals, std::span<const Revision::Addition> additions) {
        if (cautious_ && first > 0) quote_last_scalar(layout, first - 1);
        Stretch stretch(layout, style_, first, first + removals.size());
        bool header_stays = false;
        for (const Revision::Removal& removal : removals) {
            const std::string_view above = layout.gap(removal.index).above;
            if (!has_comment(above)) continue;
            const bool stays = removal.moved ? is_under_header(layout, removal.index)
                                             : replace_all(above, "\r", "") != replace_all(removal.above, "\r", "");
            if (stays) stretch.keep_lines(above);
            header_stays |= stays && removal.moved;
        }
        for (const Revision::Addition& addition : additions) {
            const bool at_top = &addition == additions.data() && first == 0 && is_under_header(layout, 0);
            if (addition.moved_from) {
                add_moved(stretch, layout, *addition.moved_from, revision.inside(*addition.moved_from), at_top);
            } else {
                add_new(stretch, layout, addition, at_top && header_stays);
            }
        }
        emit(stretch.finish());
    }

    void add_moved(Stretch& stretch, const Layout& layout, std::size_t index, const Revision* inner, bool at_top) {
        std::vector<TextEdit> outer = std::exchange(edits_, {});
        if (inner) edit(layout.value(index), {&layout, index, true}, *inner);
        if (cautious_) quote_last_scalar(layout, index);
        const std::vector<TextEdit> own = std::exchange(edits_, std::move(outer));

        Notes notes = layout.notes(index);
        Span span = layout.entry(index);
        const Gap before = layout.gap(index);
        // A document takes its indentation along, and an edit of its first entry may reach into the lines above.
        if (layout.is_stream()) span.begin -= before.indent.size();
        if (!own.empty() && own.front().span.begin < span.begin) span.begin -= std::exchange(notes.above, {}).size();
        if (!own.empty() && own.back().span.end > span.end) span.end += std::exchange(notes.beside, {}).size();
        if (is_under_header(layout, index)) notes.above = {};
        notes.under_heading = at_top;
        stretch.add(splice(text_, span, own), notes);
    }

    /// Notes from a patch are used only if they are comments in this file's syntax, too.
    [[nodiscard]] std::string usable(std::string_view note) const {
        const std::string text = replace_all(note, "\r", "");
        return cautious_ || skip_trivia(style_.syntax, text, 0) < text.size() ? "" : with_line_ends(text);
    }

    void add_new(Stretch& stretch, const Layout& layout, const Revision::Addition& addition, bool under_header) const {
        const std::size_t beside = addition.gap > 0 ? addition.gap - 1 : 0;
        const Node* neighbour = layout.container().is_map() && layout.size() > 0 ? &layout.key(beside) : nullptr;
        const Node& value = addition.value.node;
        const bool is_empty_document = layout.is_stream() && !cautious_ && style_.syntax == Syntax::yaml &&
                                       value.syntax() == Syntax::yaml && value.shape() == Shape::null &&
                                       value.source().empty();
        const std::string text = is_empty_document ? ""
                                                   : printer_.entry(layout.container(), {addition.key, addition.value},
                                                                    neighbour, Spot::in(layout, beside, style_));
        const std::string above = addition.notes.above.ends_with('\n') ? usable(addition.notes.above) : "";
        stretch.add(with_line_ends(text), {above, usable(addition.notes.beside),
                                           !cautious_ && (addition.notes.under_heading || under_header)});
    }

    const Source& source_;
    std::string_view text_;
    const Style& style_;
    Printer printer_;
    bool cautious_;
    bool copies_entries_;
    Arena arena_;
    std::vector<TextEdit> edits_;
};

/// An empty file has no style of its own, nor a syntax unless its name gives one; it takes its new value's.
Style style_for(const Document& document, const Revision& revision) {
    Style style = Style::of(document);
    if (document.root().shape() != Shape::absent || !revision.replacement || has_comment(document.source().body()))
        return style;
    return {.syntax = syntax_of_extension(document.source().name()).value_or(revision.replacement->node.syntax()),
            .newline = style.newline};
}

/// A stream of one document is that document, and a list of one element is not. So when the root shrinks that far and
/// is not written as what it is meant to be, this gives the value that must replace it.
std::optional<Node> in_other_form(const Node& root, bool as_stream, const Revision& revision, Arena& arena) {
    const bool is_stream = root.form() == Form::stream;
    if (revision.replacement || !root.is_list()) return std::nullopt;
    // Only a document can be an object.
    const auto adds_object = [](const Revision::Addition& addition) { return !addition.value.node.identity().empty(); };
    const auto gives_object = [](const Revision::Inner& inner) {
        return inner.revision.replacement && !inner.revision.replacement->node.identity().empty();
    };
    if (!is_stream && root.syntax() == Syntax::yaml &&
        (std::ranges::any_of(revision.additions, adds_object) || std::ranges::any_of(revision.inner, gives_object)))
        return Node::container(Syntax::yaml, Shape::list, Form::stream, {},
                               revised_value(root, revision, arena).children());
    const std::size_t size = root.size() - revision.removals.size() + revision.additions.size();
    if (is_stream == as_stream || size > 1 || (as_stream && size == 0)) return std::nullopt;
    const Node list = revised_value(root, revision, arena);
    return as_stream ? list.value(0)
                     : Node::container(list.syntax(), Shape::list, Form::bracketed, {}, list.children());
}

}  // namespace

Document revise(const Document& document, bool as_stream, const Revision& revision) {
    if (revision.empty()) return document;
    const Node& root = document.root(as_stream);
    Arena arena;
    if (const std::optional<Node> value = in_other_form(root, as_stream, revision, arena)) {
        return revise(document, false, {.replacement = Piece{*value}});
    }
    // Documents have no brackets, so an edit at the top of one and an edit before it could both claim the same lines.
    if (root.form() == Form::stream && document.syntax() == Syntax::yaml && revision.rearranges() &&
        !revision.inner.empty()) {
        const Document edited = revise(document, as_stream, {.inner = revision.inner});
        if (edited.root(as_stream).size() == root.size() && edited.holds_documents()) {
            return revise(edited, as_stream, {.removals = revision.removals, .additions = revision.additions});
        }
    }
    const Style style = style_for(document, revision);
    const auto attempt = [&](const Revision& written, Fidelity fidelity) {
        std::string text = splice(document.source().text(), Editor(document, style, fidelity).run(root, written));
        return document.keeps_aliases() ? document.with_text(std::move(text))
                                        : Document::parse(document.source().with_text(std::move(text)), style.syntax);
    };
    if (style.syntax != Syntax::yaml) return attempt(revision, Fidelity::whole_entries);

    const Node expected = revised_value(root, revision, arena);
    const Revision written = detach_aliases(root, revision, arena);
    const auto is_right = [&](const Document& result) {
        return same_value(expected.form() == Form::stream ? result.stream() : result.root(), expected) ||
               same_value(result.root(), expected);
    };
    std::string obstacle;
    for (const Fidelity fidelity : {Fidelity::whole_entries, Fidelity::values, Fidelity::one_line}) {
        try {
            if (Document revised = attempt(written, fidelity); is_right(revised)) return revised;
            obstacle = "it would change the meaning of the text around it";
        } catch (const Error& error) {
            obstacle = "the result would not be valid: " + error.diagnostics()[0].message;
        }
    }
    throw Error(
        Diagnostic{.message = "cannot make this change: " + obstacle, .place = {.file = document.source().name()}});
}

}  // namespace reflectdiff
