#include "diff/entity_views.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "schema/settings.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

struct EntityList {
    Value container;
    Path path;
    std::string id_field;  ///< Empty if the ids are the keys of a map.
};

/// The file's entities, if they are in one container that plain keys lead to.
std::optional<EntityList> entity_list_of(const Value& root) {
    std::vector<EntityList> lists;
    for_each_definition(root, [&](const Value& container, const LazyPath& lazy_path) {
        const auto& key = container.get(&Attributes::key);
        if (*container.defines() == entity_space && !is_numbered_by_index(container))
            lists.push_back({container, lazy_path.path(), container.node().is_list() ? key->names()[0] : ""});
    });
    const auto is_key = [](const Step& step) { return step.kind == Step::Kind::key; };
    return lists.size() == 1 && std::ranges::all_of(lists[0].path, is_key) ? std::optional(lists[0]) : std::nullopt;
}

/// A reply has passed through JSON values, which hold an `f32` as a double: 0.1 comes as 0.10000000149011612.
void write_with_floats_narrowed(JsonWriter& json, const Node& node) {
    if (!node.is_container()) {
        const bool is_real = node.shape() == Shape::number && !is_integer_text(node.text());
        const double number = is_real ? parse_real(node.text()).value_or(0) : 0;
        const bool is_widened =
            number != std::floor(number) && static_cast<double>(static_cast<float>(number)) == number;
        is_widened ? void(json.raw(fmt::format("{}", static_cast<float>(number)))) : write_json(json, node);
        return;
    }
    node.is_map() ? json.begin_object() : json.begin_array();
    for (std::size_t i = 0; i < node.size(); ++i) {
        if (node.is_map()) json.key(node.key(i).text());
        write_with_floats_narrowed(json, node.value(i));
    }
    node.is_map() ? json.end_object() : json.end_array();
}

void write_entity(JsonWriter& json, const EntityList& list, std::size_t index, const EntityList& model) {
    const std::string id = id_of(list.container, index).text;
    if (model.id_field.empty()) json.key(id);
    json.begin_object();
    if (!model.id_field.empty())
        is_integer_text(id) ? json.key(model.id_field).raw(id) : json.key(model.id_field).string(id);
    const Node& entity = list.container.node().value(index);
    for (std::size_t i = 0; entity.is_map() && i < entity.size(); ++i) {
        if (entity.key(i).text() != list.id_field)
            write_with_floats_narrowed(json.key(entity.key(i).text()), entity.value(i));
    }
    json.end_object();
}

std::string in_layout_of(const EntityList& model, const EntityList& list) {
    JsonWriter json;
    for (const Step& step : model.path) json.begin_object().key(step.name);
    model.id_field.empty() ? json.begin_object() : json.begin_array();
    for (std::size_t i = 0; i < list.container.size(); ++i) write_entity(json, list, i, model);
    model.id_field.empty() ? json.end_object() : json.end_array();
    for (std::size_t depth = 0; depth < model.path.size(); ++depth) json.end_object();
    return json.take_file();
}

bool start_alike(const Node& a, const Node& b) {
    if (a.shape() != b.shape()) return false;
    return !a.is_map() || a.size() == 0 || b.find(a.key(0).text());
}

}  // namespace

std::optional<EntityViews> as_entity_views(const std::array<Document, 2>& documents, const Reflector& reflector,
                                           const Settings& settings) {
    // This spares nearly all comparisons the loading of their schema for each file.
    if (!reflector.root_type || start_alike(documents[0].root(), documents[1].root())) return std::nullopt;
    const std::array own{make_own_reflector(settings, {&documents[0], 1}),
                         make_own_reflector(settings, {&documents[1], 1})};
    const std::size_t partial = own[1]->holds_only_entities ? 1 : 0;
    const std::size_t whole = 1 - partial;
    if (!own[partial]->holds_only_entities || own[0]->name != own[1]->name) return std::nullopt;
    const std::optional<EntityList> list = entity_list_of(own[partial]->unfiltered_root(documents[partial].root()));
    const std::optional<EntityList> model = entity_list_of(own[whole]->unfiltered_root(documents[whole].root()));
    if (!list || !model) return std::nullopt;

    EntityViews views{documents, own[whole]};
    views.documents[partial] =
        Document::parse(Source(documents[partial].source().name(), in_layout_of(*model, *list)), Syntax::json);
    const bool selects_all =
        std::ranges::none_of(own[whole]->rules.rules(), [](const Rule& rule) { return rule.attributes.only; });
    own[whole]->rules.add({model->path, {.unordered = !model->id_field.empty(), .only = selects_all}});
    return views;
}

}  // namespace reflectdiff
