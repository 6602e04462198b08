#include "syntax/ron/printer.hpp"

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/ron/scalars.hpp"

namespace reflectdiff::ron {

std::optional<std::string> RonPrinter::verbatim(const SpelledValue& spelled, const PrintContext& context) const {
    // The line ends and indentation inside a string are part of its value.
    const bool lines_would_change =
        spelled.indent != context.indent.size() || style().newline != "\n" || contains(spelled.text, '\r');
    if (lines_would_change && contains(spelled.text, '\n') && has_multiline_scalar(spelled.node)) return std::nullopt;
    return Printer::verbatim(spelled, context);
}

std::string RonPrinter::scalar(const Node& node, const PrintContext& /*context*/) const {
    if (is_native_on_one_line(node)) return std::string(node.source());
    const std::string_view text = node.text();
    if (node.shape() == Shape::null) return "None";
    if (node.shape() == Shape::number && !is_finite_number(text))
        return text == "NaN" ? "NaN" : text == "Infinity" ? "inf" : "-inf";
    if (node.shape() != Shape::string) return std::string(text);
    if (is_native(node) && node.form() == Form::bytes) return quote_bytes(text);
    return quote(text, is_native(node) && node.form() == Form::single_quoted ? '\'' : '"');
}

/// A quoted key from another syntax becomes a field's name in a struct, and a variant among variants.
std::string RonPrinter::new_key(const Node& parent, const Node& key, const Node* neighbour,
                                const PrintContext& context) const {
    const bool among_names = neighbour && neighbour->shape() == Shape::string && neighbour->form() == Form::plain;
    if (!is_native(key) && key.shape() == Shape::string && (parent.form() == Form::parenthesized || among_names)) {
        if (auto identifier = spell_identifier(key.text())) return std::move(*identifier);
    }
    return Printer::new_key(parent, key, neighbour, context);
}

}  // namespace reflectdiff::ron
