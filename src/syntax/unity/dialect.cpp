#include "syntax/unity/dialect.hpp"

#include <algorithm>

#include "syntax/edit/style.hpp"

namespace reflectdiff::unity {
namespace {

constexpr std::string_view handle = "!u!";
constexpr std::string_view stripped = " stripped";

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

}  // namespace

constinit const UnityDialect dialect;

bool UnityDialect::claims(std::string_view text) const {
    return starts_with_header(text) || find_handle_after_marker(text, 0) != std::string_view::npos;
}

std::vector<yaml::ObjectHeader> UnityDialect::find_object_headers(std::string_view body) const {
    std::vector<yaml::ObjectHeader> headers;
    for (std::size_t at = 0; (at = find_handle_after_marker(body, at)) != std::string_view::npos; ++at) {
        if (const auto header = read_header(body.substr(at, line_end(body, at) - at))) headers.push_back(*header);
    }
    return headers;
}

void UnityDialect::set_default_habits(Style& style) const {
    style.list_indent = 0;
    style.space_after_empty = true;
}

/// An object's id goes between its class and any `stripped`, both of which its node keeps as the tag.
std::string UnityDialect::spell_tag(const Node& node) const {
    if (node.identity().empty()) return YamlDialect::spell_tag(node);
    std::string tag(node.tag());
    return tag.insert(std::min(tag.find(stripped), tag.size()), " &" + std::string(node.identity()));
}

bool UnityDialect::starts_with_header(std::string_view document) const {
    return document.starts_with(handle);
}

}  // namespace reflectdiff::unity
