#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/source.hpp"
#include "syntax/builder.hpp"
#include "syntax/node.hpp"

namespace reflectdiff {

/// A file's own bytes and the nodes that point into them. Copies are cheap and share both.
class Document {
public:
    /// Checks the whole text. With no `syntax` it is found from the content, helped by the extension.
    [[nodiscard]] static Document parse(Source source, std::optional<Syntax> syntax = {},
                                        Folding folding = Folding::automatic);

    /// The same for a later version of `earlier`. The small containers that the two share are not checked again.
    [[nodiscard]] static Document parse_against(const Document& earlier, Source source,
                                                std::optional<Syntax> syntax = {});
    /// Reads the first, and the others against it, on all cores. The error is that of the first which has one.
    [[nodiscard]] static std::vector<Document> parse_versions(std::span<const Source> sources,
                                                              std::optional<Syntax> syntax = {});

    /// Reads the text in this very dialect, whichever would claim it.
    [[nodiscard]] static Document parse_in(const Dialect& dialect, Source source, Folding folding = Folding::automatic);

    /// For text of our own making, whose nodes need no reader: `build` makes them in the arena that it is given.
    [[nodiscard]] static Document of_nodes(Source source, const std::function<Node(Arena&)>& build);

    [[nodiscard]] const Source& source() const { return state_->source; }
    [[nodiscard]] const Dialect& dialect() const { return state_->root.dialect(); }
    [[nodiscard]] Syntax syntax() const { return state_->root.syntax(); }
    [[nodiscard]] const Node& root() const { return state_->root; }
    /// The root as a list of documents, also when the file has only one.
    [[nodiscard]] const Node& stream() const { return root().form() == Form::stream ? root() : state_->stream; }

    /// The root of a file that is taken as a stream, or is not. A list is a list either way.
    [[nodiscard]] const Node& root(bool as_stream) const { return as_stream && !root().is_list() ? stream() : root(); }
    /// Whether this file can be compared with a multi-document file as a list of documents.
    /// False for an empty file, and for a file whose only document is itself a list.
    [[nodiscard]] bool holds_documents() const {
        return root().is_list() ? root().form() == Form::stream : root().shape() != Shape::absent;
    }

    /// This file with other text.
    [[nodiscard]] Document with_text(std::string text) const;
    /// The same for text that was written in `dialect`, which may be another than this file had.
    [[nodiscard]] Document with_text(std::string text, const Dialect& dialect) const;
    /// The same for a caller who knows what the two texts share.
    [[nodiscard]] Document with_text(std::string text, const Dialect& dialect,
                                     std::span<const SharedStretch> shared) const;

    /// This file as it is written: aliases are scalars and `<<` is a key, so that text with them can be carried
    /// from one version to another. Nothing checks that the aliases still have their anchors until it is parsed anew.
    [[nodiscard]] Document keeping_aliases() const { return parse_keeping_aliases(source(), syntax()); }
    [[nodiscard]] bool keeps_aliases() const { return state_->keeps_aliases; }

    [[nodiscard]] Span span_of(const Node& node) const { return source().span_of(node.source()); }
    [[nodiscard]] Place place_of(const Node& node) const { return source().place(span_of(node)); }
    [[nodiscard]] Error error(const Node& node, std::string message, std::string hint = {}) const {
        return source().error(span_of(node), std::move(message), std::move(hint));
    }

private:
    struct State {
        Source source;
        Arena arena;
        Node root;
        Node stream;
        bool keeps_aliases = false;
        Folding folding = Folding::automatic;
        CheckedSpans checked{};
    };

    [[nodiscard]] static Document parse(Source source, std::optional<Syntax> syntax, Folding folding,
                                        CheckedSpans inherited);
    [[nodiscard]] static Document parse_keeping_aliases(Source source, Syntax syntax);
    [[nodiscard]] static Document read(Source source, Folding folding, CheckedSpans inherited,
                                       const std::function<Node(State&, Folds*)>& read_root);
    [[nodiscard]] CheckedSpans checked_in(const Source& later) const;
    [[nodiscard]] Document reread(Source source, const Dialect& dialect, CheckedSpans inherited) const;

    explicit Document(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

/// Whether two versions of a file are compared as lists of documents: one of them, or their `ancestor`, has several
/// documents, and both can be taken that way. A file of one document then counts as a list of one.
[[nodiscard]] bool compare_as_streams(const Document& a, const Document& b, const Document* ancestor = nullptr);

}  // namespace reflectdiff
