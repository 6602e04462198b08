#pragma once

#include <string>
#include <string_view>

#include "syntax/yaml/scalars.hpp"

namespace reflectdiff::unity {

/// What a plain scalar means. The file does not say whether `1.10` is a float or a version, or whether `1e000000` is a
/// float or an array of one int in hexadecimal. So a scalar is a number only if it is spelled as Unity spells that
/// number; any other spelling is a string, and differs from it. Likewise only an empty scalar is null.
[[nodiscard]] yaml::Resolved resolve_plain(std::string_view plain);

/// Unity breaks a line at the first space or comma past this column.
inline constexpr std::size_t line_width = 80;

/// Where a scalar is written.
struct ScalarPlace {
    bool in_brackets = false;
    bool may_wrap = false;
    std::size_t column = 0;  ///< Of its first character.
    std::size_t indent = 0;  ///< Of its later lines.
};

/// `text` as Unity writes it: plain if YAML's punctuation allows, else in single quotes, or in double quotes if it
/// needs escapes, as all but printable ASCII does.
[[nodiscard]] std::string spell_string(std::string_view text, const ScalarPlace& place);

}  // namespace reflectdiff::unity
