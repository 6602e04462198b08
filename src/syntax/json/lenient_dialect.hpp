#pragma once

#include "syntax/dialect.hpp"

namespace reflectdiff::json {

/// What JSON5 counts as white space, beyond the usual four.
inline constexpr std::array<char32_t, 21> lenient_blanks{0x0B,   0x0C,   0xA0,   0x1680, 0x2000, 0x2001, 0x2002,
                                                         0x2003, 0x2004, 0x2005, 0x2006, 0x2007, 0x2008, 0x2009,
                                                         0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF};

inline constexpr TriviaRules lenient_trivia_rules{
    .line_comment = "//", .block_comments = BlockComments::flat, .rare_blanks = lenient_blanks};

/// JSON5, and the JSON that forgiving libraries accept; see lenient_reader.hpp. It reads the files that the standard
/// dialect refuses. Those write the same values, but their text cannot be copied into strict JSON.
class LenientDialect final : public Dialect {
public:
    constexpr LenientDialect()
        : Dialect({.id = {Syntax::json, 1},
                   .name = "json",
                   .variety_name = "json5",
                   .title = "JSON",
                   .trivia = lenient_trivia_rules,
                   .is_lenient = true}) {}

    [[nodiscard]] Likelihood likelihood(const TextClues& clues) const override;
    [[nodiscard]] Node read(std::string_view body, Arena& arena, Folds* folds) const override;
    [[nodiscard]] Node unfold(const Node& folded, Arena& arena) const override;
    void set_default_habits(Style& style) const override;
    [[nodiscard]] std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const override;
};

extern const LenientDialect lenient_dialect;

}  // namespace reflectdiff::json
