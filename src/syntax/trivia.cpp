#include "syntax/trivia.hpp"

#include <algorithm>
#include <array>
#include <cstring>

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

/// The length of the character at the start of `text`, if it is one of the rarer ones that RON counts as blank.
std::size_t rare_ron_blank(std::string_view text) {
    constexpr std::array<char32_t, 7> blanks{0x0B, 0x0C, 0x85, 0x200E, 0x200F, 0x2028, 0x2029};
    const CodePoint first = first_code_point(text);
    return std::ranges::find(blanks, first.value) != blanks.end() ? first.bytes : 0;
}

}  // namespace

std::size_t skip_comment(Syntax syntax, std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(syntax == Syntax::yaml ? "#" : "//")) return line_end(text, at);
    if (syntax != Syntax::yaml && rest.starts_with("/*")) return skip_block_comment(text, at, syntax == Syntax::ron);
    return at;
}

std::size_t skip_trivia(Syntax syntax, std::string_view text, std::size_t at) {
    while (at < text.size()) {
        std::size_t next = is_blank(text[at]) ? at + 1 : skip_comment(syntax, text, at);
        if (next == at && syntax == Syntax::ron) next += rare_ron_blank(text.substr(at));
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
    if (const void* found = ::memrchr(text.data() + from, '\n', at - from)) {
        return static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) + 1;
    }
    if (from > 0) return at;
    return text.starts_with(byte_order_mark) ? std::min(at, byte_order_mark.size()) : 0;
}

std::string_view indent_at(std::string_view text, std::size_t at) {
    const std::size_t start = line_start(text, at);
    const std::string_view line = text.substr(start, at - start);
    return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace reflectdiff
