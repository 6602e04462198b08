#include "schema/loader.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "schema/attribute_reader.hpp"
#include "schema/includes.hpp"

namespace reflectdiff {
namespace {

std::vector<std::string_view> attribute_keys_and(std::initializer_list<std::string_view> more) {
    std::vector<std::string_view> keys(more);
    keys.insert(keys.end(), attribute_keys().begin(), attribute_keys().end());
    return keys;
}

std::vector<std::string> former_names_in(const Config& definition) {
    std::vector<std::string> names;
    if (!definition.is_map()) return names;
    for (const Config& name : definition.section("was").one_or_many()) names.push_back(name.text());
    return names;
}

class SchemaLoader {
public:
    explicit SchemaLoader(const LoadOptions& options)
        : options_(options), reflector_(std::make_shared<Reflector>(options.recognized)) {}

    std::shared_ptr<Reflector> load(const SchemaFiles& files) {
        const Config& schema = *files.all().back();
        const std::map<std::string, const Config*> definitions = files.definitions();
        for (const auto& [name, definition] : definitions) reflector_->types.declare(name);
        for (const auto& [name, definition] : definitions) {
            Type& type = reflector_->types.declare(name);
            define(type, *definition);
            type.former_names = former_names_in(*definition);
        }
        for (const Config* file : files.all()) {
            for (const Config& sign : file->section("recognize").one_or_many()) {
                const Config* root = sign.find("root");
                if (!root) continue;
                reflector_->recognized_roots.push_back(&type_of(*root));
                if (root->text() == options_.root_type && sign.find("only_entities"))
                    reflector_->holds_only_entities = sign.at("only_entities").boolean();
            }
            if (const Config* root = file->find("root")) reflector_->root_type = &type_of(*root);
            for (const Config& rule : file->section("rules").items()) add_rule(rule);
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
    void choose_root() {
        try {
            reflector_->root_type = &reflector_->types.parse(options_.root_type);
        } catch (const TypeFault& fault) {
            throw Error("--type: " + fault.message, fault.hint);
        }
    }

    const Type& type_of(const Config& definition) {
        if (const Config* was = definition.is_map() ? definition.find("was") : nullptr)
            throw was->error("'was' belongs on a named type, a field or a variant");
        return type_of_field(definition);
    }

    const Type& type_of_field(const Config& definition) {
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

    /// `but` is an entry of the map that is no field.
    std::vector<Field> fields_of(const Config& map, const Config* but = nullptr) {
        std::vector<Field> fields;
        for (const auto& [name, definition] : map.entries()) {
            if (&definition != but)
                fields.push_back({name.text(), &type_of_field(definition), former_names_in(definition)});
        }
        return fields;
    }

    /// The map of a variant holds its fields, and schemas that are older than `was` may have a field of that name.
    /// So it is a field wherever it has a type for its value.
    const Config* former_names_of_variant(const Config& payload) {
        const Config* was = payload.is_map() ? payload.find("was") : nullptr;
        if (!was || was->is_map()) return nullptr;
        try {
            type_of(*was);
            return nullptr;
        } catch (const Error&) {
            return was;
        }
    }

    Field variant_of(const std::string& name, const Config& definition, bool partial) {
        Field variant{name};
        const Config* payload = &definition;
        const Config* was = former_names_of_variant(definition);
        if (was) {
            variant.former_names = former_names_in(definition);
            if (definition.entries().size() == 1) return variant;
            for (const std::string_view form : {"type", "tuple", "tuple_struct", "struct"}) {
                if (definition.entries().size() == 2 && definition.find(form)) payload = definition.find(form);
            }
        }
        if (payload->is_null()) return variant;
        const bool is_one_value = payload->is_scalar() || (was && payload == definition.find("type"));
        Type type{.name = name, .kind = TypeKind::tuple_struct, .partial = partial};
        if (is_one_value) {
            type.parts = {&type_of(*payload)};
        } else if (payload->is_list()) {
            type.parts = types_of(*payload);
        } else {
            type.kind = TypeKind::structure;
            type.fields = fields_of(*payload, was);
        }
        variant.type = &reflector_->types.anonymous(std::move(type));
        return variant;
    }

    std::vector<Field> variants_of(const Config& variants, bool partial) {
        std::vector<Field> fields;
        if (variants.is_list()) {
            std::set<std::string_view> names;
            for (const Config& name : variants.items()) {
                if (!names.insert(name.text()).second)
                    throw name.error(fmt::format("the variant '{}' is repeated", name.text()));
                fields.push_back({name.text()});
            }
            return fields;
        }
        for (const auto& [name, payload] : variants.entries())
            fields.push_back(variant_of(name.text(), payload, partial));
        return fields;
    }

    void define(Type& type, const Config& definition) {
        if (!definition.is_map()) {
            type.kind = TypeKind::alias;
            type.parts = {&type_of(definition)};
            return;
        }
        static const auto keys = attribute_keys_and({"type", "struct", "tuple_struct", "tuple", "enum", "one_of",
                                                     "open", "partial", "any_case", "description", "was", "fill"});
        definition.allow_keys(keys);
        check_description(definition);
        type.attributes = read_attributes(definition, options_.recognized);
        if (options_.keeps_written_attributes) type.written_attributes = written_attributes(definition);
        if (const Config* fill = definition.find("fill"))
            type.fill = Document::parse(Source({}, config_as_json(*fill)), Syntax::json);
        type.open = definition.find("open") && definition.at("open").boolean();
        type.partial = definition.find("partial") && definition.at("partial").boolean();
        type.any_case = definition.find("any_case") && definition.at("any_case").boolean();
        if (type.open && !definition.find("struct"))
            throw definition.at("open").error("'open' needs 'struct' beside it");
        if (type.partial && !definition.find("struct") && !definition.find("tuple_struct") && !definition.find("enum"))
            throw definition.at("partial").error("'partial' needs 'struct', 'tuple_struct' or 'enum' beside it");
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
        if (type.kind != TypeKind::one_of) return;
        // The alternative that fits is the one whose attributes are read, so each is given the common ones.
        for (const Type*& part : type.parts) {
            part = &reflector_->types.anonymous(
                {.name = part->name, .kind = TypeKind::alias, .parts = {part}, .attributes = type.attributes});
        }
    }

    void add_rule(const Config& rule) {
        static const auto keys = attribute_keys_and({"path", "type", "description"});
        rule.allow_keys(keys);
        check_description(rule);
        Attributes attributes = read_attributes(rule, options_.recognized);
        if (const Config* type = rule.find("type")) attributes.type = &type_of(*type);
        if (rule.at("path").one_or_many().empty()) throw rule.at("path").error("expected at least one path");
        for (Path& pattern : read_paths(rule.at("path"))) reflector_->rules.add({std::move(pattern), attributes});
    }

    const LoadOptions& options_;
    std::shared_ptr<Reflector> reflector_;
};

}  // namespace

std::shared_ptr<Reflector> load_schema(const Config& schema, const LoadOptions& options) {
    return load_schema(SchemaFiles(schema), options);
}

std::shared_ptr<Reflector> load_schema(const SchemaFiles& files, const LoadOptions& options) {
    return SchemaLoader(options).load(files);
}

}  // namespace reflectdiff
