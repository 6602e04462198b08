#include "report/outline/fields.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

bool meets_conditions(const Node& element, const Step& step) {
    return std::ranges::all_of(step.where, [&](const Condition& condition) {
        const Node* field = element.find(condition.field);
        const std::string_view json = condition.value;
        return field && matches_glob(json.starts_with('"') ? json.substr(1, json.size() - 2) : json, field->text());
    });
}

bool leads_to_entry(const Step& step, const Node& container, std::size_t index) {
    switch (step.kind) {
        case Step::Kind::key: return container.is_map() && container.key(index).text() == step.name;
        case Step::Kind::glob: return container.is_map() && matches_glob(step.name, container.key(index).text());
        case Step::Kind::index: return container.is_list() && index == step.index;
        case Step::Kind::any_index: return container.is_list();
        case Step::Kind::where: return container.is_list() && meets_conditions(container.value(index), step);
        default: return false;
    }
}

}  // namespace

bool visit_fields(const Value& value, std::span<const Step> path, const std::function<bool(const Value&)>& visit) {
    if (path.empty()) return visit(value);
    if (is_wrapper(value.node()) && path[0].kind != Step::Kind::index) return visit_fields(value.child(0), path, visit);
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (leads_to_entry(path[0], value.node(), i) && visit_fields(value.child(i), path.subspan(1), visit))
            return true;
    }
    return false;
}

std::optional<Value> field_at(const Value& value, const Path& path) {
    return first_field(value, {&path, 1});
}

std::optional<Value> first_field(const Value& value, std::span<const Path> paths) {
    std::optional<Value> found;
    const auto take = [&](const Value& field) { return (found = field).has_value(); };
    for (const Path& path : paths) {
        if (visit_fields(value, path, take)) break;
    }
    return found;
}

const Node* first_text(const Value& value, std::span<const Path> paths) {
    const Node* found = nullptr;
    const auto take = [&](const Value& field) {
        const Node& node = unwrapped(field.node());
        if ((node.shape() == Shape::string || node.shape() == Shape::number) && !node.text().empty()) found = &node;
        return found != nullptr;
    };
    for (const Path& path : paths) {
        if (visit_fields(value, path, take)) break;
    }
    return found;
}

std::string_view property_name(const Value& element, const PropertyRules& rules) {
    const Node* name = first_text(element, {&rules.name, 1});
    return name ? name->text() : std::string_view();
}

AxisOfProperty split_axis(std::string_view property) {
    if (property.size() < 3) return {property, {}};
    const std::string_view end = property.substr(property.size() - 2);
    const bool has_axis =
        (end[0] == '.' && contains("xyzwrgba", end[1])) || (end[0] == '/' && contains("0123", end[1]));
    return has_axis ? AxisOfProperty{property.substr(0, property.size() - 2), end.substr(1)}
                    : AxisOfProperty{property, {}};
}

bool matches_any(std::span<const std::string> globs, std::string_view text) {
    return std::ranges::any_of(globs, [&](const std::string& glob) { return matches_glob(glob, text); });
}

}  // namespace reflectdiff
