#pragma once

#include "syntax/dialect.hpp"

namespace reflectdiff::ron {

/// What Rust counts as white space, beyond the usual four.
inline constexpr std::array<char32_t, 7> rare_blanks{0x0B, 0x0C, 0x85, 0x200E, 0x200F, 0x2028, 0x2029};

inline constexpr TriviaRules trivia_rules{
    .line_comment = "//", .block_comments = BlockComments::nested, .rare_blanks = rare_blanks, .attribute_sign = "#"};

/// Rusty Object Notation: `Player(hp: 3, state: Idle, target: Some(7))`.
class RonDialect final : public Dialect {
public:
    constexpr RonDialect()
        : Dialect({.id = Syntax::ron,
                   .name = "ron",
                   .title = "RON",
                   .extensions = known_extensions,
                   .trivia = trivia_rules,
                   .has_type_names = true}) {}

    [[nodiscard]] Likelihood likelihood(const TextClues& clues) const override;
    [[nodiscard]] Sign sign_in(const TextClues& clues, const SyntaxFault& fault) const override;

    [[nodiscard]] Node read(std::string_view body, Arena& arena, Folds* folds) const override;
    [[nodiscard]] Node unfold(const Node& folded, Arena& arena) const override;
    [[nodiscard]] std::string_view type_name_in(std::string_view source) const override;
    [[nodiscard]] std::string_view after_type_name(std::string_view source) const override;

    [[nodiscard]] bool same_markup(const Node& a, const Node& b) const override;
    [[nodiscard]] Hash hash_markup(const Node& node) const override;
    [[nodiscard]] std::string_view variant_name(const Node& node) const override;
    [[nodiscard]] bool is_bare_name(const Node& node) const override;
    [[nodiscard]] bool is_ordinary_string(const Node& node) const override;

    void set_default_habits(Style& style) const override;
    [[nodiscard]] std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const override;
    [[nodiscard]] std::string spell_tag(const Node& node) const override;

private:
    static constexpr std::array<std::string_view, 1> known_extensions{"ron"};
};

extern const RonDialect dialect;

}  // namespace reflectdiff::ron
