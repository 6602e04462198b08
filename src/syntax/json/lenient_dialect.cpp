#include "syntax/json/lenient_dialect.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/edit/printer.hpp"
#include "syntax/json/lenient_reader.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff::json {
namespace {

bool can_be_bare_key(std::string_view name) {
    return !name.empty() && !is_digit(name[0]) &&
           std::ranges::all_of(name, [](char c) { return is_word_character(c) || c == '$'; });
}

std::string quoted_as(Form form, std::string_view text) {
    std::string in_double_quotes = json_string(text);
    if (form != Form::single_quoted) return in_double_quotes;
    // Each double quote inside has a backslash of its own right before it.
    const std::string inner = replace_all(in_double_quotes.substr(1, in_double_quotes.size() - 2), "\\\"", "\"");
    return '\'' + replace_all(inner, "'", "\\'") + '\'';
}

/// Quotes new strings and keys as their neighbours are.
class LenientPrinter final : public Printer {
public:
    using Printer::Printer;

    [[nodiscard]] std::string key(const Node& /*parent*/, const SpelledValue& key,
                                  const Node* neighbour) const override {
        if (key.node.dialect().is_lenient && key.node.shape() == Shape::string && !key.text.empty())
            return replace_all(key.text, "\r\n", "\n");
        const std::string name = key_name(key.node);
        // The quotes of a key that needs them say nothing about the file's habit.
        const Form form = neighbour && can_be_bare_key(neighbour->text()) ? neighbour->form() : style().key_form;
        if (form != Form::plain) return quoted_as(form, name);
        return can_be_bare_key(name) ? name : quoted_as(style().string_form, name);
    }

private:
    [[nodiscard]] std::optional<std::string> verbatim(const SpelledValue& spelled,
                                                      const PrintContext& context) const override {
        if (spelled.indent != context.indent.size() && has_multiline_scalar(spelled.node)) return std::nullopt;
        return Printer::verbatim(spelled, context);
    }

    [[nodiscard]] std::string scalar(const Node& node, const PrintContext& context) const override {
        if (node.shape() != Shape::string) return std::string(is_native(node) ? node.source() : node.text());
        const Form form = context.string_form.value_or(style().string_form);
        const bool keeps_escapes = is_native(node) && node.form() == form && !node.source().empty();
        return keeps_escapes ? replace_all(node.source(), "\r\n", "\n") : quoted_as(form, node.text());
    }
};

}  // namespace

constinit const LenientDialect lenient_dialect;

/// A lone word or number that is not strict JSON is more likely something else.
Likelihood LenientDialect::likelihood(const TextClues& clues) const {
    return clues.is_bracketed() || clues.start.starts_with('"') ? Likelihood::possible : Likelihood::none;
}

Node LenientDialect::read(std::string_view body, Arena& arena, Folds* folds) const {
    return read_leniently(body, arena, folds != nullptr);
}

Node LenientDialect::unfold(const Node& folded, Arena& arena) const {
    return read_leniently(folded.source(), arena, false);
}

void LenientDialect::set_default_habits(Style& style) const {
    style.string_form = Form::double_quoted;
    style.key_form = Form::double_quoted;
}

std::unique_ptr<Printer> LenientDialect::make_printer(const Style& style, bool cautious) const {
    return std::make_unique<LenientPrinter>(style, cautious);
}

}  // namespace reflectdiff::json
