#include "schema/loader.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "schema/attribute_reader.hpp"
#include "schema/import.hpp"
#include "schema/presets.hpp"

namespace reflectdiff {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> attribute_keys_and(std::initializer_list<std::string_view> more) {
    std::vector<std::string_view> keys(more);
    keys.insert(keys.end(), attribute_keys().begin(), attribute_keys().end());
    return keys;
}

/// A schema and all that it includes, each file after those that it includes.
class SchemaFiles {
public:
    explicit SchemaFiles(const Config& schema) { gather(schema); }

    [[nodiscard]] const std::vector<const Config*>& all() const { return files_; }

    /// A later file's type takes the place of an earlier one's, so that a schema can refine what it includes.
    [[nodiscard]] std::map<std::string, const Config*> definitions() const {
        std::map<std::string, const Config*> by_name;
        for (const Config* file : files_) {
            const Config* types = file->find("types");
            for (const auto& [name, definition] : types ? types->entries() : std::span<const ConfigEntry>())
                by_name[name.text()] = &definition;
        }
        return by_name;
    }

private:
    void gather(const Config& schema) {
        schema.version("schema", schema_version);
        schema.allow_keys({"version", "description", "include", "recognize", "root", "types", "rules", "$schema"});
        const std::string identity = fs::weakly_canonical(schema.source().name()).string();
        open_.push_back(identity);
        seen_.insert(identity);
        const Config* includes = schema.find("include");
        for (const Config& name : includes ? includes->one_or_many() : std::span<const Config>()) {
            const Config& included = included_.emplace_back(read_included(name));
            const std::string other = fs::weakly_canonical(included.source().name()).string();
            if (std::ranges::find(open_, other) != open_.end())
                throw name.error(fmt::format("'{}' includes itself", name.text()));
            if (seen_.contains(other)) continue;
            if (open_.size() >= limits::nesting)
                throw name.error(fmt::format("the nesting limit is reached: includes may be {} deep", limits::nesting));
            gather(included);
        }
        open_.pop_back();
        files_.push_back(&schema);
    }

    static Config read_included(const Config& name) {
        try {
            return read_schema(name.text(), fs::path(name.source().name()).parent_path());
        } catch (const Error& error) {
            const Diagnostic& fault = error.diagnostics()[0];
            if (fault.place.line > 0) throw;
            throw name.error(fault.message, fault.hint);
        }
    }

    std::deque<Config> included_;
    std::vector<const Config*> files_;
    std::vector<std::string> open_;
    std::set<std::string> seen_;
};

class SchemaLoader {
public:
    explicit SchemaLoader(const LoadOptions& options)
        : options_(options), reflector_(std::make_shared<Reflector>(options.recognized)) {}

    std::shared_ptr<Reflector> load(const Config& schema) {
        const SchemaFiles files(schema);
        const std::map<std::string, const Config*> definitions = files.definitions();
        for (const auto& [name, definition] : definitions) reflector_->types.declare(name);
        for (const auto& [name, definition] : definitions) define(reflector_->types.declare(name), *definition);
        for (const Config* file : files.all()) {
            check_recognition(*file);
            if (const Config* root = file->find("root")) reflector_->root_type = &type_of(*root);
            const Config* rules = file->find("rules");
            for (const Config& rule : rules ? rules->items() : std::span<const Config>()) add_rule(rule);
        }
        if (!options_.root_type.empty()) choose_root();
        if (const Type* endless = reflector_->types.link()) {
            const auto found = definitions.find(endless->name);
            throw(found == definitions.end() ? schema : *found->second)
                .error(fmt::format("the type '{}' is defined by nothing but itself", endless->name),
                       "put a struct, an enum or a list in the cycle");
        }
        reflector_->name = schema.source().name();
        reflector_->enforced = !options_.recognized;
        return reflector_;
    }

private:
    void check_recognition(const Config& file) {
        const Config* signs = file.find("recognize");
        for (const Config& sign : signs ? signs->one_or_many() : std::span<const Config>()) {
            sign.allow_keys({"has", "text", "extension", "root"});
            const Config* patterns = sign.find("has");
            for (const Config& pattern : patterns ? patterns->one_or_many() : std::span<const Config>()) {
                if (std::ranges::count(read_path(pattern), Step::Kind::any_depth, &Step::kind) > 0)
                    throw pattern.error("expected a pattern without '**', which would have to read a whole file");
            }
            if (const Config* root = sign.find("root")) type_of(*root);
        }
    }

    void choose_root() {
        try {
            reflector_->root_type = &reflector_->types.parse(options_.root_type);
        } catch (const TypeFault& fault) {
            throw Error("--type: " + fault.message, fault.hint);
        }
    }

    const Type& type_of(const Config& definition) {
        if (definition.is_map()) {
            Type& type = reflector_->types.anonymous({});
            define(type, definition);
            if (type.kind == TypeKind::alias) type.name = type.parts[0]->name;
            return type;
        }
        if (definition.is_null()) throw definition.error("expected a type, found nothing", "'any' fits every value");
        // Without quotes YAML reads `[f32; 3]` as a list of one.
        const bool is_array =
            definition.is_list() && definition.items().size() == 1 && definition.items()[0].is_scalar();
        const std::string expression = is_array ? '[' + definition.items()[0].text() + ']' : definition.text();
        try {
            return reflector_->types.parse(expression);
        } catch (const TypeFault& fault) {
            const auto at = static_cast<std::size_t>(fault.where.data() - expression.data());
            const Span span = is_array ? definition.span() : definition.span_of({at, at + fault.where.size()});
            throw definition.source().error(span, fault.message, fault.hint);
        }
    }

