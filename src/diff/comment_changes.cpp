#include "diff/comment_changes.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

using CommentTexts = std::vector<std::string_view>;

char comment_sign(const Document& document) {
    return document.dialect().trivia.comment_sign();
}

/// Finds the scalars whose text could be mistaken for a comment.
void find_lookalikes(const Document& document, const Node& node, std::vector<Span>& spans) {
    if (node.is_alias() || !document.source().holds(node.source()) || !contains(node.source(), comment_sign(document)))
        return;
    if (!node.is_container()) return spans.push_back(document.span_of(node));
    const ScopedUnfold open(node);
    for (std::size_t i = 0; i < open->size(); ++i) {
        if (node.is_map()) find_lookalikes(document, open->key(i), spans);
        find_lookalikes(document, open->value(i), spans);
    }
}

CommentTexts comment_texts_of(const Document& document) {
    std::vector<Span> scalars;
    find_lookalikes(document, document.root(), scalars);
    std::ranges::sort(scalars, {}, &Span::begin);
    const std::string_view text = document.source().text();
    const auto body = static_cast<std::size_t>(document.source().body().data() - text.data());
    const TriviaRules& trivia = document.dialect().trivia;
    CommentTexts comments;
    auto scalar = scalars.begin();
    for (std::size_t at = 0; (at = text.find(comment_sign(document), at)) != std::string_view::npos; ++at) {
        while (scalar != scalars.end() && scalar->end <= at) ++scalar;
        if (scalar != scalars.end() && scalar->begin <= at) continue;
        if (trivia.comment_needs_blank_before && at > body && !is_blank(text[at - 1])) continue;
        const std::size_t end = skip_comment(trivia, text, at);
        if (end == at) continue;
        comments.push_back(text.substr(at, end - at));
        at = end - 1;
    }
    return comments;
}

/// The comments of `own`, which are in `source`, that `other` lacks or has less often.
std::vector<LocatedComment> surplus_comments(const Source& source, const CommentTexts& own, const CommentTexts& other) {
    std::unordered_map<std::string_view, std::ptrdiff_t> unmatched;
    for (const std::string_view comment : other) ++unmatched[comment];
    std::vector<LocatedComment> surplus;
    std::size_t line = 1;
    const char* counted = source.text().data();
    for (const std::string_view comment : own) {
        if (--unmatched[comment] >= 0) continue;
        line += static_cast<std::size_t>(std::count(std::exchange(counted, comment.data()), comment.data(), '\n'));
        surplus.push_back({line, comment});
    }
    return surplus;
}

}  // namespace

CommentChanges diff_comments(const Document& before, const Document& after) {
    const CommentTexts old_comments = comment_texts_of(before);
    const CommentTexts new_comments = comment_texts_of(after);
    return {.deleted = surplus_comments(before.source(), old_comments, new_comments),
            .added = surplus_comments(after.source(), new_comments, old_comments)};
}

}  // namespace reflectdiff
