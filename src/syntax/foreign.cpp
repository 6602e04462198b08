#include "syntax/foreign.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

struct PackedFormat {
    std::string_view magic;
    std::string_view description;
    std::string_view unpacker;
};

constexpr std::array<PackedFormat, 10> packed_formats{{
    {"\x1F\x8B", "a file compressed with gzip", "gunzip"},
    {"\x28\xB5\x2F\xFD", "a file compressed with zstd", "unzstd"},
    {"\xFD\x37\x7A\x58\x5A", "a file compressed with xz", "unxz"},
    {"\x04\x22\x4D\x18", "a file compressed with LZ4", "unlz4"},
    {"\x78\x01", "a file compressed with zlib", "pigz -dz"},
    {"\x78\x9C", "a file compressed with zlib", "pigz -dz"},
    {"\x78\xDA", "a file compressed with zlib", "pigz -dz"},
    {"PK\x03\x04", "a zip archive", "unzip"},
    {"7z\xBC\xAF\x27\x1C", "a 7z archive", "7z x"},
    {"Rar!\x1A\x07", "a RAR archive", "unrar x"},
}};

std::optional<PackedFormat> packed_format_of(std::string_view body) {
    // A digit for the block size stands between the two parts of this magic number.
    if (body.starts_with("BZh") && body.size() > 4 && body.substr(4).starts_with("1AY&SY"))
        return PackedFormat{{}, "a file compressed with bzip2", "bunzip2"};
    // One of zlib's magic numbers is also an x and half of an Arabic letter.
    if (body.starts_with("\x78\xDA") && !find_invalid_utf8(body)) return std::nullopt;
    for (const PackedFormat& format : packed_formats) {
        if (body.starts_with(format.magic)) return format;
    }
    return std::nullopt;
}

/// Its header has a small format version as its third big-endian word. The editor's version follows as text, at an
/// offset that grew when sizes became 64 bits.
bool is_binary_unity_asset(std::string_view body) {
    constexpr std::size_t format_version = 8;
    constexpr char first_with_wide_sizes = 22;
    if (body.size() < 64 || body.substr(format_version, 3) != std::string_view("\0\0\0", 3)) return false;
    const std::string_view editor = body.substr(body[format_version + 3] < first_with_wide_sizes ? 20 : 48, 5);
    return is_digit(editor[0]) && contains(editor, '.');
}

struct TagSigns {
    std::string_view opening;
    std::string_view closing;
};

/// Go's (as in Helm) and Jinja's, and ERB's.
constexpr std::array<TagSigns, 4> template_signs{{{"{{", "}}"}, {"{%", "%}"}, {"{#", "#}"}, {"<%", "%>"}}};

/// The template tag that `text` starts with; empty if there is none. `{{"a": 1}}` is damaged JSON.
std::string_view template_tag_at(std::string_view text) {
    for (const auto& [opening, closing] : template_signs) {
        if (!text.starts_with(opening) || text.substr(opening.size()).starts_with('"')) continue;
        const std::size_t end = text.find(closing, opening.size());
        if (end != std::string_view::npos) return text.substr(0, end + closing.size());
    }
    return {};
}

/// A reader may stumble over a tag only in a later line. This is the start of the second line above that of `at`, not
/// counting blank lines and comments.
std::size_t start_of_lines_before(std::string_view body, std::size_t at) {
    std::size_t start = line_start(body, at);
    for (int lines = 0; lines < 2 && start > 0 && body[start - 1] == '\n';) {
        const std::size_t end = start - 1;
        start = line_start(body, end);
        const std::string_view line = trim(body.substr(start, end - start));
        if (!line.empty() && !line.starts_with('#')) ++lines;
    }
    return start;
}

/// Whether `at` is where a key or value would start, and so not inside a string such as `"{{ name }}"` or `${{ env }}`.
bool is_start_of_value(std::string_view body, std::size_t at) {
    const std::size_t start = line_start(body, at);
    const std::string_view before = trim(body.substr(start, at - start));
    if (before.starts_with('#') || std::ranges::count(before, '"') % 2 != 0) return false;
    return before.empty() || contains(":-,[", before.back());
}

}  // namespace

std::optional<SyntaxFault> foreign_file_fault(std::string_view body) {
    const auto found = [](std::string_view what, std::string hint) {
        return SyntaxFault{nullptr, fmt::format("expected text, found {}", what), std::move(hint)};
    };
    if (const std::optional<PackedFormat> format = packed_format_of(body))
        return found(format->description, fmt::format("unpack it first, for example with '{}'", format->unpacker));
    if (is_binary_unity_asset(body)) {
        return found("a Unity asset in binary form",
                     "set Asset Serialization to Force Text; lighting, terrain and NavMesh data stay binary even then");
    }
    constexpr std::size_t largest_pointer = 1024;
    if (body.starts_with("version https://") && contains(body.substr(0, largest_pointer), "\noid sha256:")) {
        return SyntaxFault{nullptr, "expected the file's content, found a Git LFS pointer",
                           "'git lfs pull' fetches the content; 'rpatch git-setup' leaves such paths to Git LFS"};
    }
    return std::nullopt;
}

std::optional<SyntaxFault> template_fault(std::string_view body, const char* where) {
    const auto stop = static_cast<std::size_t>(where - body.data());
    for (std::size_t at = start_of_lines_before(body, stop); at <= stop && at < body.size(); ++at) {
        const std::string_view tag = template_tag_at(body.substr(at));
        const bool holds_stop = stop < at + tag.size() && !contains(tag, '\n');
        if (tag.empty() || !(holds_stop || is_start_of_value(body, at))) continue;
        return SyntaxFault{tag.data(),
                           fmt::format("expected data, found the template tag '{}'", printable(abbreviate(tag, 40))),
                           "this file is a template: render it first, for example with 'helm template'"};
    }
    return std::nullopt;
}

}  // namespace reflectdiff
