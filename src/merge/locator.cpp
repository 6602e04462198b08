#include "merge/locator.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

const char* start_of(const Node& node) {
    return node.source().data();
}

bool holds(const Node& node, std::string_view part) {
    return start_of(node) <= part.data() && part.data() + part.size() <= start_of(node) + node.source().size();
}

/// The text in `original` that stands where `part` does in `copy`.
std::optional<std::string_view> counterpart(const Node& copy, const Node& original, std::string_view part) {
    if (!copy.is_container() && copy.source() == original.source())
        return original.source().substr(static_cast<std::size_t>(part.data() - start_of(copy)), part.size());
    if (!copy.is_container() || !original.is_container() || copy.source().size() == part.size())
        return original.source();
    const std::span<const Node> children = copy.children();
    const auto has_merge_key = [](const Node& node) {
        return node.decoration() && !node.decoration()->written.empty();
    };
    if (children.size() != original.children().size() || has_merge_key(copy) || has_merge_key(original))
        return std::nullopt;
    const auto next = std::ranges::upper_bound(children, part.data(), {}, start_of);
    if (next == children.begin() || !holds(next[-1], part)) return std::nullopt;
    return counterpart(next[-1], original.children()[static_cast<std::size_t>(next - children.begin()) - 1], part);
}

}  // namespace

Place Locator::place_of(std::string_view part) const {
    const bool is_another_text = copy_.source().text().data() != original_.source().text().data();
    const std::optional<std::string_view> found =
        is_another_text && holds(copy_.root(), part) ? counterpart(copy_.root(), original_.root(), part) : std::nullopt;
    const Source& source = (found ? original_ : copy_).source();
    std::optional<LineIndex>& lines = found ? lines_of_original_ : lines_of_copy_;
    if (!lines) lines.emplace(source);
    return lines->place(source.span_of(found.value_or(part)));
}

}  // namespace reflectdiff
