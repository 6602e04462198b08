#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "api/reflect/handles.hpp"
#include "base/text.hpp"
#include "reflectdiff/describe/bridge.hpp"
#include "reflectdiff/entity.hpp"
#include "schema/evolution/heirs.hpp"
#include "schema/validate.hpp"

namespace reflectdiff::describe_detail {
namespace {

using reflect::Definition;

/// The text of a REFLECTDIFF_ATTRIBUTES, read.
class GivenAttributes {
public:
    GivenAttributes(std::string_view type, std::string_view yaml)
        : root_(reflect::read(Snapshot::parse(yaml.empty() ? "{}" : std::string(yaml),
                                              fmt::format("<attributes of {}>", type), Syntax::yaml),
                              {.schema = "none"})) {
        require_map(root_);
    }

    [[nodiscard]] std::optional<reflect::Value> key() const { return root_.find("key"); }

    [[nodiscard]] Definition on_type(Definition definition) const {
        for (const reflect::Value attribute : root_) {
            if (attribute.name() != "fields" && attribute.name() != "key")
                definition = definition.with(attribute.name(), attribute);
        }
        return definition;
    }

    /// Calls `add(position, attribute)` for each attribute of each of `names`.
    void on_members(const std::vector<std::string>& names,
                    const std::function<void(std::size_t, const reflect::Value&)>& add) const {
        const std::optional<reflect::Value> fields = root_.find("fields");
        if (!fields) return;
        for (const reflect::Value field : require_map(*fields)) {
            const auto found = std::ranges::find(names, field.name());
            if (found == names.end()) {
                throw reflect::Handles::of(field).error(fmt::format("'{}' is not in the description", field.name()),
                                                        suggest_one_of(field.name(), names));
            }
            for (const reflect::Value attribute : require_map(field))
                add(static_cast<std::size_t>(found - names.begin()), attribute);
        }
    }

private:
    static const reflect::Value& require_map(const reflect::Value& value) {
        if (value.shape() != reflect::Shape::map) throw reflect::Handles::of(value).expected("a map");
        return value;
    }

    reflect::Value root_;
};

/// A `default` is read into objects, and reading must not fail once it has begun.
void require_fitting_defaults(const Reflector& reflector) {
    for (const Type& type : reflector.types.all()) {
        const auto& fallback = type.attributes.default_value;
        if (const auto mismatch = fallback ? first_mismatch(fallback->root(), type, reflector) : std::nullopt)
            throw Error(fmt::format("the default {}: {}", fallback->source().text(), mismatch->message));
    }
}

}  // namespace

struct TypeCollector::State {
    /// `wanted`, or that with a number if it is taken or would hide a built-in type that the schema needs.
    std::string free_name(std::string_view wanted) {
        std::string name(wanted);
        for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}{}", wanted, number);
        return name;
    }

    /// The type for `purpose`, which is defined the first time that it is asked for.
    std::string once(const std::string& purpose, std::string_view wanted, const std::function<Definition()>& define) {
        if (const auto known = helpers.find(purpose); known != helpers.end()) return known->second;
        const std::string& name = helpers[purpose] = free_name(wanted);
        builder.type(name, define());
        return name;
    }

    reflect::SchemaBuilder builder;
    std::set<std::string> taken{"String", "bool", "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"};
    std::map<const void*, std::string> described;
    std::map<std::string, std::string> helpers;
    std::map<std::string, reflect::Value> keys;  ///< By the name of the element's type.
};

TypeCollector::TypeCollector() : state_(std::make_unique<State>()) {}
TypeCollector::~TypeCollector() = default;

std::string TypeCollector::structure(const void* identity, std::string_view name, std::string_view attributes,
                                     const std::function<Fields()>& fields) {
    if (const auto known = state_->described.find(identity); known != state_->described.end()) return known->second;
    const std::string& own_name = state_->described[identity] = state_->free_name(name);
    const GivenAttributes given(name, attributes);
    if (const std::optional<reflect::Value> key = given.key()) state_->keys.emplace(own_name, *key);
    Fields members = fields();
    std::vector<std::string> names;
    for (const reflect::FieldDefinition& member : members) names.push_back(member.name);
    given.on_members(names, [&](std::size_t position, const reflect::Value& attribute) {
        members[position].type = members[position].type.with(attribute.name(), attribute);
    });
    state_->builder.type(own_name, given.on_type(Definition::structure(members)));
    return own_name;
}

std::string TypeCollector::enumeration(const void* identity, std::string_view name, std::string_view attributes,
                                       const std::vector<std::string_view>& enumerators) {
    if (const auto known = state_->described.find(identity); known != state_->described.end()) return known->second;
    const std::string& own_name = state_->described[identity] = state_->free_name(name);
    const GivenAttributes given(name, attributes);
    const std::vector<std::string> names(enumerators.begin(), enumerators.end());
    std::vector<reflect::VariantDefinition> variants;
    for (const std::string& each : names) variants.push_back({each});
    given.on_members(names, [&](std::size_t position, const reflect::Value& attribute) {
        if (attribute.name() != "was") throw reflect::Handles::of(attribute).error("an enumerator can have only 'was'");
        if (attribute.shape() != reflect::Shape::list) variants[position].was.push_back(attribute.as<std::string>());
        for (const reflect::Value former : attribute) variants[position].was.push_back(former.as<std::string>());
    });
    state_->builder.type(own_name, given.on_type(Definition::enumeration(variants)));
    return own_name;
}

std::string TypeCollector::variant(std::span<const std::string> names, const std::vector<std::string>& types) {
    return state_->once("variant of " + join(types, " | "), join(names, "Or"), [&] {
        std::vector<reflect::VariantDefinition> variants;
        for (std::size_t i = 0; i < names.size(); ++i)
            variants.push_back({names[i], types[i].empty() ? std::nullopt : std::optional<Definition>(types[i])});
        return Definition::enumeration(variants);
    });
}

std::string TypeCollector::list(const std::string& element) {
    std::string expression = "Vec<" + element + '>';
    const auto key = state_->keys.find(element);
    if (key == state_->keys.end()) return expression;
    return state_->once(expression, element + "List", [&] { return Definition(expression).with("key", key->second); });
}

std::string TypeCollector::entity() {
    return state_->once("entity", "EntityId", [] {
        return Definition("u64")
            .with("refers", entity_space)
            .with("none", std::to_string(Entity::placeholder().bits()));
    });
}

std::string TypeCollector::unit() {
    return state_->once("unit", "Empty", [] { return Definition::structure({}); });
}

reflect::Schema TypeCollector::finish(const std::string& root) const {
    reflect::Schema schema = state_->builder.root(root).build(root);
    require_fitting_defaults(*reflect::Handles::of(schema).reflector());
    return schema;
}

std::vector<std::string> variant_names(const std::vector<std::string_view>& labels) {
    std::vector<std::string> names;
    for (const std::string_view label : labels) {
        const std::string word(last_word(label));
        std::string name = word;
        for (int number = 2; std::ranges::find(names, name) != names.end(); ++number)
            name = fmt::format("{}_{}", word, number);
        names.push_back(std::move(name));
    }
    return names;
}

}  // namespace reflectdiff::describe_detail
