#include "reflectdiff/format.hpp"

#include <algorithm>
#include <array>

namespace reflectdiff {
namespace {

struct FormatFacts {
    Format format;
    std::string_view name;
    bool is_patch = false;
};

/// In the order of Format.
constexpr auto all_formats = std::to_array<FormatFacts>({
    {Format::text, "text"},
    {Format::stat, "stat"},
    {Format::tree, "tree"},
    {Format::json, "json"},
    {Format::html, "html"},
    {Format::patch, "patch", true},
    {Format::binary, "binary", true},
    {Format::json_patch, "json-patch", true},
    {Format::merge_patch, "merge-patch", true},
    {Format::markdown, "markdown"},
});

}  // namespace

std::string_view name_of(Format format) {
    return all_formats.at(static_cast<std::size_t>(format)).name;
}

std::optional<Format> format_named(std::string_view name) {
    const auto found = std::ranges::find(all_formats, name, &FormatFacts::name);
    return found == all_formats.end() ? std::nullopt : std::optional(found->format);
}

std::vector<std::string> format_names() {
    std::vector<std::string> names;
    for (const FormatFacts& facts : all_formats) names.emplace_back(facts.name);
    return names;
}

bool is_patch_format(Format format) {
    return all_formats.at(static_cast<std::size_t>(format)).is_patch;
}

}  // namespace reflectdiff
