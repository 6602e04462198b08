#include "syntax/fields.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace reflectdiff {

std::string describe(const Node& node) {
    switch (node.shape()) {
        case Shape::absent: return "nothing";
        case Shape::string: return "the string " + json_string(abbreviate(node.text(), 40));
        case Shape::list: return "a list of " + std::to_string(node.size());
        case Shape::map: return "a map";
        default: return abbreviate(node.text(), 60);
    }
}

Error Fields::expected(const Node& node, std::string_view what) const {
    return errors_at(node).expected(what, describe(node));
}

void Fields::allow(const Node& map, std::span<const std::string_view> keys) const {
    if (!map.is_map()) throw expected(map, "a map");
    for (std::size_t i = 0; i < map.size(); ++i) {
        const std::string_view key = map.key(i).text();
        if (std::ranges::find(keys, key) == keys.end()) throw errors_at(map.key(i)).unknown_key(key, keys);
    }
}

const Node& Fields::at(const Node& map, std::string_view key) const {
    if (const Node* value = map.find(key)) return *value;
    throw map.is_map() ? errors_at(map).missing_key(key) : expected(map, "a map");
}

std::span<const Node> Fields::list(const Node& node) const {
    if (!node.is_list()) throw expected(node, "a list");
    return node.children();
}

std::span<const Node> Fields::optional_list(const Node& map, std::string_view key) const {
    const Node* value = map.find(key);
    return value ? list(*value) : std::span<const Node>();
}

std::string_view Fields::string(const Node& node) const {
    if (node.shape() != Shape::string) throw expected(node, "a string");
    return node.text();
}

std::uint64_t Fields::number(const Node& node) const {
    const std::optional<std::uint64_t> value = parse_unsigned(node.text());
    if (!value || node.shape() != Shape::number) throw expected(node, "a whole number of 0 or more");
    return *value;
}

Hash Fields::hexadecimal(const Node& node) const {
    const std::string_view digits = string(node);
    Hash value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    if (failure != std::errc() || end != digits.data() + digits.size()) throw expected(node, "a hash in hexadecimal");
    return value;
}

bool Fields::flag(const Node& map, std::string_view key) const {
    const Node* value = map.find(key);
    if (value && value->shape() != Shape::boolean) throw expected(*value, "true or false");
    return value && value->text() == "true";
}

void Fields::check_version(const Node& map, std::string_view key, std::string_view format, std::uint64_t newest) const {
    const Node& version = at(map, key);
    if (number(version) == 0) throw expected(version, "a version of 1 or more");
    if (number(version) > newest) throw errors_at(version).version_too_new(format, number(version), newest);
}

}  // namespace reflectdiff
