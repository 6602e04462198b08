#pragma once

#include <optional>
#include <string>

#include "syntax/node.hpp"

namespace reflectdiff::ron {

/// The identifier that `text` starts with, `r#` included; empty if there is none.
[[nodiscard]] std::string_view identifier_at(std::string_view text);
[[nodiscard]] std::string_view without_raw_mark(std::string_view identifier);

/// Reads the string, character, number, range or bare name that `text` starts with. Throws a SyntaxFault.
/// A byte string's text has one character, U+0000 to U+00FF, for each byte.
[[nodiscard]] Node read_scalar(std::string_view text, Arena& arena);

/// The numbers of `1..5` or `1..=5`. serde knows both as a struct with the fields `start` and `end`.
struct RangeBounds {
    std::string_view start;  ///< Empty if it is left out, as is `end`.
    std::string_view end;
    bool is_inclusive = false;
};

[[nodiscard]] RangeBounds bounds_of(const Node& range);

[[nodiscard]] std::string quote(std::string_view text, char mark = '"');
[[nodiscard]] std::string quote_bytes(std::string_view text);

/// `name` as an identifier, raw if need be; nothing if it cannot be one.
[[nodiscard]] std::optional<std::string> spell_identifier(std::string_view name);

}  // namespace reflectdiff::ron
