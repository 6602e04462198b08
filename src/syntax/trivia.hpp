#pragma once

#include <span>
#include <string_view>

/// Trivia is the text between values that carries none: blank space and comments.
namespace reflectdiff {

/// Whether a syntax has `/* ... */`, and whether one such comment can hold another.
enum class BlockComments { none, flat, nested };

/// What counts as trivia in one dialect.
struct TriviaRules {
    std::string_view line_comment{};  ///< What starts a comment that ends with its line; empty if nothing does.
    BlockComments block_comments = BlockComments::none;
    /// Right after a value, the comment's sign may be read as a part of that value.
    bool comment_needs_blank_before = false;
    std::span<const char32_t> rare_blanks{};  ///< Besides the space, the tab and the line ends.
    /// What starts an attribute of the file, which is no comment but stands where comments do and is merged like one.
    std::string_view attribute_sign{};

    /// The character with which every comment starts. Text without it has no comment.
    [[nodiscard]] constexpr char comment_sign() const { return line_comment.empty() ? '\0' : line_comment.front(); }
};

/// The end of the comment that starts at `at`, which is `at` if none does. A line comment ends before its line break.
/// A block comment that is never closed counts as none.
[[nodiscard]] std::size_t skip_comment(const TriviaRules& rules, std::string_view text, std::size_t at);

/// The first offset from `at` on that is neither blank nor in a comment.
[[nodiscard]] std::size_t skip_trivia(const TriviaRules& rules, std::string_view text, std::size_t at);

/// The offset of the line break that ends the line of `at` (of the CR in a CRLF), or the end of the text.
[[nodiscard]] std::size_t line_end(std::string_view text, std::size_t at);

/// The offset at which the line of `at` starts, after any BOM. It looks back 4 KiB at most, since a minified file is
/// one line, and gives `at` if the start is further away.
[[nodiscard]] std::size_t line_start(std::string_view text, std::size_t at);

/// The blank space that the line of `at` starts with, up to `at`.
[[nodiscard]] std::string_view indent_at(std::string_view text, std::size_t at);

}  // namespace reflectdiff
