#pragma once

#include <optional>

#include "base/source.hpp"
#include "syntax/edit/revision.hpp"
#include "syntax/edit/style.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

/// The text between two entries of a container, or between an entry and a bracket:
///
///     "hp": 3,  // max 9      comma, then beside: a comment on the line of the entry before
///                             head: the line break (and a document's `---`)
///     // Regenerates.         above: whole lines, which belong to the entry after
///     "mp": 1                 indent; also the whole of a gap that has no line break
struct Gap {
    Span span;
    std::string_view comma;
    std::string_view beside;
    std::string_view head;
    std::string_view above;
    std::string_view indent;
};

[[nodiscard]] inline bool is_block_collection(const Node& node) {
    return node.form() == Form::block && !node.is_alias();
}

/// Whether `trivia` holds anything but blank space.
[[nodiscard]] bool has_comment(std::string_view trivia);

/// Where the entries of one container stand in the text of its file. Entries are counted as written, so `<<` is one.
/// The container must not be an alias. Every call takes time in proportion to the gaps that it looks at.
class Layout {
public:
    Layout(std::string_view text, const Node& container);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const Node& container() const { return container_; }
    [[nodiscard]] bool is_block() const { return container_.form() == Form::block; }
    [[nodiscard]] bool is_stream() const { return container_.form() == Form::stream; }
    /// Whether this is a stream whose documents each start with a marker such as `---`.
    [[nodiscard]] bool has_document_markers() const {
        return is_stream() && !container_.dialect().document_marker.empty();
    }
    [[nodiscard]] bool has_commas() const { return !is_block() && !is_stream(); }

    [[nodiscard]] std::size_t size() const { return children_.size() / stride_; }
    [[nodiscard]] const Node& key(std::size_t index) const { return children_[2 * index]; }
    [[nodiscard]] const Node& value(std::size_t index) const { return children_[stride_ * (index + 1) - 1]; }
    /// The written index of the container's entry `index`; nothing if that is inherited.
    [[nodiscard]] std::optional<std::size_t> written_index(std::size_t index) const;

    /// From the key or dash to the end of the value. A block collection takes the rest of its last line with it.
    [[nodiscard]] Span entry(std::size_t index) const { return {entry_begin(index), entry_end(index)}; }
    /// The same with any blanks that end its last line, as after the colon of an empty value.
    [[nodiscard]] Span entry_with_blanks(std::size_t index) const;
    /// The offset after an entry's colon or dash; nothing if it has none.
    [[nodiscard]] std::optional<std::size_t> after_indicator(std::size_t index) const;
    /// The gap before entry `index`; the last one is gap `size()`.
    [[nodiscard]] Gap gap(std::size_t index) const;
    [[nodiscard]] EntryComments comments(std::size_t index) const { return {gap(index).above, gap(index + 1).beside}; }

    [[nodiscard]] Span span_of(std::string_view part) const;

private:
    [[nodiscard]] const TriviaRules& trivia() const { return container_.dialect().trivia; }
    [[nodiscard]] bool has_block_comments() const { return trivia().block_comments != BlockComments::none; }
    [[nodiscard]] std::size_t entry_begin(std::size_t index) const;
    [[nodiscard]] std::size_t entry_end(std::size_t index) const;
    [[nodiscard]] std::string_view slice(std::size_t begin, std::size_t end) const {
        return text_.substr(begin, end - begin);
    }
    [[nodiscard]] Gap split(Span span) const;
    [[nodiscard]] Gap lines_above(std::size_t at, std::size_t floor) const;
    [[nodiscard]] Gap between_documents(Span span) const;

    std::string_view text_;
    const Node& container_;
    std::span<const Node> children_;
    std::size_t stride_;
};

/// A header must stand right after its document's marker. To make way for one, this takes out the marker of the
/// document that starts at `at`, and leaves the comments after it. `floor` is the end of the document before.
[[nodiscard]] TextEdit without_document_marker(std::string_view text, std::size_t floor, std::size_t at,
                                               const Style& style);

/// Whether there is a comment anywhere inside the node, which must be one of `text`.
[[nodiscard]] bool holds_comments(std::string_view text, const Node& node);

/// A node of `text` as a SpelledValue that keeps its spelling. `owner` is the offset of the entry whose value it is.
[[nodiscard]] SpelledValue as_written(std::string_view text, const Node& node, std::size_t owner);

}  // namespace reflectdiff