    std::vector<const Type*> types_of(const Config& list) {
        std::vector<const Type*> types;
        for (const Config& item : list.items()) types.push_back(&type_of(item));
        return types;
    }

    std::vector<Field> fields_of(const Config& map) {
        std::vector<Field> fields;
        for (const auto& [name, definition] : map.entries()) fields.push_back({name.text(), &type_of(definition)});
        return fields;
    }

    std::vector<Field> variants_of(const Config& variants, bool partial) {
        std::vector<Field> fields;
        if (variants.is_list()) {
            for (const Config& name : variants.items()) fields.push_back({name.text()});
            return fields;
        }
        for (const auto& [name, payload] : variants.entries()) {
            Type type{.name = name.text(),
                      .kind = payload.is_map() ? TypeKind::structure : TypeKind::tuple_struct,
                      .partial = partial};
            if (payload.is_map()) type.fields = fields_of(payload);
            if (payload.is_list()) type.parts = types_of(payload);
            if (payload.is_scalar()) type.parts = {&type_of(payload)};
            fields.push_back(
                {name.text(), payload.is_null() ? nullptr : &reflector_->types.anonymous(std::move(type))});
        }
        return fields;
    }

    void define(Type& type, const Config& definition) {
        if (!definition.is_map()) {
            type.kind = TypeKind::alias;
            type.parts = {&type_of(definition)};
            return;
        }
        static const auto keys = attribute_keys_and(
            {"type", "struct", "tuple_struct", "tuple", "enum", "one_of", "open", "partial", "description"});
        definition.allow_keys(keys);
        type.attributes = read_attributes(definition, options_.recognized);
        type.open = definition.find("open") && definition.at("open").boolean();
        type.partial = definition.find("partial") && definition.at("partial").boolean();
        const auto set_kind = [&](TypeKind kind, const Config& key) {
            if (type.kind != TypeKind::any)
                throw key.error("expected only one of type, struct, tuple_struct, tuple, enum and one_of");
            type.kind = kind;
        };
        for (const auto& [key, value] : definition.entries()) {
            const std::string& name = key.text();
            if (name == "type") {
                set_kind(TypeKind::alias, key);
                type.parts = {&type_of(value)};
            } else if (name == "struct" || name == "enum") {
                set_kind(name == "struct" ? TypeKind::structure : TypeKind::enumeration, key);
                type.fields = name == "struct" ? fields_of(value) : variants_of(value, type.partial);
            } else if (name == "tuple_struct" || name == "tuple" || name == "one_of") {
                set_kind(name == "tuple"    ? TypeKind::tuple
                         : name == "one_of" ? TypeKind::one_of
                                            : TypeKind::tuple_struct,
                         key);
                type.parts = types_of(value);
                if (name == "one_of" && type.parts.empty()) throw value.error("expected at least one type");
            }
        }
        if (type.kind == TypeKind::any && type.attributes.opaque) type.kind = TypeKind::opaque;
        // The alternative that fits is the one whose attributes are read, so each is given the common ones.
        for (const Type*& part : type.parts) {
            if (type.kind != TypeKind::one_of) break;
            part = &reflector_->types.anonymous(
                {.name = part->name, .kind = TypeKind::alias, .parts = {part}, .attributes = type.attributes});
        }
    }

    void add_rule(const Config& rule) {
        static const auto keys = attribute_keys_and({"path", "type", "description"});
        rule.allow_keys(keys);
        Attributes attributes = read_attributes(rule, options_.recognized);
        if (const Config* type = rule.find("type")) attributes.type = &type_of(*type);
        for (Path& pattern : read_paths(rule.at("path"))) reflector_->rules.add({std::move(pattern), attributes});
    }

    const LoadOptions& options_;
    std::shared_ptr<Reflector> reflector_;
};

}  // namespace

Config read_schema(const std::string& file_or_preset, const fs::path& folder) {
    const fs::path path = file_or_preset == "-" ? fs::path("-") : folder / file_or_preset;
    std::error_code ignored;
    if (file_or_preset.find_first_of("./") == std::string::npos && !fs::is_regular_file(path, ignored)) {
        if (std::optional<Config> preset = read_preset(file_or_preset)) return std::move(*preset);
        if (file_or_preset != "-") {
            throw Error(fmt::format("'{}' is neither a preset nor a file", file_or_preset),
                        suggest_one_of(file_or_preset, preset_names()));
        }
    }
    const Source source = Source::open(path);
    if (const Document document = Document::parse(source); is_registry(document.root())) {
        return Config::of(Document::parse(Source(source.name(), import_registry(document)), Syntax::yaml));
    }
    return Config::parse(source);
}

std::map<std::string, Config> read_definitions(const Config& schema) {
    const SchemaFiles files(schema);
    std::map<std::string, Config> copies;
    for (const auto& [name, definition] : files.definitions()) copies.emplace(name, *definition);
    return copies;
}

std::string root_type_for(const Config& schema, std::span<const Document> documents) {
    const SchemaFiles files(schema);
    for (const Config* file : std::views::reverse(files.all())) {
        if (std::optional<std::string> root = recognized_root(*file, documents)) return std::move(*root);
        if (file->find("root")) break;
    }
    return {};
}

std::shared_ptr<Reflector> load_schema(const Config& schema, const LoadOptions& options) {
    return SchemaLoader(options).load(schema);
}

}  // namespace reflectdiff
