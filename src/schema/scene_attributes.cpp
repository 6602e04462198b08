#include "schema/scene_attributes.hpp"

#include <fmt/format.h>

#include "schema/attribute_reader.hpp"
#include "schema/compound_attributes.hpp"

namespace reflectdiff {
namespace {

std::vector<std::string> read_names(const Config& one_or_many) {
    std::vector<std::string> names;
    for (const Config& name : one_or_many.one_or_many()) names.push_back(read_name(name));
    return names;
}

std::string name_or_nothing(const Config& map, std::string_view key) {
    return map.find(key) ? read_name(map.at(key)) : "";
}

std::optional<Path> path_or_nothing(const Config& map, std::string_view key) {
    return map.find(key) ? std::optional(read_path(map.at(key))) : std::nullopt;
}

bool is_switched_on(const Config& map, std::string_view key) {
    return map.find(key) && map.at(key).boolean();
}

PropertyRules read_property_rules(const Config& map) {
    map.allow_keys({"in", "name", "value", "target", "names_object", "places_object", "part_step"});
    return {.list = read_path(map.at("in")),
            .name = read_path(map.at("name")),
            .value = read_paths(map.at("value")),
            .target = path_or_nothing(map, "target"),
            .names_object = name_or_nothing(map, "names_object"),
            .places_object = name_or_nothing(map, "places_object"),
            .part_step = name_or_nothing(map, "part_step")};
}

InstanceRules read_instance_rules(const Config& map) {
    map.allow_keys({"of", "inside", "original", "xor_ids"});
    return {.of = read_paths(map.at("of")),
            .inside = path_or_nothing(map, "inside"),
            .original = path_or_nothing(map, "original"),
            .has_xor_ids = is_switched_on(map, "xor_ids")};
}

void read_usual_values(const Config& map, ObjectRules& rules) {
    for (const auto& [field, value] : map.entries()) {
        if (value.is_map()) {
            for (const auto& [part, scalar] : value.entries())
                rules.usual[fmt::format("{}.{}", field.text(), part.text())] = scalar.text();
        } else if (value.is_list()) {
            for (std::size_t i = 0; i < value.items().size(); ++i)
                rules.usual[fmt::format("{}.{}", field.text(), i)] = value.items()[i].text();
        } else {
            rules.usual[field.text()] = value.text();
        }
    }
}

}  // namespace

ObjectRules read_object_rules(const Config& map) {
    map.allow_keys({"wrapped", "name",   "name_beside", "kind",     "parent",    "children",   "parent_path",
                    "lists",   "parts",  "part_kind",   "part_ids", "instance",  "properties", "position",
                    "frame",   "y_down", "implied",     "routine",  "inherited", "usual",      "notable"});
    ObjectRules rules{.is_wrapped = is_switched_on(map, "wrapped"),
                      .name = read_paths(map.section("name")),
                      .name_beside = name_or_nothing(map, "name_beside"),
                      .kind = read_paths(map.section("kind")),
                      .parent = read_paths(map.section("parent")),
                      .children = path_or_nothing(map, "children"),
                      .parent_path = path_or_nothing(map, "parent_path"),
                      .lists = read_names(map.section("lists")),
                      .parts = name_or_nothing(map, "parts"),
                      .part_kind = read_paths(map.section("part_kind")),
                      .part_ids = path_or_nothing(map, "part_ids"),
                      .position = read_paths(map.section("position")),
                      .is_frame = is_switched_on(map, "frame"),
                      .y_points_down = is_switched_on(map, "y_down"),
                      .implied = read_names(map.section("implied")),
                      .routine = read_names(map.section("routine")),
                      .inherited = read_names(map.section("inherited"))};
    if (const Config* properties = map.find("properties")) rules.properties = read_property_rules(*properties);
    if (const Config* instance = map.find("instance")) rules.instance = read_instance_rules(*instance);
    read_usual_values(map.section("usual"), rules);
    for (const auto& [kind, fields] : map.section("notable").entries())
        rules.notable.emplace_back(kind.text(), read_names(fields));
    return rules;
}

AssetRules read_asset_rules(const Config& map) {
    map.allow_keys(
        {"id", "local_id", "sidecar", "sidecar_key", "several_ids", "packed_kinds", "folders", "first", "known"});
    AssetRules rules{.id = read_name(map.at("id")),
                     .local_id = name_or_nothing(map, "local_id"),
                     .sidecar = read_name(map.at("sidecar")),
                     .sidecar_key = read_name(map.at("sidecar_key")),
                     .has_several_ids = is_switched_on(map, "several_ids"),
                     .has_packed_kinds = is_switched_on(map, "packed_kinds"),
                     .folders = read_names(map.section("folders")),
                     .first = read_names(map.section("first"))};
    for (const auto& [id, name] : map.section("known").entries()) rules.known[id.text()] = read_name(name);
    return rules;
}

}  // namespace reflectdiff
