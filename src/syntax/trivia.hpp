#pragma once

#include <string_view>

#include "reflectdiff/syntax.hpp"

/// Trivia is the text between values that carries none: blank space and comments.
namespace reflectdiff {

/// The end of the comment that starts at `at`, which is `at` if none does. A line comment ends before its line break.
/// A block comment that is never closed counts as none.
[[nodiscard]] std::size_t skip_comment(Syntax syntax, std::string_view text, std::size_t at);

/// The first offset from `at` on that is neither blank nor in a comment.
[[nodiscard]] std::size_t skip_trivia(Syntax syntax, std::string_view text, std::size_t at);

/// The offset of the line break that ends the line of `at` (of the CR in a CRLF), or the end of the text.
[[nodiscard]] std::size_t line_end(std::string_view text, std::size_t at);

/// The offset at which the line of `at` starts, after any BOM. It looks back 4 KiB at most, since a minified file is
/// one line, and gives `at` if the start is further away.
[[nodiscard]] std::size_t line_start(std::string_view text, std::size_t at);

/// The blank space that the line of `at` starts with, up to `at`.
[[nodiscard]] std::string_view indent_at(std::string_view text, std::size_t at);

}  // namespace reflectdiff
