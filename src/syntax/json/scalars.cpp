#include "syntax/json/scalars.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "syntax/builder.hpp"
#include "syntax/escapes.hpp"

namespace reflectdiff::json {
namespace {

std::string_view unescaped(std::string_view inner, Arena& arena) {
    std::string text;
    for (std::size_t at = inner.find('\\'); at != std::string_view::npos; at = inner.find('\\')) {
        text += inner.substr(0, at);
        const char* const end = read_escape(inner.data() + at, &text);
        if (!end) throw half_a_pair(inner.data() + at);
        inner.remove_prefix(static_cast<std::size_t>(end - inner.data()));
    }
    return arena.copy(text.append(inner));
}

}  // namespace

const char* read_escape(const char* at, std::string* out) {
    constexpr std::string_view letters = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    if (const std::size_t index = letters.find(at[1]); index != std::string_view::npos) {
        if (out) *out += meanings[index];
        return at + 2;
    }
    std::string character;
    const char* const end = decode_unicode_escape(at, character);
    if (!end || starts_with_surrogate(character)) return nullptr;
    if (out) *out += character;
    return end;
}

SyntaxFault half_a_pair(const char* escape) {
    return {escape, "expected a whole character, found half of a surrogate pair"};
}

Node scalar_node(std::string_view token, Arena& arena) {
    const auto plain = [&](Shape shape, std::string_view text) {
        return Node::scalar(Syntax::json, shape, Form::plain, token, text);
    };
    switch (token[0]) {
        case '"': {
            const std::string_view inner = token.substr(1, token.size() - 2);
            return Node::scalar(Syntax::json, Shape::string, Form::double_quoted, token,
                                contains(inner, '\\') ? unescaped(inner, arena) : inner);
        }
        case 't':
        case 'f': return plain(Shape::boolean, token);
        case 'n': return plain(Shape::null, token);
        default: break;
    }
    if (token.back() == 'f') return plain(Shape::number, token[0] == '-' ? "-Infinity" : "Infinity");
    return plain(Shape::number, token.back() == 'N' ? "NaN" : token);
}

}  // namespace reflectdiff::json
