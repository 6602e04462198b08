#include "patch/stored_value.hpp"

#include "base/text.hpp"
#include "syntax/edit/fragment.hpp"
#include "syntax/equality.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {

StoredValue StoredValue::source(const SpelledValue& spelled) {
    return {Kind::source, replace_all(spelled.text, "\r\n", "\n"), spelled.node.dialect().id,
            contains(spelled.text, '\n') ? spelled.indent : 0};
}

StoredValue StoredValue::of(const Node& node, DialectId dialect) {
    if (node.shape() == Shape::absent) return {Kind::absent};
    return fits_json(node) ? json(to_json(node)) : StoredValue{Kind::source, print_fragment(node, dialect), dialect};
}

Document StoredValue::parse() const {
    return kind == Kind::source ? parse_fragment(text, dialect, indent)
                                : Document::parse(Source("patch", text), Syntax::json);
}

Node StoredValue::value_in(const Document& parsed) const {
    return kind == Kind::source ? fragment_value(parsed, text) : parsed.root();
}

bool same_value(const StoredValue& a, const StoredValue& b) {
    if (a == b) return true;
    const Document parsed = b.parse();
    return same_value(a, b.value_in(parsed));
}

bool same_value(const StoredValue& stored, const Node& node) {
    if (stored.kind == StoredValue::Kind::json && node.dialect().values_are_json && stored.text == node.source())
        return true;
    const Document parsed = stored.parse();
    return same_value(stored.value_in(parsed), node);
}

}  // namespace reflectdiff
