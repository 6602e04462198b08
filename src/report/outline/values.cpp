#include "report/outline/values.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/outline/fields.hpp"

namespace reflectdiff {
namespace {

/// A position or a colour, which is shown whole or not at all.
bool is_short_vector(const Node& node) {
    constexpr std::size_t most_parts = 4;
    if (node.size() == 0 || node.size() > most_parts) return false;
    for (std::size_t i = 0; i < node.size(); ++i) {
        if (node.value(i).shape() != Shape::number || (node.is_map() && node.key(i).text().size() > 1)) return false;
    }
    return true;
}

std::string name_of_entry(const Node& container, std::size_t index) {
    return container.is_map() ? std::string(container.key(index).text()) : std::to_string(index);
}

}  // namespace

bool ValueLister::is_blank(const Node& node) const {
    if (node.is_container())
        return (node.size() == 0 && node.tag().empty()) || scene_.name_of_reference(node) == "none";
    return node.shape() == Shape::null || node.text().empty() || node.text() == "None";
}

bool ValueLister::is_usual(std::string_view field, const Node& node) const {
    const auto usual = rules_.usual.find(field);
    if (usual == rules_.usual.end() || node.is_container()) return false;
    const std::optional<double> number = parse_real(node.text());
    return usual->second == node.text() || (number && number == parse_real(usual->second));
}

bool ValueLister::is_unremarkable(const Node& scalar, std::string_view field) const {
    if (rules_.usual.contains(field)) return is_usual(field, scalar);
    return is_blank(scalar) || scalar.text() == "false" ||
           (scalar.shape() == Shape::number && parse_real(scalar.text()) == 0.0);
}

std::string ValueLister::spell(const Value& value) const {
    const Node& node = value.node();
    const bool is_named = options_.shorten && scene_.name_of_reference(node);
    const std::string target = is_named ? "" : scene_.names().of_target(value);
    const ReferenceNamer namer = [&](const Node& inner) { return scene_.name_of_reference(inner); };
    const std::string text = options_.shorten ? preview(node, lone_width, namer) : preview(node, whole_value);
    return target.empty() ? text : fmt::format("{} ({})", text, abbreviate(target, side_width));
}

std::string ValueLister::gist(const Value& value, const std::string& field) const {
    const Node& node = value.node();
    if (value.is_hidden() || value.is_derived() || matches_any(rules_.routine, field)) return {};
    if (value.get(&Attributes::grid) && node.is_list()) {
        const auto is_filled = [&](const Node& cell) { return !is_unremarkable(cell, {}); };
        const auto filled = static_cast<std::size_t>(std::ranges::count_if(node.children(), is_filled));
        return filled == 0 ? "" : fmt::format("{} of {} filled", with_commas(filled), count_of(node.size(), "cell"));
    }
    if (!node.is_container()) {
        const bool says_nothing =
            value.refers() ? is_blank(node) || value.refers_to_none() : is_unremarkable(node, field);
        return says_nothing ? "" : spell(value);
    }
    if (is_blank(node)) return {};
    if (scene_.name_of_reference(node) || (!node.tag().empty() && node.size() <= 1)) return spell(value);
    if (!is_short_vector(node)) return gist_of_entries(value);
    for (std::size_t i = 0; i < node.size(); ++i) {
        if (!is_unremarkable(node.value(i), fmt::format("{}.{}", field, name_of_entry(node, i)))) return spell(value);
    }
    return {};
}

std::string ValueLister::gist_of_entries(const Value& container) const {
    constexpr std::size_t longest_shown_list = 8;
    const Node& node = container.node();
    if (node.is_list() && node.size() > longest_shown_list) return count_of(node.size(), "element");
    std::vector<std::string> parts;
    std::string last;
    std::size_t width = 0;
    for (std::size_t i = 0; i < node.size(); ++i) {
        const Value entry = container.child(i);
        // A zero in a list has a place, and so is no more to be left out than its neighbours.
        const bool is_element = node.is_list() && !entry.node().is_container();
        std::string text = is_element ? spell(entry) : gist(entry, name_of_entry(node, i));
        if (text.empty()) continue;
        if (width > lone_width) {
            parts.emplace_back("...");
            break;
        }
        last = std::move(text);
        parts.push_back(node.is_map() ? fmt::format("{}: {}", node.key(i).text(), last) : last);
        width += parts.back().size();
    }
    if (parts.empty()) return {};
    // A container that only wraps another says nothing: `{calls: {list: [{...}]}}`.
    if (parts.size() == 1 && node.is_map() && (last.starts_with('{') || last.starts_with("[{"))) return last;
    const std::string_view brackets = brackets_of(node);
    return fmt::format("{}{}{}{}", node.dialect().has_tags ? "" : node.tag(), brackets[0], join(parts, ", "),
                       brackets[1]);
}

bool ValueLister::holds_objects(const Value& value) const {
    return value.size() > 0 && value.may_hold(Feature::object) && value.child(0).has(Feature::object);
}

OutlineEntry ValueLister::entry_for(const Value& value, std::string text) const {
    OutlineEntry entry{.mark = options_.shorten ? Mark::none : mark_,
                       .phrases = {{ink_of(mark_), std::move(text)}},
                       .is_derived = value.is_derived()};
    spell_lone_value(entry, value.node(), mark_, options_);
    return entry;
}

Entries ValueLister::values_of(const Value& value, std::string_view kind, const Thing* parent) const {
    Entries values;
    const Node& node = value.node();
    if (!node.is_map() || is_short_vector(node)) {
        std::string text = options_.shorten ? gist(value, std::string(kind)) : spell(value);
        if (!text.empty()) values.push_back(entry_for(value, std::move(text)));
        return values;
    }
    const auto is_for_kind = [&](const auto& entry) { return matches_glob(entry.first, kind); };
    const auto notable = std::ranges::find_if(rules_.notable, is_for_kind);
    const std::string_view properties =
        rules_.properties && !rules_.properties->list.empty() ? std::string_view(rules_.properties->list[0].name) : "";
    for (std::size_t i = 0; i < node.size(); ++i) {
        const Value field = value.child(i);
        const std::string name(node.key(i).text());
        if (field.is_hidden() || name == rules_.parts || holds_objects(field)) continue;
        if (!options_.shorten) {
            values.push_back(entry_for(field, spell(field)));
        } else {
            const Node* above = parent && parent->entry && matches_any(rules_.inherited, name)
                                    ? parent->entry->fields.node().find(name)
                                    : nullptr;
            const bool may_matter = name != properties && !(above && above->source() == field.node().source()) &&
                                    !matches_any(rules_.lists, name) &&
                                    (notable == rules_.notable.end() || matches_any(notable->second, name));
            std::string text = may_matter ? gist(field, name) : "";
            if (text.empty()) continue;
            values.push_back(entry_for(field, std::move(text)));
            values.back().title = name;
        }
        values.back().path = {key_step(node.key(i))};
    }
    return values;
}

void cut_values(Entries& values) {
    constexpr std::size_t most_values = 12;
    if (values.size() <= most_values + 1 || values[0].mark != Mark::none) return;
    const std::string more = with_commas(values.size() - most_values);
    values.resize(most_values);
    values.push_back({.phrases = {{Ink::faint, fmt::format("and {} more", more)}}});
}

}  // namespace reflectdiff
