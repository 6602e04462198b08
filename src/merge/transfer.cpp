#include "merge/transfer.hpp"

#include "base/text.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

/// The text on an entry's first line before it, if that is all that its later lines are indented from.
std::string margin_of(const WrittenEntry& entry) {
    const std::string_view text = entry.layout.text();
    const std::size_t begin = entry.span().begin;
    if (entry.layout.is_block()) return std::string(begin - line_start(text, begin), ' ');
    return std::string(indent_at(text, begin));
}

/// Whether an entry's text means the same anywhere: it has no alias, and no anchor that one could name.
bool stands_alone(const WrittenEntry& entry) {
    const auto is_plain = [&](const Node& node) {
        return node.source().empty() || !as_written(entry.layout.text(), node, 0).text.empty();
    };
    return is_plain(entry.value()) && (entry.layout.container().is_list() || is_plain(entry.layout.key(entry.index)));
}

}  // namespace

std::string_view written_entry(std::string_view text, EntryRef entry) {
    const std::optional<WrittenEntry> written = find_written(text, entry);
    return written ? text.substr(written->span().begin, written->span().size()) : std::string_view();
}

TextTransfer::TextTransfer(const Document& from, const Document& into)
    : from_(from.source().text()),
      into_(into.source().text()),
      extractor_(from, into),
      shares_layout_(!extractor_.layout().empty() || into.keeps_aliases()),
      shares_line_ends_(Style::of(from).newline == Style::of(into).newline) {}

bool TextTransfer::keeps_text(const Node& node, EntryRef own) const {
    return shares_layout_ && !spelled(node, own).text.empty();
}

SpelledValue TextTransfer::spelled(const Node& node, EntryRef own) const {
    const bool suits_any_layout = !node.is_container() && !contains(node.source(), '\n');
    const std::optional<WrittenEntry> written = find_written(from_, own);
    if (!written || !(shares_layout_ || suits_any_layout)) return extractor_.spelled(node, own);
    return as_written(from_, node, written->value_owner());
}

Revision::Addition TextTransfer::addition(EntryRef own) const {
    Revision::Addition addition = extractor_.addition(own);
    addition.value = spelled(own.container->value(own.index), own);
    return addition;
}

std::string_view TextTransfer::entry_text(EntryRef own, EntryRef target) const {
    const std::optional<WrittenEntry> from = find_written(from_, own);
    const std::optional<WrittenEntry> into = find_written(into_, target);
    if (!shares_layout_ || !from || !into || own.container->form() != target.container->form()) return {};
    if (!stands_alone(*from) || !stands_alone(*into)) return {};
    const std::string_view text = written_entry(from_, own);
    if (contains(text, '\n') && (!shares_line_ends_ || margin_of(*from) != margin_of(*into))) return {};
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
