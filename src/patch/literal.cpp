#include "patch/literal.hpp"

#include "base/text.hpp"
#include "syntax/edit/fragment.hpp"
#include "syntax/equality.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {

Literal Literal::source(const Piece& piece) {
    return {Kind::source, replace_all(piece.text, "\r\n", "\n"), piece.node.syntax(),
            contains(piece.text, '\n') ? piece.indent : 0};
}

Literal Literal::of(const Node& node, Syntax syntax) {
    if (node.shape() == Shape::absent) return {Kind::absent};
    return fits_json(node) ? json(to_json(node)) : Literal{Kind::source, print_fragment(node, syntax), syntax};
}

Document Literal::parse() const {
    return kind == Kind::source ? parse_fragment(text, syntax, indent)
                                : Document::parse(Source("patch", text), Syntax::json);
}

Node Literal::value_in(const Document& parsed) const {
    return kind == Kind::source ? fragment_value(parsed, text) : parsed.root();
}

bool same_value(const Literal& a, const Literal& b) {
    if (a == b) return true;
    const Document parsed = b.parse();
    return same_value(a, b.value_in(parsed));
}

bool same_value(const Literal& literal, const Node& node) {
    if (literal.kind == Literal::Kind::json && node.dialect().values_are_json && literal.text == node.source())
        return true;
    const Document parsed = literal.parse();
    return same_value(literal.value_in(parsed), node);
}

}  // namespace reflectdiff
