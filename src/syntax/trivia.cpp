#include "syntax/trivia.hpp"

#include <algorithm>

#include "base/platform/byte_search.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff {
namespace {

std::size_t skip_block_comment(std::string_view text, std::size_t at, bool nests) {
    std::size_t depth = 1;
    for (std::size_t i = at + 2; i + 1 < text.size(); ++i) {
        if (text[i] == '*' && text[i + 1] == '/') {
            if (--depth == 0) return i + 2;
            ++i;
        } else if (nests && text[i] == '/' && text[i + 1] == '*') {
            ++depth;
            ++i;
        }
    }
    return at;
}

/// The length of the character at the start of `text`, if it is one of `blanks`; else 0.
std::size_t length_of_blank(std::span<const char32_t> blanks, std::string_view text) {
    const CodePoint first = first_code_point(text);
    return std::ranges::find(blanks, first.value) != blanks.end() ? first.bytes : 0;
}

}  // namespace

std::size_t skip_comment(const TriviaRules& rules, std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (!rules.line_comment.empty() && rest.starts_with(rules.line_comment)) return line_end(text, at);
    if (rules.block_comments != BlockComments::none && rest.starts_with("/*"))
        return skip_block_comment(text, at, rules.block_comments == BlockComments::nested);
    return at;
}

std::size_t skip_trivia(const TriviaRules& rules, std::string_view text, std::size_t at) {
    while (at < text.size()) {
        std::size_t next = is_blank(text[at]) ? at + 1 : skip_comment(rules, text, at);
        if (next == at && !rules.rare_blanks.empty()) next += length_of_blank(rules.rare_blanks, text.substr(at));
        if (next == at) break;
        at = next;
    }
    return at;
}

std::size_t line_end(std::string_view text, std::size_t at) {
    const std::size_t end = text.find('\n', at);
    if (end == std::string_view::npos) return text.size();
    return end > at && text[end - 1] == '\r' ? end - 1 : end;
}

std::size_t line_start(std::string_view text, std::size_t at) {
    constexpr std::size_t reach = 4096;
    const std::size_t from = at - std::min(at, reach);
    const std::size_t found = platform::find_last_byte({text.data() + from, at - from}, '\n');
    if (found != std::string_view::npos) return from + found + 1;
    if (from > 0) return at;
    return text.starts_with(byte_order_mark) ? std::min(at, byte_order_mark.size()) : 0;
}

std::string_view indent_at(std::string_view text, std::size_t at) {
    const std::size_t start = line_start(text, at);
    const std::string_view line = text.substr(start, at - start);
    return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace reflectdiff
