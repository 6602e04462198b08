#include "reflect/uniqueness.hpp"

#include "base/text.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// Whether the scalar that stands at `source`, somewhere inside `value`, is a reference to no entity.
bool is_reference_to_none(const Value& value, std::string_view source) {
    if (!value.node().is_container()) return value.refers_to_none();
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (holds_text(value.node().value(i), source.data())) return is_reference_to_none(value.child(i), source);
    }
    return false;
}

}  // namespace

std::vector<std::string> unique_values_of(const Value& list, std::size_t index) {
    std::vector<std::string> values;
    const auto& rules = list.get(&Attributes::unique);
    if (!rules || !list.node().is_list()) return values;
    const Node& element = list.node().value(index);
    for (const KeyFields& rule : *rules) {
        if (const Path& path = rule.paths()[0];
            rule.paths().size() == 1 && !path.empty() && path.back().kind == Step::Kind::any_index) {
            const std::optional<Node> members = find_at(element, std::span(path).first(path.size() - 1));
            for (std::size_t k = 0; members && k < members->size(); ++k)
                values.push_back(rule.names()[0] + ' ' + canonical_json(members->value(k)));
            continue;
        }
        std::vector<std::string> fields;
        for (std::size_t k = 0; k < rule.paths().size(); ++k) {
            const std::optional<Node> field = find_at(element, rule.paths()[k]);
            if (!field || field->shape() == Shape::null) continue;
            if (!field->is_container() && is_reference_to_none(list.child(index), field->source())) continue;
            fields.push_back((rule.paths()[k].empty() ? "value" : rule.names()[k]) + ' ' + canonical_json(*field));
        }
        if (!fields.empty()) values.push_back(join(fields, " and "));
    }
    return values;
}

}  // namespace reflectdiff
