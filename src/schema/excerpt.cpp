#include "schema/excerpt.hpp"

#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "schema/loader.hpp"
#include "schema/writer.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff {
namespace {

Outline outline_of(const Config& config) {
    if (config.is_null()) return {};
    if (config.is_scalar()) {
        Arena scratch;
        const bool is_text = !config.is_plain() || yaml::resolve_plain(config.text(), scratch).shape == Shape::string;
        return {is_text ? Outline::Shape::text : Outline::Shape::literal, config.text()};
    }
    Outline outline = config.is_map() ? Outline::map() : Outline::list();
    if (config.is_list()) {
        for (const Config& item : config.items()) outline.values.push_back(outline_of(item));
    } else {
        for (const auto& [key, value] : config.entries()) outline.with(key.text(), outline_of(value));
    }
    return outline;
}

const Type& type_called(TypeRegistry& types, const std::string& name) {
    try {
        return types.parse(name);
    } catch (const TypeFault& fault) {
        std::vector<std::string> paths = types.names();
        std::erase_if(paths, [&](const std::string& path) { return !path.ends_with("::" + name); });
        if (paths.empty()) throw Error(fault.message, fault.hint);
        if (paths.size() == 1) return *types.find(paths[0]);
        throw Error(fmt::format("{} types are called '{}'", paths.size(), name), suggest_one_of({}, paths));
    }
}

}  // namespace

std::string excerpt_schema(const Config& schema, const std::string& type) {
    const std::shared_ptr<Reflector> reflector = load_schema(schema);
    const std::map<std::string, Config> definitions = read_definitions(schema);
    Outline used = Outline::map();
    std::vector<const Type*> reached{&type_called(reflector->types, type)};
    std::set<const Type*> seen{nullptr, reached[0]};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Type& current = *reached[next];
        if (reflector->types.find(current.name) == &current)
            used.with(current.name, outline_of(definitions.at(current.name)));
        const auto reach = [&](const Type* inner) {
            if (seen.insert(inner).second) reached.push_back(inner);
        };
        for (const Type* part : current.parts) reach(part);
        for (const Field& field : current.fields) reach(field.type);
    }
    return write_yaml(Outline::map().with("root", Outline::of(reached[0]->name)).with("types", std::move(used)));
}

}  // namespace reflectdiff
