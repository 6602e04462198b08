#pragma once

#include <string>

#include "syntax/node.hpp"

namespace reflectdiff::yaml {

struct Resolved {
    Shape shape;
    std::string_view text;
};

/// What a plain scalar means under YAML 1.2's core schema, except that a number with a redundant leading zero is a
/// string: GUIDs such as `0000e000` look like that. The text points into `plain` or `arena`.
[[nodiscard]] Resolved resolve_plain(std::string_view plain, Arena& arena);

/// `text` as a scalar on one line, in the `preferred` form where that keeps it the same string, else in double quotes.
[[nodiscard]] std::string spell_string(std::string_view text, Form preferred, bool in_flow);

/// A resolved tag as it can be written: `!Box`, `!a%20b` or `!<tag:example.com,2000:box>`.
[[nodiscard]] std::string spell_tag(std::string_view tag);

}  // namespace reflectdiff::yaml
