#include <fmt/format.h>

#include "api/reflect/handles.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "schema/presets.hpp"

namespace reflectdiff::reflect {

Schema Schema::load(const std::filesystem::path& path) {
    return Schema(std::make_shared<const LoadedSchema>(read_schema(Source::open(path))));
}

Schema Schema::parse(std::string text, std::string name) {
    return Schema(std::make_shared<const LoadedSchema>(read_schema(Source(std::move(name), std::move(text)))));
}

Schema Schema::preset(const std::string& name) {
    std::optional<Config> preset = read_preset(name);
    if (!preset) throw Error(fmt::format("there is no preset '{}'", name), suggest_one_of(name, preset_names()));
    return Schema(std::make_shared<const LoadedSchema>(std::move(*preset)));
}

const std::string& Schema::name() const {
    return loaded_->config().source().name();
}

std::string Schema::text() const {
    return std::string(loaded_->config().source().body());
}

void Schema::save(const std::filesystem::path& path) const {
    write_atomically(path, text());
}

std::optional<Type> Schema::root() const {
    const std::shared_ptr<const Reflector> reflector = loaded_->reflector();
    return reflector->root_type ? std::optional(Handles::wrap(reflector, *reflector->root_type)) : std::nullopt;
}

std::optional<Type> Schema::find_type(const std::string& name) const {
    const std::shared_ptr<const Reflector> reflector = loaded_->reflector();
    const InnerType* type = reflector->types.find(name);
    return type ? std::optional(Handles::wrap(reflector, *type)) : std::nullopt;
}

Type Schema::type(const std::string& expression) const {
    if (std::optional<Type> named = find_type(expression)) return std::move(*named);
    if (trim(expression).empty()) throw Error("expected a type, found nothing");
    const std::shared_ptr<const Reflector> reflector = loaded_->reflector(expression);
    return Handles::wrap(reflector, *reflector->root_type);
}

std::vector<std::string> Schema::type_names() const {
    return loaded_->reflector()->types.names();
}

Options Schema::options(Options others) const {
    others.schema.clear();
    others.loaded_schema = loaded_;
    return others;
}

}  // namespace reflectdiff::reflect
