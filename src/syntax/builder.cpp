#include "syntax/builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {

std::string found_at(const char* where, const char* end) {
    if (where >= end) return "found the end of the file";
    const std::string_view rest(where, end);
    if (rest[0] == '\n' || rest[0] == '\r') return "found the end of the line";
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_character) - rest.begin());
    return fmt::format("found '{}'",
                       printable(abbreviate(word > 0 ? rest.substr(0, word) : first_characters(rest, 1), 40)));
}

SyntaxFault too_deep(const char* where) {
    return {where, fmt::format("the nesting limit is reached: values may be nested {} deep", limits::nesting)};
}

void refuse_bare_carriage_return(std::string_view text) {
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        if (text.substr(at).starts_with("\r\n")) continue;
        throw SyntaxFault{text.data() + at, "expected a line to end with LF or CRLF, found a CR alone",
                          "convert the line ends, for example with mac2unix"};
    }
}

void refuse_bare_carriage_return_in_comment(const TriviaRules& rules, std::string_view trivia) {
    for (std::size_t at = trivia.find('/'); at != std::string_view::npos; at = trivia.find('/', at)) {
        const std::size_t end = std::max(at + 1, skip_comment(rules, trivia, at));
        if (trivia.substr(at).starts_with("//")) refuse_bare_carriage_return(trim(trivia.substr(at, end - at)));
        at = end;
    }
}

void refuse_conflict_markers(std::string_view body) {
    constexpr std::string_view marker = "<<<<<<<";
    for (std::size_t at = body.find(marker); at != std::string_view::npos; at = body.find(marker, at + 1)) {
        if (at > 0 && body[at - 1] != '\n') continue;
        if (!contains(body.substr(at), "\n=======")) return;
        throw SyntaxFault{body.data() + at, "expected a value, found a conflict marker left by a merge",
                          "keep one side of each conflict and delete the marker lines"};
    }
}

Node& NodeBuilder::close(Shape shape, Form form, const char* end) {
    const Open& open = open_[--depth_];
    const std::string_view source(open.begin, end);
    if (!fold_ || source.size() >= fold_below) {
        return pending_.push(
            Node::container(dialect_, shape, form, source, pending_.move_to(arena_, open.first_child)));
    }
    arena_.rewind({open.arena_block, open.arena_used});
    pending_.truncate(open.first_child);
    return pending_.push(Node::folded(dialect_, shape, form, source, arena_));
}

Node make_root(DialectId dialect, std::string_view body, std::span<const Node> values, Arena& arena) {
    if (values.empty()) return Node::scalar(dialect, Shape::absent, Form::plain, body.substr(body.size()), {});
    if (values.size() == 1) return values[0];
    return Node::container(dialect, Shape::list, Form::stream, body, arena.copy(values));
}

}  // namespace reflectdiff
