// A registry describes how types are reflected, which is not always how they are written. This allows for the
// differences: Option and newtypes, the glam types, types that the bevy preset already knows (Name, Entity, the
// hierarchy), serializers of a type's own, fields that are skipped, and references to types that are not there.
#include "schema/import.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "schema/presets.hpp"
#include "schema/writer.hpp"

namespace reflectdiff {
namespace {

const Node* kind_field(const Node& entry) {
    if (entry.find("typePath")) return entry.find("kind");
    return entry.find("long_name") ? entry.find("typeInfo") : nullptr;
}

const Node* registry_entries(const Node& root) {
    for (const Node* node : {root.find("$defs"), root.find("result"), &root}) {
        if (node && node->is_map() && node->size() > 0 && kind_field(node->value(0))) return node;
    }
    return nullptr;
}

bool lists(const Node& entry, std::string_view key, std::string_view word) {
    const Node* list = entry.find(key);
    return list && std::ranges::any_of(list->children(), [&](const Node& item) { return item.text() == word; });
}

/// How many numbers glam's own serializers write for a type; 0 for any other type.
std::size_t glam_length(std::string_view path) {
    if (!path.starts_with("glam::")) return 0;
    if (path.ends_with("Quat")) return 4;
    if (path.ends_with('A')) path.remove_suffix(1);
    const auto size = static_cast<std::size_t>(path.back() - '0');
    path.remove_suffix(1);
    return path.ends_with("Vec")      ? size
           : path.ends_with("Mat")    ? size * size
           : path.ends_with("Affine") ? size * (size + 1)
                                      : 0;
}

class Importer {
public:
    Importer(const Document& document, const Node& entries) : document_(document) {
        for (std::size_t i = 0; i < entries.size(); ++i) entries_.emplace(entries.key(i).text(), &entries.value(i));
        const Config preset = read_preset("bevy").value();
        for (const ConfigEntry& type : preset.at("types").entries()) preset_types_.insert(type.key.text());
    }

    Outline schema() const {
        Outline types = Outline::map();
        for (const auto& [path, entry] : entries_) {
            if (!builtin_name(path).empty() || preset_types_.contains(std::string(path))) continue;
            Outline type = definition(path, *entry);
            // `[f32; 3]` is an expression already, and would be defined by itself.
            if (type.text != path) types.with(std::string(path), std::move(type));
        }
        Outline schema = Outline::map();
        schema.with("version", {Outline::Shape::literal, "1"}).with("include", Outline::list({Outline::of("bevy")}));
        // Outside a scene a value is written as a map from its type path, and a list of such maps holds several.
        const auto sign = [](const char* path, const char* root) {
            return Outline::map().with("has", Outline::of(path)).with("root", Outline::of(root));
        };
        schema.with("recognize", Outline::list({sign("*::*", "TypeMap"), sign("[0].*::*", "Vec<TypeMap>")}));
        return schema.with("types", std::move(types));
    }

private:
    static std::string builtin_name(std::string_view path) {
        static const std::set<std::string_view> same{"bool", "char",  "f32", "f64", "i8",  "i16", "i32",  "i64",
                                                     "i128", "isize", "u8",  "u16", "u32", "u64", "u128", "usize"};
        static const std::set<std::string_view> strings{
            "alloc::string::String", "alloc::borrow::Cow<str>", "str", "&str", "std::path::PathBuf", "uuid::Uuid",
            "smol_str::SmolStr"};
        if (same.contains(path)) return std::string(path);
        return strings.contains(path) ? "String" : path == "bevy_ecs::entity::Entity" ? "Entity" : "";
    }

    [[nodiscard]] const Node& member(const Node& entry, std::string_view key) const {
        if (const Node* value = entry.find(key)) return *value;
        throw document_.error(entry, "expected the key '" + std::string(key) + "' in this entry of the registry");
    }

    [[nodiscard]] std::string_view referred_path(const Node& reference) const {
        constexpr std::string_view prefix = "#/$defs/";
        const std::string_view target = member(member(reference, "type"), "$ref").text();
        return target.substr(target.starts_with(prefix) ? prefix.size() : 0);
    }

    [[nodiscard]] std::string name_of(const Node& reference) const {
        const std::string_view path = referred_path(reference);
        if (std::string builtin = builtin_name(path); !builtin.empty()) return builtin;
        return entries_.contains(path) ? std::string(path) : "any";
    }

    [[nodiscard]] Outline members(const Node& entry) const {
        Outline list = Outline::list();
        const Node* items = entry.find("prefixItems");
        for (const Node& item : items ? items->children() : std::span<const Node>())
            list.values.push_back(Outline::of(name_of(item)));
        return list;
    }

    /// `required` has the order of the declaration, which `properties` lacks, but leaves out the Options.
    [[nodiscard]] Outline fields(const Node& entry) const {
        Outline map = Outline::map();
        const Node* properties = entry.find("properties");
        if (!properties || !properties->is_map()) return map;
        const Node* required = entry.find("required");
        for (const Node& name : required ? required->children() : std::span<const Node>()) {
            if (const Node* field = properties->find(name.text()))
                map.with(std::string(name.text()), Outline::of(name_of(*field)));
        }
        for (std::size_t i = 0; i < properties->size(); ++i) {
            const std::string_view name = properties->key(i).text();
            if (!lists(entry, "required", name))
                map.with(std::string(name), Outline::of(name_of(properties->value(i))));
        }
        return map;
    }

