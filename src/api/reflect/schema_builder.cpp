// A schema that is built in code is written as YAML and read back, so that one loader checks every schema.
#include <algorithm>

#include "api/reflect/handles.hpp"
#include "schema/writer.hpp"

namespace reflectdiff::reflect {

struct Definition::State {
    Outline outline;

    static Definition of(Outline outline) {
        return Definition(std::make_shared<const State>(State{std::move(outline)}));
    }
    static Definition of(const char* form, Outline inside) { return of(Outline::map().with(form, std::move(inside))); }

    static Outline list_of(const std::vector<Definition>& definitions) {
        Outline list = Outline::list();
        for (const Definition& definition : definitions) list.values.push_back(definition.state_->outline);
        return list;
    }

    static Outline of_variant(const VariantDefinition& variant) {
        std::string form = "tuple_struct";
        Outline payload;
        if (variant.payload) {
            const Outline& given = variant.payload->state_->outline;
            const bool is_own_form = given.keys.size() == 1 && (given.keys[0] == "struct" || given.keys[0] == form);
            if (is_own_form) form = given.keys[0];
            payload = is_own_form ? given.values[0] : Outline::list({given});
        }
        if (variant.was.empty()) return payload;
        Outline names = Outline::list();
        for (const std::string& name : variant.was) names.values.push_back(Outline::of(name));
        Outline renamed = Outline::map().with("was", std::move(names));
        if (variant.payload) renamed.with(form, std::move(payload));
        return renamed;
    }
};

namespace {

Outline outline_of(const Value& value) {
    Outline outline = value.shape() == Shape::map ? Outline::map() : Outline::list();
    switch (value.shape()) {
        case Shape::absent:
        case Shape::null: return {};
        case Shape::boolean: return {Outline::Shape::literal, value.json()};
        case Shape::number: return {Outline::Shape::literal, value.digits()};
        case Shape::string: return Outline::of(value.as<std::string>());
        case Shape::list:
            for (const Value element : value) outline.values.push_back(outline_of(element));
            break;
        case Shape::map:
            for (const Value entry : value) outline.with(entry.name(), outline_of(entry));
    }
    return outline;
}

}  // namespace

Definition::Definition(std::string expression) : Definition(State::of(Outline::of(std::move(expression)))) {}

Definition Definition::structure(const std::vector<FieldDefinition>& fields) {
    Outline map = Outline::map();
    for (const FieldDefinition& field : fields) map.with(field.name, field.type.state_->outline);
    return State::of("struct", std::move(map));
}

Definition Definition::tuple(const std::vector<Definition>& members) {
    return State::of("tuple", State::list_of(members));
}

Definition Definition::tuple_struct(const std::vector<Definition>& members) {
    return State::of("tuple_struct", State::list_of(members));
}

Definition Definition::enumeration(const std::vector<VariantDefinition>& variants) {
    Outline map = Outline::map();
    Outline names = Outline::list();
    for (const VariantDefinition& variant : variants) {
        map.with(variant.name, State::of_variant(variant));
        names.values.push_back(Outline::of(variant.name));
    }
    const auto is_null = [](const Outline& payload) { return payload.shape == Outline::Shape::null; };
    return State::of("enum", std::ranges::all_of(map.values, is_null) ? std::move(names) : std::move(map));
}

Definition Definition::one_of(const std::vector<Definition>& alternatives) {
    return State::of("one_of", State::list_of(alternatives));
}

Definition Definition::with(const std::string& attribute, const Literal& value) const {
    const Outline& own = state_->outline;
    Outline map = own.shape == Outline::Shape::map ? own : Outline::map().with("type", own);
    return State::of(map.with(attribute, outline_of(value.value())));
}

SchemaBuilder& SchemaBuilder::include(std::string name) {
    includes_.push_back(std::move(name));
    return *this;
}

SchemaBuilder& SchemaBuilder::root(Definition definition) {
    root_ = std::move(definition);
    return *this;
}

SchemaBuilder& SchemaBuilder::type(std::string name, Definition definition) {
    types_.emplace_back(std::move(name), std::move(definition));
    return *this;
}

SchemaBuilder& SchemaBuilder::rule(const std::string& pattern, const std::string& attribute, const Literal& value) {
    rules_.push_back(Definition::State::of("path", Outline::of(pattern)).with(attribute, value));
    return *this;
}

Schema SchemaBuilder::build(std::string name) const {
    Outline schema = Outline::map().with("version", {Outline::Shape::literal, "1"});
    if (!includes_.empty()) schema.with("include", Definition::State::list_of({includes_.begin(), includes_.end()}));
    if (root_) schema.with("root", root_->state_->outline);
    Outline types = Outline::map();
    for (const auto& [type_name, definition] : types_) types.with(type_name, definition.state_->outline);
    if (!types_.empty()) schema.with("types", std::move(types));
    if (!rules_.empty()) schema.with("rules", Definition::State::list_of(rules_));
    return Schema::parse(write_yaml(schema), std::move(name));
}

}  // namespace reflectdiff::reflect
