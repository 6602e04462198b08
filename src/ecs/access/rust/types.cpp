#include "ecs/access/rust/types.hpp"

#include <algorithm>

#include "ecs/access/manifest/engine_facts.hpp"
#include "ecs/access/manifest/parameters.hpp"

namespace reflectdiff::access::rust {
namespace {

/// What one written type may grow to through aliases and generics. Past these it is unreadable.
constexpr std::size_t resolved_depth_limit = 48;
constexpr std::size_t resolved_term_limit = 5'000;

RustType unreadable_type(DeclarationSite site = {}) {
    return {.name = "?", .site = site};
}

struct GenericParameter {
    std::string_view name;
    Tokens fallback;
};

std::vector<GenericParameter> generic_parameters(const Tokens& generics) {
    std::vector<GenericParameter> parameters;
    for (Tokens part : generics.split_types()) {
        while (part.take("#")) part.take_group();
        part.take("const");
        if (!part.is_word()) continue;
        const std::string_view name = part.peek();
        part.take_type({"="});
        part.take("=");
        parameters.push_back({name, part});
    }
    return parameters;
}

/// Fills the open generics of an `impl` block so that its type, `pattern`, becomes `actual`. False if none can.
bool unify(const RustType& pattern, const RustType& actual, const Context& open, Context& filled) {
    for (std::size_t index = 0; index + 1 < open.generics.size(); ++index) {
        const RustType& generic = open.generics[index].second;
        if (generic.name != pattern.name || generic.module != pattern.module) continue;
        filled.generics[index].second = actual;
        return true;
    }
    // An argument that was left to inference fits whatever the block asks for.
    if (actual.is_open_generic) return true;
    if (pattern.shape != actual.shape || pattern.name != actual.name) return false;
    if (is_declared_in_source(pattern) && pattern.module != actual.module) return false;
    for (std::size_t index = 0; index < std::min(pattern.arguments.size(), actual.arguments.size()); ++index) {
        if (!unify(pattern.arguments[index], actual.arguments[index], open, filled)) return false;
    }
    return true;
}

std::string key_of_head(const RustType& type) {
    return is_declared_in_source(type) ? type.module + type.name : type.name;
}

void strip_modules(RustType& type, bool keeps_declared) {
    if (!keeps_declared || !is_declared_in_source(type) ||
        is_engine_crate(type.module.substr(0, type.module.find(':'))))
        type.module.clear();
    for (RustType& argument : type.arguments) strip_modules(argument, keeps_declared);
}

}  // namespace

const RustType* Context::generic(std::string_view name) const {
    const RustType* innermost = nullptr;
    for (const auto& [declared, type] : generics) {
        if (declared == name) innermost = &type;
    }
    return innermost;
}

Label& Label::operator+=(const Label& other) {
    id += other.id;
    brief += other.brief;
    return *this;
}

Label& Label::operator+=(std::string_view text) {
    id += text;
    brief += text;
    return *this;
}

bool is_declared_in_source(const RustType& type) {
    return !type.module.empty() && !type.module.starts_with("::");
}

bool is_unreadable(const RustType& type) {
    return type.name == "?" || std::ranges::any_of(type.arguments, is_unreadable);
}

Label label_of(const RustType& type) {
    RustType copy = type;
    strip_modules(copy, true);
    Label label{.id = copy.text()};
    strip_modules(copy, false);
    label.brief = copy.text();
    return label;
}

Label label_of_arguments(std::span<const RustType> arguments) {
    return label_of({.arguments = {arguments.begin(), arguments.end()}});
}

std::vector<std::string_view> generic_names(const Tokens& generics) {
    std::vector<std::string_view> names;
    for (const GenericParameter& parameter : generic_parameters(generics)) names.push_back(parameter.name);
    return names;
}

RustType TypeResolver::external_type(const std::string& crate, std::string_view name) {
    const bool is_common = crate.empty() || is_known_crate(crate);
    return {.module = is_common ? "" : "::" + crate + "::", .name = std::string(name)};
}

const Item* TypeResolver::item_of(const RustType& type) const {
    const auto found = is_declared_in_source(type) ? items_.find(type.module + type.name) : items_.end();
    return found == items_.end() ? nullptr : found->second;
}

Context TypeResolver::context_of(const Item& item, std::span<const RustType> arguments, Context outer) {
    outer.scope = item.scope;
    std::size_t index = 0;
    for (const GenericParameter& parameter : generic_parameters(item.generics)) {
        const RustType* given = index < arguments.size() && arguments[index].name != "_" ? &arguments[index] : nullptr;
        ++index;
        const RustType open{
            .module = path_of(item) + "::", .name = std::string(parameter.name), .is_open_generic = true};
        outer.generics.emplace_back(parameter.name, given                        ? *given
                                                    : parameter.fallback.empty() ? open
                                                                                 : resolve(parameter.fallback, outer));
    }
    return outer;
}

Context TypeResolver::context_of(const Impl& impl) {
    Context context{impl.scope};
    const std::string module = path_of({.scope = impl.scope, .owner = &impl});
    for (const std::string_view name : generic_names(impl.generics))
        context.generics.emplace_back(name,
                                      RustType{.module = module, .name = std::string(name), .is_open_generic = true});
    const RustType any_implementor{.module = module, .name = "Self", .is_open_generic = true};
    context.generics.emplace_back("Self", impl.self_type.empty() ? any_implementor : resolve(impl.self_type, context));
    return context;
}

RustType TypeResolver::type_of(const Item& item, std::vector<RustType> arguments) {
    // Inside Bevy's own crates, the types that rcheck knows by name keep that meaning.
    const bool is_known =
        item.scope->crate->is_engine &&
        (is_core_type(item.name) || item.name == "App" || item.name == "SubApp" || item.name == "Schedule" ||
         (item.derives == Item::Derives::nothing && engine_type(release_, item.name)));
    if (is_known) return {.name = item.name, .arguments = std::move(arguments)};
    Context context = context_of(item, arguments);
    if (item.kind == Item::Kind::alias) return resolve(item.type, context);
    RustType type{.module = item.scope->path + "::", .name = item.name};
    for (auto& [name, argument] : context.generics) type.arguments.push_back(std::move(argument));
    items_.try_emplace(type.module + type.name, &item);
    return type;
}

void TypeResolver::index_new_impls() {
    // Resolving one block's type may read another crate, or ask for a member in turn.
    while (indexed_crates_ < crates_.all().size()) {
        const std::size_t outer_depth = std::exchange(depth_, 0);
        for (const Impl& impl : crates_.all()[indexed_crates_++].impls) {
            if (impl.self_type.empty()) continue;
            Context context = context_of(impl);
            const std::string key = key_of_head(*context.generic("Self"));
            impls_[key].push_back({&impl, std::move(context)});
        }
        depth_ = outer_depth;
    }
}

std::optional<Member> TypeResolver::member(const RustType& type, std::string_view name, std::string_view trait) {
    index_new_impls();
    const auto blocks = impls_.find(key_of_head(type));
    if (blocks == impls_.end()) return std::nullopt;
    for (const auto& [impl, open] : blocks->second) {
        if (!trait.empty() && impl->trait_name != trait) continue;
        const Impl* holder = impl;
        if (!impl->members.contains(name) && !impl->trait.empty()) {
            const Item* declared = names_.resolve(*impl->scope, std::array{impl->trait_name}, Namespace::types).item;
            if (declared && declared->defaults) holder = declared->defaults;
        }
        const auto found = holder->members.find(name);
        if (found == holder->members.end()) continue;
        Context context = open;
        if (!unify(*open.generic("Self"), type, open, context)) continue;
        context.generics.back().second = type;
        context.scope = holder->scope;
        return Member{found->second, std::move(context)};
    }
    return std::nullopt;
}

RustType TypeResolver::project(RustType owner, std::string_view name) {
    if (const Item* data = item_of(owner); data && name == "ReadOnly" && data->derives == Item::Derives::query_terms) {
        const std::string twin = data->name + "ReadOnly";
        return type_of(*data->scope->names.at(twin).front().item, std::move(owner.arguments));
    }
    const std::optional<Member> found = member(owner, name);
    if (found && found->item->kind == Item::Kind::alias && !found->item->type.empty())
        return resolve(found->item->type, found->context);
    return {.shape = RustType::Shape::projection, .name = std::string(name), .arguments = {std::move(owner)}};
}

RustType TypeResolver::copy_of(const RustType& type, std::size_t depth) {
    if (++terms_ > resolved_term_limit || depth > resolved_depth_limit) return unreadable_type();
    RustType copy{.shape = type.shape,
                  .module = type.module,
                  .name = type.name,
                  .site = type.site,
                  .is_open_generic = type.is_open_generic};
    for (const RustType& argument : type.arguments) copy.arguments.push_back(copy_of(argument, depth + 1));
    return copy;
}

RustType TypeResolver::resolve_path(const RustType& written, std::vector<RustType> arguments, const Context& context) {
    if (written.module.starts_with("dyn ")) return {.name = "dyn " + written.name, .arguments = std::move(arguments)};
    std::vector<std::string_view> path = split(written.module, ':');
    std::erase(path, "");
    path.emplace_back(written.name);
    if (const RustType* generic = context.generic(path.front())) {
        RustType type = copy_of(*generic, depth_);
        for (const std::string_view name : std::span(path).subspan(1)) type = project(std::move(type), name);
        return type;
    }
    const Referent referent = names_.resolve(*context.scope, path, Namespace::types);
    if (referent.item && referent.rest.empty()) return type_of(*referent.item, std::move(arguments));
    if (referent.item) return project(type_of(*referent.item, {}), referent.rest.back());
    RustType type = external_type(referent.crate, referent.rest.empty() ? written.name : referent.rest.back());
    type.arguments = std::move(arguments);
    return type;
}

RustType TypeResolver::resolve(const RustType& written, const Context& context) {
    if (++terms_ > resolved_term_limit || depth_ > resolved_depth_limit) return unreadable_type(written.site);
    ++depth_;
    std::vector<RustType> arguments;
    for (const RustType& argument : written.arguments) arguments.push_back(resolve(argument, context));
    RustType type;
    if (written.shape == RustType::Shape::path) {
        type = resolve_path(written, std::move(arguments), context);
    } else if (written.shape == RustType::Shape::projection) {
        type = project(std::move(arguments.front()), written.name);
    } else {
        type = {.shape = written.shape, .arguments = std::move(arguments)};
    }
    --depth_;
    type.site = written.site;
    return type;
}

RustType TypeResolver::resolve(const Tokens& type, const Context& context) {
    if (depth_ == 0) terms_ = 0;
    if (type.empty()) return unreadable_type(type.site());
    RustType written;
    try {
        written = parse_rust_type(type.text(), type.site());
    } catch (const Error&) {
        return unreadable_type(type.site());
    }
    return resolve(written, context);
}

}  // namespace reflectdiff::access::rust
