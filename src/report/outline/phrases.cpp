#include "report/outline/phrases.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// The names in the order of their first occurrence, each with its count if it repeats.
std::vector<std::string> with_repeats_counted(std::span<const std::string> names) {
    std::map<std::string_view, std::size_t> counts;
    for (const std::string& name : names) ++counts[name];
    std::vector<std::string> once;
    for (const std::string& name : names) {
        const std::size_t count = std::exchange(counts[name], 0);
        if (count > 0) once.push_back(count == 1 ? name : fmt::format("{} x{}", name, with_commas(count)));
    }
    return once;
}

}  // namespace

std::vector<Phrase> contrast_values(const Node& before, const Node& after, bool whole, const ReferenceNamer& old_namer,
                                    const ReferenceNamer& new_namer) {
    const Phrase arrow{Ink::faint, " -> "};
    const bool are_strings =
        before.shape() == Shape::string && after.shape() == Shape::string && before.tag() == after.tag();
    if (!whole && are_strings && std::max(before.text().size(), after.text().size()) > side_width) {
        const StringContrast parts = contrast(before.text(), after.text(), side_width);
        return {{Ink::plain, parts.head}, {Ink::red, parts.before},  {Ink::plain, parts.tail}, arrow,
                {Ink::plain, parts.head}, {Ink::green, parts.after}, {Ink::plain, parts.tail}};
    }
    const std::size_t width = whole || (!before.is_container() && !after.is_container()) ? whole_value : side_width;
    return {{Ink::red, preview(before, before.shape() == Shape::string && !whole ? side_width : width, old_namer)},
            arrow,
            {Ink::green, preview(after, after.shape() == Shape::string && !whole ? side_width : width, new_namer)}};
}

Phrase lone_value(const Node& value, Ink ink, bool whole, const ReferenceNamer& namer) {
    return {ink, preview(value, whole ? whole_value : lone_width, namer)};
}

std::string list_names(std::span<const std::string> names) {
    constexpr std::size_t room = 600;
    const std::vector<std::string> once = with_repeats_counted(names);
    std::string out;
    for (std::size_t i = 0; i < once.size(); ++i) {
        if (out.size() > room)
            return fmt::format("{} and {} more (--all lists them)", out, with_commas(once.size() - i));
        out.append(i > 0 ? ", " : "").append(once[i]);
    }
    return out;
}

std::string list_titles(std::span<const std::string> titles) {
    std::map<std::string, std::vector<std::string>> by_parent;
    for (const std::string& title : titles) {
        const std::size_t name = title.rfind('/') + 1;
        by_parent[title.substr(0, name)].push_back(title.substr(name));
    }
    std::vector<std::string> families;
    for (const auto& [parent, names] : by_parent) {
        const bool needs_braces = !parent.empty() && std::ranges::count(names, names[0]) < std::ssize(names);
        families.push_back(needs_braces ? fmt::format("{}{{{}}}", parent, list_names(names))
                                        : parent + list_names(names));
    }
    return list_names(families);
}

bool comes_before(std::string_view a, std::string_view b) {
    const auto number_at_end = [](std::string_view name) {
        const std::size_t end = name.find_last_of("0123456789") + 1;
        std::size_t begin = end;
        while (begin > 0 && is_digit(name[begin - 1])) --begin;
        return std::tuple(end == 0 ? name : name.substr(0, begin), end - begin, name.substr(begin));
    };
    return number_at_end(a) < number_at_end(b);
}

}  // namespace reflectdiff
