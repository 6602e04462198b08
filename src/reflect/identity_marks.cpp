#include "reflect/identity_marks.hpp"

#include <algorithm>
#include <array>

#include "base/number.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// Letter case does not count, nor do the signs in `_id`, `$type` and `__type__`.
std::optional<IdentityMark::Kind> kind_of_field(std::string_view field) {
    static constexpr std::array<std::string_view, 10> names{"id",  "uid",  "uuid",  "guid",  "iid",
                                                            "key", "name", "label", "title", "identifier"};
    static constexpr std::array<std::string_view, 7> sorts{"type",    "kind",  "class",    "tag",
                                                           "variant", "proto", "prototype"};
    std::string word = lower_case(field);
    std::erase_if(word, [](char c) { return contains("_$@", c); });
    if (std::ranges::find(names, word) != names.end()) return IdentityMark::Kind::name;
    if (std::ranges::find(sorts, word) != sorts.end()) return IdentityMark::Kind::sort;
    return std::nullopt;
}

bool can_be_mark(const Node& node) {
    return node.shape() == Shape::string || node.shape() == Shape::number;
}

std::string text_of_mark(const Node& node) {
    std::string scratch;
    return std::string(node.shape() == Shape::number ? canonical_number(node.text(), scratch) : node.text());
}

void add_label(const Value& container, const Node& element, std::vector<IdentityMark>& marks) {
    const auto& paths = container.get(&Attributes::label);
    if (!paths) return;
    for (const Path& path : *paths) {
        const std::optional<Node> found = find_at(element, path);
        if (!found || !can_be_mark(unwrapped(*found)) || unwrapped(*found).text().empty()) continue;
        const bool is_sort = !path.empty() && kind_of_field(path.back().name) == IdentityMark::Kind::sort;
        marks.push_back(
            {is_sort ? IdentityMark::Kind::sort : IdentityMark::Kind::name, path, text_of_mark(unwrapped(*found))});
        return;
    }
}

}  // namespace

std::vector<IdentityMark> identity_marks(const Value& container, std::size_t index, const KeyFields* key) {
    std::vector<IdentityMark> marks;
    const Value outer = container.child(index);
    const ScopedUnfold unfolded(outer.node());
    Value element = outer.with_node(*unfolded);
    const auto add_tag = [&] {
        const Field* variant = element.reading().variant;
        const std::string_view tag = variant ? std::string_view(variant->name) : element.node().tag();
        if (!tag.empty()) marks.push_back({IdentityMark::Kind::tag, {}, std::string(tag)});
    };
    for (add_tag(); is_wrapper(element.node()); add_tag()) element = element.child(0);

    const std::size_t tags = marks.size();
    add_label(container, *unfolded, marks);
    std::optional<IdentityMark> first_string;
    const Node& node = element.node();
    for (std::size_t i = 0; i < node.size(); ++i) {
        const auto kind = node.is_map() ? kind_of_field(node.key(i).text()) : std::nullopt;
        if (!kind && (first_string || node.value(i).shape() != Shape::string)) continue;
        const Node& value = unwrapped(node.value(i));
        if (!can_be_mark(value) || value.text().empty() || element.child(i).refers()) continue;
        IdentityMark mark{
            kind.value_or(IdentityMark::Kind::first), {Steps(node, nullptr, false)(i)}, text_of_mark(value)};
        if (key && std::ranges::find(key->paths(), mark.path) != key->paths().end()) continue;
        if (!kind) {
            first_string = std::move(mark);
        } else if (std::ranges::find(marks, mark) == marks.end()) {
            marks.push_back(std::move(mark));
        }
    }
    if (first_string && marks.size() == tags) marks.push_back(std::move(*first_string));
    return marks;
}

}  // namespace reflectdiff
