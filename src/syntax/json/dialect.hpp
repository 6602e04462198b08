#pragma once

#include "syntax/dialect.hpp"

namespace reflectdiff::json {

inline constexpr TriviaRules trivia_rules{.line_comment = "//", .block_comments = BlockComments::flat};

/// JSON as game tools write it: also with comments, trailing commas, NaN and Infinity, or one value to a line.
class JsonDialect final : public Dialect {
public:
    constexpr JsonDialect()
        : Dialect({.id = Syntax::json,
                   .name = "json",
                   .title = "JSON",
                   .extensions = known_extensions,
                   .trivia = trivia_rules,
                   .values_are_json = true}) {}

    [[nodiscard]] Likelihood likelihood(const TextClues& clues) const override;
    [[nodiscard]] Node read(std::string_view body, Arena& arena, Folds* folds) const override;
    [[nodiscard]] Node unfold(const Node& folded, Arena& arena) const override;
    [[nodiscard]] std::optional<Node> find_without_unfolding(const Node& folded, std::string_view key) const override;
    [[nodiscard]] std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const override;

private:
    static constexpr std::array<std::string_view, 5> known_extensions{"json", "json5", "jsonc", "jsonl", "ndjson"};
};

extern const JsonDialect dialect;

}  // namespace reflectdiff::json
