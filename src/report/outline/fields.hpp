#pragma once

#include <functional>
#include <span>

#include "reflect/scene_rules.hpp"
#include "reflect/value.hpp"

/// Reads an object's fields by the paths of its ObjectRules. Unlike `find_at` this gives Values, so that a reference is
/// known as one; and a condition may hold a glob, as in `[path="*/Name"]`.
namespace reflectdiff {

/// Calls `visit` for each value that the path leads to, until that returns true. Returns whether it did.
bool visit_fields(const Value& value, std::span<const Step> path, const std::function<bool(const Value&)>& visit);

[[nodiscard]] std::optional<Value> field_at(const Value& value, const Path& path);
[[nodiscard]] std::optional<Value> first_field(const Value& value, std::span<const Path> paths);

/// The first string or number, other than empty text, that one of the paths leads to. It is a view of the file's node.
[[nodiscard]] const Node* first_text(const Value& value, std::span<const Path> paths);

/// The name of the property that an element of a list of properties sets.
[[nodiscard]] std::string_view property_name(const Value& element, const PropertyRules& rules);

/// `m_LocalPosition.x` as `m_LocalPosition` and `x`, and `Translate/0` likewise. Otherwise the axis is empty.
struct AxisOfProperty {
    std::string_view vector;
    std::string_view axis;
};
[[nodiscard]] AxisOfProperty split_axis(std::string_view property);

[[nodiscard]] bool matches_any(std::span<const std::string> globs, std::string_view text);

}  // namespace reflectdiff
