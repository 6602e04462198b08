#include "syntax/json/dialect.hpp"

#include "base/text.hpp"
#include "syntax/edit/printer.hpp"
#include "syntax/json/reader.hpp"
#include "syntax/json/skim.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff::json {
namespace {

class JsonPrinter final : public Printer {
public:
    using Printer::Printer;

    [[nodiscard]] std::string key(const Node& /*parent*/, const SpelledValue& key,
                                  const Node* /*neighbour*/) const override {
        const Node& node = key.node;
        return node.dialect().values_are_json && node.source().starts_with('"') ? std::string(node.source())
                                                                                : json_string(key_name(node));
    }

private:
    /// The text of a lenient file would make this one invalid.
    [[nodiscard]] std::optional<std::string> verbatim(const SpelledValue& spelled,
                                                      const PrintContext& context) const override {
        return spelled.node.dialect().values_are_json ? Printer::verbatim(spelled, context) : std::nullopt;
    }

    [[nodiscard]] std::string scalar(const Node& node, const PrintContext& /*context*/) const override {
        if (node.dialect().values_are_json && is_native_on_one_line(node)) return std::string(node.source());
        return node.shape() == Shape::string ? json_string(node.text()) : std::string(node.text());
    }
};

}  // namespace

constinit const JsonDialect dialect;

Likelihood JsonDialect::likelihood(const TextClues& clues) const {
    if (!clues.extension) return Likelihood::likely;
    if (clues.extension != Syntax::json) return clues.is_bracketed() ? Likelihood::possible : Likelihood::none;
    return clues.is_bracketed() || clues.start.starts_with('"') ? Likelihood::certain : Likelihood::likely;
}

Node JsonDialect::read(std::string_view body, Arena& arena, Folds* folds) const {
    return json::read(body, arena, folds);
}

Node JsonDialect::unfold(const Node& folded, Arena& arena) const {
    return json::unfold(folded.source(), arena);
}

std::optional<Node> JsonDialect::find_without_unfolding(const Node& folded, std::string_view key) const {
    return peek(folded, key);
}

std::unique_ptr<Printer> JsonDialect::make_printer(const Style& style, bool cautious) const {
    return std::make_unique<JsonPrinter>(style, cautious);
}

}  // namespace reflectdiff::json