    [[nodiscard]] Outline enumeration(std::string_view path, const Node& entry) const {
        Outline variants = Outline::map();
        for (const Node& variant : member(entry, "oneOf").children()) {
            const Node* name = !variant.is_map()           ? &variant
                               : variant.find("shortPath") ? variant.find("shortPath")
                                                           : &member(variant, "long_name");
            variants.with(std::string(name->text()), variant.find("properties")    ? fields(variant)
                                                     : variant.find("prefixItems") ? members(variant)
                                                                                   : Outline());
            if (path.starts_with("core::option::Option<") && name->text() == "Some" &&
                variants.values.back().values.size() == 1) {
                return Outline::of("Option<" + variants.values.back().values[0].text + '>');
            }
        }
        // World files write a handle as the path of its asset.
        if (path.starts_with("bevy_asset::handle::Handle<"))
            variants.with("Path", Outline::list({Outline::of("String")}));
        return Outline::map().with("enum", std::move(variants));
    }

    [[nodiscard]] static Outline value(std::string_view path, const Node& entry) {
        const std::string_view json_type = entry.find("type") ? entry.find("type")->text() : "";
        if (path.ends_with("::Duration")) {
            return Outline::map().with(
                "struct", Outline::map().with("secs", Outline::of("u64")).with("nanos", Outline::of("u32")));
        }
        if (json_type == "boolean" || json_type == "string")
            return Outline::of(json_type == "string" ? "String" : "bool");
        if (json_type == "uint" || json_type == "int") return Outline::of(json_type == "int" ? "i128" : "u128");
        return json_type == "float" ? Outline::of("f64") : Outline::map().with("opaque", Outline::yes());
    }

    [[nodiscard]] std::string glam_scalar(const Node& entry, std::size_t depth = 0) const {
        const Node* properties = entry.find("properties");
        if (!properties || properties->size() == 0 || depth > 3) return "any";
        const auto inner = entries_.find(referred_path(properties->value(0)));
        const std::string name = name_of(properties->value(0));
        return name.starts_with("glam::") ? glam_scalar(*inner->second, depth + 1) : name;
    }

    [[nodiscard]] Outline reflected(std::string_view path, const Node& entry) const {
        const std::string_view kind = kind_field(entry) ? kind_field(entry)->text() : member(entry, "kind").text();
        // A field may be skipped when writing, and left out when reading.
        if (kind == "Struct") return Outline::map().with("struct", fields(entry)).with("partial", Outline::yes());
        if (kind == "TupleStruct")
            return Outline::map().with("tuple_struct", members(entry)).with("partial", Outline::yes());
        if (kind == "Tuple") return Outline::map().with("tuple", members(entry));
        if (kind == "Enum") return enumeration(path, entry);
        if (kind == "Map")
            return Outline::of("Map<" + name_of(member(entry, "keyType")) + ", " + name_of(member(entry, "valueType")) +
                               '>');
        if (kind != "List" && kind != "Set" && kind != "Array") return value(path, entry);
        const std::string item = name_of(member(entry, "items"));
        const std::string_view length = trim(path.substr(path.rfind(';') + 1, path.size() - path.rfind(';') - 2));
        if (kind == "Array" && parse_unsigned(length))
            return Outline::of('[' + item + "; " + std::string(length) + ']');
        return Outline::of((kind == "Set" ? "Set<" : "Vec<") + item + '>');
    }

    [[nodiscard]] Outline definition(std::string_view path, const Node& entry) const {
        Outline type = reflected(path, entry);
        if (const std::size_t length = glam_length(path); length > 0) {
            const Outline flat = Outline::of('[' + glam_scalar(entry) + "; " + std::to_string(length) + ']');
            return Outline::map().with("one_of", Outline::list({flat, std::move(type)}));
        }
        // A serializer of the type's own may write anything. Most are derived, and write the reflected form.
        const bool has_parts = type.shape == Outline::Shape::map && type.keys[0] != "opaque";
        if (!has_parts || !lists(entry, "reflectTypes", "Serialize")) return type;
        // A derived one may have serde's `rename_all`.
        if (type.keys[0] == "struct" || type.keys[0] == "enum") type.with("any_case", Outline::yes());
        if (type.keys[0] == "enum") return type;
        return Outline::map().with("one_of", Outline::list({std::move(type), Outline::of("any")}));
    }

    const Document& document_;
    std::map<std::string_view, const Node*> entries_;
    std::set<std::string> preset_types_;
};

}  // namespace

bool is_registry(const Node& root) {
    return registry_entries(root) != nullptr;
}

std::string import_registry(const Document& registry) {
    const Node* entries = registry_entries(registry.root());
    if (!entries) {
        throw registry.error(registry.root(),
                             "expected a type registry: a map from type paths to entries with a 'kind'",
                             "save the reply to the remote protocol's registry.schema, or Blenvy's registry.json");
    }
    return write_yaml(Importer(registry, *entries).schema(), "Imported from a Bevy type registry.");
}

}  // namespace reflectdiff
