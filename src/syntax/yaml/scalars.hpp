#pragma once

#include <string>

#include "base/text.hpp"
#include "syntax/node.hpp"

namespace reflectdiff::yaml {

struct Resolved {
    Shape shape;
    std::string_view text;
};

/// What a plain scalar means under YAML 1.2's core schema, except that a number with a redundant leading zero is a
/// string: GUIDs such as `0000e000` look like that. The text points into `plain` or `arena`.
[[nodiscard]] Resolved resolve_plain(std::string_view plain, Arena& arena);

/// Whether a YAML 1.1 reader, which many engines have, would take this plain text for a boolean, a number or a date.
[[nodiscard]] bool misleads_older_readers(std::string_view text);

/// `y` and `n` are among those, but as keys they are everyday names, which people leave plain.
[[nodiscard]] inline bool is_one_letter_name(std::string_view text) {
    return text.size() == 1 && is_letter(text[0]);
}

/// Whether `text` with no quotes is the same string under the rules of `resolve_plain`.
[[nodiscard]] bool can_be_plain(std::string_view text, bool in_flow);

/// `text` as a scalar on one line, in the `preferred` form where that keeps it the same string in YAML 1.1 and 1.2,
/// else in double quotes.
[[nodiscard]] std::string spell_string(std::string_view text, Form preferred, bool in_flow);

/// A resolved tag as it can be written: `!Box`, `!a%20b` or `!<tag:example.com,2000:box>`.
[[nodiscard]] std::string spell_tag(std::string_view tag);

}  // namespace reflectdiff::yaml
