#include "report/outline/conflict_names.hpp"

#include "report/outline/fields.hpp"

namespace reflectdiff {

void ConflictNamer::operator()(std::span<const resolve::EntryOnTheWay> way, ConflictPart& part) {
    if (!project_.rules()) return;
    const PropertyRules* properties = nullptr;
    for (const auto& [container, index] : way) {
        if (Thing* const thing = scene_.thing_at(container, index)) {
            // A script that is not found would be called by the component's name and an id.
            const std::string kind = part.component.empty() ? "" : scene_.kind_of(*thing);
            if (!kind.empty() && !kind.starts_with(part.component + ' ')) part.component = kind;
            properties = thing->rules->properties ? &*thing->rules->properties : nullptr;
        } else if (properties && properties->target && container.node().is_list()) {
            return name_override(container.child(index), *properties, part);
        }
    }
}

void ConflictNamer::name_override(const Value& element, const PropertyRules& rules, ConflictPart& part) {
    const std::optional<Value> target = field_at(element, *rules.target);
    if (!target || property_name(element, rules).empty()) return;
    part.property = property_name(element, rules);
    const Original* const original = project_.original(target->node());
    if (!original) return;
    for (const std::string& name : original->way) part.object.append("/").append(name);
    part.component = original->kind;
}

}  // namespace reflectdiff
