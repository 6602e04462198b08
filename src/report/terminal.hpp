#pragma once

#include <string>
#include <string_view>

#include "reflectdiff/error.hpp"

namespace reflectdiff {

enum class Ink { plain, bold, faint, red, green, yellow, cyan, bold_red, bold_yellow, bold_cyan };

/// Colours text for a terminal, or leaves it plain.
struct Palette {
    bool colored = false;

    /// `text` in `ink`, with its control characters escaped: pass users' text through here, and no line ends.
    [[nodiscard]] std::string operator()(Ink ink, std::string_view text) const;
};

/// The compiler-style form, ending in a newline:
///
///     save.json:3:9: error: expected u8, found 300
///         3 |   "hp": 300,
///           |         ^~~
///       at: units[0].hp
///       hint: ...
///
/// `program` stands in for the file when there is none.
[[nodiscard]] std::string render(const Diagnostic& diagnostic, Palette palette, std::string_view program);

}  // namespace reflectdiff
