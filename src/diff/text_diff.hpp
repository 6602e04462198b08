#pragma once

#include <vector>

#include "base/hash.hpp"
#include "base/source.hpp"
#include "reflectdiff/syntax.hpp"

namespace reflectdiff {

/// A part of one text, and the part of another that takes its place.
struct TextHunk {
    Span before;
    Span after;
};

/// A text cut into the pieces that are compared.
struct TextPieces {
    static constexpr std::size_t long_line = 160;  ///< In bytes; see `of`.

    std::vector<std::size_t> starts{0};  ///< And the end of the last.
    std::vector<Hash> hashes{};

    [[nodiscard]] static TextPieces lines_of(std::string_view text);
    /// Where line breaks carry no meaning, a long line is also cut after each comma and opening bracket.
    [[nodiscard]] static TextPieces of(std::string_view text, Syntax syntax);
};

/// Where two texts differ.
[[nodiscard]] std::vector<TextHunk> diff_pieces(const TextPieces& old_pieces, const TextPieces& new_pieces);
[[nodiscard]] std::vector<TextHunk> diff_texts(std::string_view before, std::string_view after, Syntax syntax);

}  // namespace reflectdiff
