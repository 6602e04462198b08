// The search goes by lines, and takes a later line of a quoted scalar for an entry. That does no harm: a `#` is text
// there whether or not it is found.
#include "syntax/unity/hash_signs.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace reflectdiff::unity {
namespace {

/// A line of a block: `  - key: value`.
struct BlockLine {
    std::size_t indent = 0;
    /// The least indentation of a line that goes on with the value.
    std::size_t value_indent = 0;
    std::string_view text;   ///< After the indentation.
    std::string_view value;  ///< After any dashes and key.
};

BlockLine split_block_line(std::string_view line) {
    const std::string_view text = trim(line);
    const auto column_of = [&](std::string_view part) { return static_cast<std::size_t>(part.data() - line.data()); };
    BlockLine parts{.indent = column_of(text), .text = text, .value = text};
    std::string_view& value = parts.value;
    for (; value == "-" || value.starts_with("- "); value = trim(value.substr(1)))
        parts.value_indent = column_of(value) + 1;
    if (value.starts_with('{') || value.starts_with('[')) return parts;
    const std::size_t colon = std::min(value.find(": "), value.ends_with(':') ? value.size() - 1 : value.size());
    if (colon == value.size()) return parts;
    parts.value_indent = column_of(value) + 1;
    value = trim(value.substr(colon + 1));
    return parts;
}

/// Whether `next` starts a block that is the value of the key in `line`.
bool starts_block_of(const BlockLine& line, const BlockLine& next) {
    const bool is_entry = next.value_indent > 0;
    return is_entry && next.indent + (next.text.starts_with('-') ? 1 : 0) >= line.value_indent;
}

void add_hash_signs(std::string_view text, std::vector<const char*>& signs) {
    for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
        if (at == 0 || is_blank(text[at - 1])) signs.push_back(text.data() + at);
    }
}

}  // namespace

std::vector<const char*> find_hash_signs_in_text(std::string_view body) {
    std::vector<const char*> signs;
    if (!contains(body, '#')) return signs;
    std::vector<BlockLine> lines;
    for (const std::string_view line : split(body, '\n')) {
        if (!trim(line).empty()) lines.push_back(split_block_line(line));
    }
    const BlockLine* open_scalar = nullptr;  // The first line of a plain scalar that may go on.
    for (const BlockLine& line : lines) {
        const bool is_marker = line.indent == 0 && (line.text.starts_with("---") || line.text.starts_with('%'));
        if (open_scalar && line.indent >= open_scalar->value_indent && !is_marker) {
            add_hash_signs(line.text, signs);
            continue;
        }
        open_scalar = nullptr;
        if (is_marker || line.text.starts_with('#')) continue;
        const bool is_comment =
            line.value.starts_with('#') && &line != &lines.back() && starts_block_of(line, *(&line + 1));
        if (!line.value.empty() && !contains("{['\"", line.value[0]) && !is_comment) open_scalar = &line;
        add_hash_signs(open_scalar ? line.text : line.text.substr(0, line.text.size() - line.value.size()), signs);
    }
    return signs;
}

}  // namespace reflectdiff::unity
