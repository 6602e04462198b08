#include "diff/text_diff.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diff/subsequence.hpp"
#include "syntax/dialect.hpp"

namespace reflectdiff {
namespace {

/// Stops at anything whose end it cannot be sure of: a comment, a character or a raw string.
void cut_line(std::string_view text, std::size_t end, std::vector<std::size_t>& starts) {
    for (std::size_t at = starts.back(); at < end && !contains("/'#", text[at]); ++at) {
        if (text[at] == '"') {
            for (++at; at < end && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
        } else if (contains(",[{(", text[at])) {
            starts.push_back(at + 1);
        }
    }
}

TextPieces cut(std::string_view text, std::size_t longest_whole_line) {
    TextPieces pieces;
    std::vector<std::size_t>& starts = pieces.starts;
    while (starts.back() < text.size()) {
        const std::size_t end = std::min(text.find('\n', starts.back()), text.size() - 1) + 1;
        if (end - starts.back() > longest_whole_line) cut_line(text, end, starts);
        if (starts.back() < end) starts.push_back(end);
    }
    for (std::size_t i = 1; i < starts.size(); ++i)
        pieces.hashes.push_back(hash_bytes(text.substr(starts[i - 1], starts[i] - starts[i - 1])));
    return pieces;
}

}  // namespace

TextPieces TextPieces::lines_of(std::string_view text) {
    return cut(text, text.size());
}

TextPieces TextPieces::of(std::string_view text, Syntax syntax) {
    return dialect_of(syntax).indentation_matters ? lines_of(text) : cut(text, long_line);
}

std::vector<TextHunk> diff_texts(std::string_view before, std::string_view after, Syntax syntax) {
    return diff_pieces(TextPieces::of(before, syntax), TextPieces::of(after, syntax));
}

std::vector<TextHunk> diff_pieces(const TextPieces& old_pieces, const TextPieces& new_pieces) {
    // Text has many unique lines, which serve nearly as well as a long search.
    constexpr std::size_t patience = 100'000;
    const std::vector<Index> partners = common_subsequence(old_pieces.hashes, new_pieces.hashes, {}, patience).partners;
    std::vector<TextHunk> hunks;
    std::size_t old_next = 0;
    std::size_t new_next = 0;
    for (std::size_t j = 0; j <= partners.size(); ++j) {
        if (j < partners.size() && partners[j] == no_index) continue;
        const std::size_t i = j < partners.size() ? partners[j] : old_pieces.hashes.size();
        if (i > old_next || j > new_next)
            hunks.push_back({{old_pieces.starts[old_next], old_pieces.starts[i]},
                             {new_pieces.starts[new_next], new_pieces.starts[j]}});
        old_next = i + 1;
        new_next = j + 1;
    }
    return hunks;
}

}  // namespace reflectdiff
