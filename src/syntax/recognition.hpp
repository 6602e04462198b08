#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reflectdiff/syntax.hpp"

/// The terms in which a dialect says whether a text is its own.
namespace reflectdiff {

/// What a reader throws. The Document, which knows the file, turns it into an Error.
struct SyntaxFault {
    const char* where = nullptr;  ///< Null for a fault of the file as a whole.
    std::string message;
    std::string hint{};
};

/// What is known of a file before any reader has tried it.
struct TextClues {
    std::string_view body;
    std::string_view start;           ///< The body from its first value on, after any blanks and `//` or `/*` comments.
    std::optional<Syntax> extension;  ///< The syntax that the file's name suggests.

    [[nodiscard]] bool is_bracketed() const { return start.starts_with('{') || start.starts_with('['); }
};

/// How likely a text is to be of one syntax. Readers are tried from the likeliest down.
enum class Likelihood {
    none,         ///< This reader is not tried.
    last_resort,  ///< The syntax takes almost any text, so its result must also be plausible.
    possible,
    likely,
    probable,     ///< From here up, it is this reader's error that is shown if all readers fail.
    distinctive,  ///< The text starts as only this syntax does.
    certain,      ///< No other reader is tried.
};

/// How clearly a text that one reader has refused belongs to another.
enum class Sign {
    none,
    weak,  ///< It counts only if the text shows no clear sign of a further syntax.
    clear,
};

}  // namespace reflectdiff
