#include "syntax/unity/dialect.hpp"

#include <algorithm>

#include "syntax/edit/style.hpp"
#include "syntax/unity/hash_signs.hpp"
#include "syntax/unity/printer.hpp"
#include "syntax/unity/scalars.hpp"

namespace reflectdiff::unity {
namespace {

/// The offset of the next handle, from `from` on, that follows a `--- ` at the start of a line.
std::size_t find_handle_after_marker(std::string_view text, std::size_t from) {
    constexpr std::string_view marker = "--- ";
    // The search is for the handle and not the marker, since `!` is rare in YAML and `-` is everywhere.
    for (std::size_t at = text.find(handle, from); at != std::string_view::npos; at = text.find(handle, at + 1)) {
        std::string_view before = text.substr(0, at);
        if (!before.ends_with(marker)) continue;
        before.remove_suffix(marker.size());
        if (before.empty() || before.ends_with('\n')) return at;
    }
    return std::string_view::npos;
}

/// The header in `line`, which starts at the handle. Nothing unless a class and an anchor follow.
std::optional<yaml::ObjectHeader> read_header(std::string_view line) {
    const auto word_end = [&](std::size_t from) { return std::min(line.find_first_of(" \t", from), line.size()); };
    const std::size_t tag_end = word_end(handle.size());
    const std::size_t anchor = line.find_first_not_of(" \t", tag_end);
    if (tag_end == handle.size() || anchor == std::string_view::npos || line[anchor] != '&') return std::nullopt;
    const std::size_t anchor_end = word_end(anchor);
    const std::string_view next_word = line.substr(anchor_end, word_end(anchor_end + 1) - anchor_end);
    return yaml::ObjectHeader{line.substr(0, handle.size()), next_word == stripped ? next_word : std::string_view()};
}

/// Whether the file wraps its long references, as the first of them shows. A project setting turns that off.
bool wraps_references(std::string_view text) {
    constexpr std::string_view key = ", guid: ";
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::size_t comma = text.find_first_of(",\n", at + 1);
        if (comma == std::string_view::npos || text[comma] != ',') continue;
        if (comma + 1 - line_start(text, at) > line_width) return line_end(text, comma) == comma + 1;
    }
    return true;
}

}  // namespace

constinit const HeadersDialect headers_dialect(2);
constinit const UnityDialect dialect;

yaml::Masks HeadersDialect::find_masks(std::string_view body) const {
    yaml::Masks masks;
    for (std::size_t at = 0; (at = find_handle_after_marker(body, at)) != std::string_view::npos; ++at) {
        if (const auto header = read_header(body.substr(at, line_end(body, at) - at)))
            masks.object_headers.push_back(*header);
    }
    return masks;
}

void HeadersDialect::set_default_habits(Style& style) const {
    style.list_indent = 0;
    style.space_after_empty = true;
}

/// An object's id goes between its class and any `stripped`, both of which its node keeps as the tag.
std::string HeadersDialect::spell_tag(const Node& node) const {
    if (node.identity().empty()) return YamlDialect::spell_tag(node);
    std::string tag(node.tag());
    return tag.insert(std::min(tag.find(stripped), tag.size()), " &" + std::string(node.identity()));
}

bool HeadersDialect::starts_with_header(std::string_view document) const {
    return document.starts_with(handle);
}

bool UnityDialect::claims(std::string_view text) const {
    // A `.meta` file and ProjectVersion.txt have no headers.
    std::string_view start = text.substr(skip_trivia(trivia, text, 0));
    if (start.starts_with(document_marker)) start.remove_prefix(skip_trivia(trivia, start, document_marker.size()));
    return start.starts_with("fileFormatVersion:") || start.starts_with("m_EditorVersion:") ||
           starts_with_header(text) || find_handle_after_marker(text, 0) != std::string_view::npos;
}

yaml::Masks UnityDialect::find_masks(std::string_view body) const {
    yaml::Masks masks = HeadersDialect::find_masks(body);
    masks.hash_signs = find_hash_signs_in_text(body);
    return masks;
}

yaml::Resolved UnityDialect::resolve_plain(std::string_view plain, bool is_key, Arena& /*arena*/) const {
    return is_key && plain.empty() ? yaml::Resolved{Shape::string, plain} : unity::resolve_plain(plain);
}

/// Quotes never change what Unity reads.
bool UnityDialect::must_stay_plain(const Node& /*node*/) const {
    return false;
}

void UnityDialect::find_own_habits(std::string_view text, Style& style) const {
    style.wraps_braces = wraps_references(text.substr(0, std::size_t{1} << 20));
}

std::unique_ptr<Printer> UnityDialect::make_printer(const Style& style, bool cautious) const {
    return std::make_unique<UnityPrinter>(style, cautious);
}

}  // namespace reflectdiff::unity
