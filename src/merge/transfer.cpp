#include "merge/transfer.hpp"

#include "base/text.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

struct WrittenEntry {
    Layout layout;
    std::size_t index;

    [[nodiscard]] Span span() const { return layout.entry_with_blanks(index); }
    [[nodiscard]] const Node& value() const { return layout.value(index); }
    /// The text on its first line before it, if that is all that its later lines are indented from.
    [[nodiscard]] std::string margin() const {
        const std::size_t begin = span().begin;
        if (layout.is_block()) return std::string(begin - line_start(layout.text(), begin), ' ');
        return std::string(indent_at(layout.text(), begin));
    }
    /// Whether its text means the same anywhere: it has no alias, and no anchor that one could name.
    [[nodiscard]] bool stands_alone() const {
        const auto is_plain = [&](const Node& node) {
            return node.source().empty() || !as_written(layout.text(), node, 0).text.empty();
        };
        return is_plain(value()) && (layout.container().is_list() || is_plain(layout.key(index)));
    }
};

std::optional<WrittenEntry> find_written(std::string_view text, EntryRef entry) {
    if (!entry.container || entry.container->is_alias()) return std::nullopt;
    const Layout layout(text, *entry.container);
    const std::optional<std::size_t> index = layout.written_index(entry.index);
    return index ? std::optional<WrittenEntry>({layout, *index}) : std::nullopt;
}

}  // namespace

std::string_view written_entry(std::string_view text, EntryRef entry) {
    const std::optional<WrittenEntry> written = find_written(text, entry);
    return written ? text.substr(written->span().begin, written->span().size()) : std::string_view();
}

TextTransfer::TextTransfer(const Document& from, const Document& into)
    : from_(from.source().text()),
      into_(into.source().text()),
      carrier_(from, into),
      shares_layout_(!carrier_.layout().empty() || into.keeps_aliases()),
      shares_line_ends_(Style::of(from).newline == Style::of(into).newline) {}

bool TextTransfer::keeps_text(const Node& node, EntryRef own) const {
    return shares_layout_ && !piece(node, own).text.empty();
}

Piece TextTransfer::piece(const Node& node, EntryRef own) const {
    const bool suits_any_layout = !node.is_container() && !contains(node.source(), '\n');
    const std::optional<WrittenEntry> written = find_written(from_, own);
    if (!written || !(shares_layout_ || suits_any_layout)) return carrier_.piece(node, own);
    return as_written(from_, node, written->layout.is_stream() ? 0 : written->span().begin);
}

Revision::Addition TextTransfer::addition(EntryRef own) const {
    Revision::Addition addition = carrier_.addition(own);
    addition.value = piece(own.container->value(own.index), own);
    return addition;
}

std::string_view TextTransfer::entry_text(EntryRef own, EntryRef target) const {
    const std::optional<WrittenEntry> from = find_written(from_, own);
    const std::optional<WrittenEntry> into = find_written(into_, target);
    if (!shares_layout_ || !from || !into || own.container->form() != target.container->form()) return {};
    if (!from->stands_alone() || !into->stands_alone()) return {};
    const std::string_view text = written_entry(from_, own);
    if (contains(text, '\n') && (!shares_line_ends_ || from->margin() != into->margin())) return {};
    // A block collection takes the comment on its last line with it, and other values leave theirs in the gap.
    const bool is_block = is_block_collection(from->value());
    const auto has_comment_beside = [](const WrittenEntry& entry) {
        const std::size_t end = entry.layout.span_of(entry.value().source()).end;
        return has_comment(entry.layout.text().substr(end, line_end(entry.layout.text(), end) - end));
    };
    if (is_block != is_block_collection(into->value()) && (has_comment_beside(*from) || has_comment_beside(*into)))
        return {};
    return text;
}

}  // namespace reflectdiff
