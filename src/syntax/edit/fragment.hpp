#pragma once

#include "syntax/document.hpp"

/// A fragment is the text of one value, cut out of its file: the `text` of a SpelledValue.
namespace reflectdiff {

/// Throws an Error if it is not valid. `indent` is the SpelledValue's.
[[nodiscard]] Document parse_fragment(std::string_view text, DialectId dialect, std::size_t indent);
[[nodiscard]] Node fragment_value(const Document& parsed, std::string_view text);

/// A fragment for any value, on one line if the dialect can. Aliases are written out.
[[nodiscard]] std::string print_fragment(const Node& node, DialectId dialect);

}  // namespace reflectdiff
