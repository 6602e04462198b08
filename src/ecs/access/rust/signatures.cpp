#include "ecs/access/rust/signatures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/manifest/parameters.hpp"

namespace reflectdiff::access::rust {
namespace {

constexpr std::size_t derived_depth_limit = 64;
constexpr std::size_t derived_term_limit = 10'000;

/// Whether the arguments of one of Bevy's types are parameters or query terms themselves, and not components.
bool holds_terms(std::string_view name) {
    static const std::unordered_set<std::string_view> names{
        "Query",           "SQuery", "Single", "Populated",  "Option",
        "Result",          "If",     "When",   "ParamSet",   "StaticSystemParam",
        "SystemParamItem", "Or",     "AnyOf",  "NestedQuery"};
    return names.contains(name);
}

void make_read_only(RustType& term) {
    if (term.shape == RustType::Shape::mutable_reference) term.shape = RustType::Shape::reference;
    if (term.is_reference()) return;
    if (term.name == "Mut") term.name = "Ref";
    if (term.name == "Write") term.name = "Read";
    if (term.name.starts_with("EntityMut")) term.name = replace_all(term.name, "Mut", "Ref");
    for (RustType& argument : term.arguments) make_read_only(argument);
}

/// A type that the vocabulary will refuse, whatever Bevy's types are called.
RustType foreign(RustType type) {
    type.name = type.module + type.name + "::";
    type.module.clear();
    return type;
}

}  // namespace

SignatureReader::SignatureReader(TypeResolver& types, Rules release,
                                 const std::function<void(Vocabulary&)>& define_aliases)
    : types_(types), scratch_{.rules = release, .release = release}, vocabulary_(scratch_) {
    if (define_aliases) define_aliases(vocabulary_);
}

RustType SignatureReader::fields_of_derived(const Item& item, const RustType& type, std::size_t depth) {
    RustType tuple{.shape = RustType::Shape::tuple, .site = type.site};
    Context context = types_.context_of(item, type.arguments);
    context.generics.emplace_back("Self", type);
    for (const Field& field : fields_of(item.parameters, *item.scope->crate, item.has_named_fields)) {
        RustType member = types_.resolve(field.type, context);
        tuple.arguments.push_back(item.derives == Item::Derives::bundle ? bundle_members(std::move(member), depth + 1)
                                                                        : with_fields(std::move(member), depth + 1));
    }
    if (item.derives == Item::Derives::read_only_query_data) make_read_only(tuple);
    return tuple;
}

RustType SignatureReader::bundle_members(RustType type, std::size_t depth) {
    if (depth > derived_depth_limit || ++terms_ > derived_term_limit) return {.name = "?", .site = type.site};
    const Item* item = types_.item_of(type);
    if (item && item->derives == Item::Derives::bundle) return fields_of_derived(*item, type, depth);
    if (!type.is_tuple()) return type;
    for (RustType& member : type.arguments) member = bundle_members(std::move(member), depth + 1);
    return type;
}

RustType SignatureReader::with_fields(RustType type, std::size_t depth) {
    if (depth > derived_depth_limit || ++terms_ > derived_term_limit) return {.name = "?", .site = type.site};
    if (type.is_reference()) {
        RustType& target = type.arguments.front();
        if (depth == 0 && !target.module.empty()) target = foreign(std::move(target));
        return type;
    }
    const Item* item = types_.item_of(type);
    if (item && item->derives != Item::Derives::nothing && item->derives != Item::Derives::bundle)
        return fields_of_derived(*item, type, depth);
    if (vocabulary_.has_alias(type.name)) {
        type.module.clear();
        return type;
    }
    // What a filtered entity may touch is decided at run time, and to take it as everything would be a guess.
    if (!type.module.empty() || type.name.starts_with("FilteredEntity") || type.shape == RustType::Shape::projection)
        return foreign(std::move(type));
    for (RustType& argument : type.arguments) {
        if (type.is_tuple() || holds_terms(type.name)) argument = with_fields(std::move(argument), depth + 1);
        if (type.name.ends_with("Except")) argument = bundle_members(std::move(argument), depth + 1);
        if (type.name == "Result") break;  // Its second argument is an error.
    }
    return type;
}

std::optional<RustType> SignatureReader::known_part(RustType type, const Field& parameter, Signature& signature) {
    if (type.is_tuple()) {
        for (RustType& member : std::exchange(type.arguments, {})) {
            if (auto known = known_part(std::move(member), parameter, signature))
                type.arguments.push_back(std::move(*known));
        }
        return type;
    }
    System system;
    std::optional<DeclarationSite> unknown;
    try {
        read_parameters(std::span(&type, 1), vocabulary_, system);
    } catch (const Error&) {
        unknown = type.site;
    }
    if (const std::vector<UnknownType> found = vocabulary_.take_unknown_types(); !found.empty())
        unknown = found.front().site;
    if (!unknown && !is_unreadable(type)) {
        signature.exclusive_count += system.is_exclusive ? 1 : 0;
        signature.has_ordinary = signature.has_ordinary || system.parameters.front().is_ordinary;
        signature.has_access = signature.has_access || !system.claims.empty() || system.is_exclusive;
        signature.only_reads =
            signature.only_reads && !system.is_exclusive && total_access(system.claims).writes().empty();
        return type;
    }
    const DeclarationSite own = (parameter.type.empty() ? parameter.pattern : parameter.type).site();
    const DeclarationSite part = unknown && unknown->file && !parameter.type.empty() ? *unknown : own;
    const bool is_inside = part.file == own.file && part.span.begin >= own.span.begin && part.span.end <= own.span.end;
    const std::string name = abbreviate(part.place().marked, 60);
    signature.warnings.push_back(
        (is_inside ? part : own)
            .warning(fmt::format("cannot tell what '{}' reads and writes, so the {} is left out", name,
                                 is_inside ? "parameter" : "part of this parameter that has it"),
                     "for a dependency's type, 'cargo fetch' brings its source; any type can be given under 'aliases' "
                     "in a manifest that includes this source"));
    return std::nullopt;
}

const Signature& SignatureReader::read(const Value& function) {
    const std::string key = fmt::format("{} {}", label_of_function(function).id, function.parameters.position());
    const auto [entry, is_new] = signatures_.try_emplace(key);
    Signature& signature = entry->second;
    if (!is_new) return signature;
    std::vector<Field> parameters = fields_of(function.parameters, *function.context.scope->crate);
    const std::vector<Tokens> types = function.parameter_types.split_types();
    for (std::size_t index = 0; index < std::min(parameters.size(), types.size()); ++index) {
        if (parameters[index].type.empty()) parameters[index].type = types[index];
    }
    for (const Field& parameter : parameters) {
        terms_ = 0;
        RustType type = with_fields(types_.resolve(parameter.type, function.context), 0);
        if (auto known = known_part(std::move(type), parameter, signature))
            signature.parameters.push_back(std::move(*known));
    }
    return signature;
}

}  // namespace reflectdiff::access::rust
