#include "ecs/access/rust/names.hpp"

#include <algorithm>

namespace reflectdiff::access::rust {
namespace {

/// Imports that lead through one another.
constexpr std::size_t import_depth_limit = 64;

bool is_in_namespace(const Item& item, Namespace space) {
    if (item.kind == Item::Kind::structure) return true;
    return (item.kind == Item::Kind::function || item.kind == Item::Kind::constant) == (space == Namespace::values);
}

std::optional<Referent> variant_among(const std::vector<const Item*>& enumerations, std::string_view name) {
    for (const Item* enumeration : enumerations) {
        for (const std::string_view variant : variants_of(*enumeration)) {
            if (variant == name) return Referent{.item = enumeration, .rest = {variant}};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Referent> NameResolver::declared_in(const Module& module, std::string_view name, Namespace space,
                                                  const Module& user) {
    const auto found = module.names.find(name);
    if (found == module.names.end()) return std::nullopt;
    std::optional<Referent> external;
    for (const Declaration& declaration : found->second) {
        if (declaration.visible_within && !user.is_within(*declaration.visible_within)) continue;
        if (const Item* item = declaration.item) {
            if (!is_in_namespace(*item, space)) continue;
            return item->kind == Item::Kind::module ? Referent{.module = item->inner} : Referent{.item = item};
        }
        // While an import is being resolved its entry is empty, so `use player::player` does not find itself.
        const auto [entry, is_new] = imports_.try_emplace({&declaration, space});
        if (is_new) {
            const Referent target = resolve(module, declaration.path, space);
            const Namespace other = space == Namespace::types ? Namespace::values : Namespace::types;
            const bool is_of_other_namespace =
                target.is_external() ? target.crate.empty() && !resolve(module, declaration.path, other).is_external()
                                     : target.module && space == Namespace::values;
            if (!is_of_other_namespace) entry->second = target;
        }
        if (entry->second && !entry->second->is_external()) return entry->second;
        if (entry->second) external = entry->second;
    }
    return external;
}

NameResolver::Globs& NameResolver::globs_of(const Module& module) {
    const auto [entry, is_new] = globs_.try_emplace(&module);
    Globs& globs = entry->second;
    if (!is_new) return globs;
    ++open_globs_;
    // One glob may name a module that a later one brings in, so those that fail are tried once more.
    std::vector<const Declaration*> pending;
    for (const Declaration& glob : module.globs) pending.push_back(&glob);
    for (int round = 0; round < 2; ++round) {
        for (const Declaration* glob : std::exchange(pending, {})) {
            const Referent target = resolve(module, glob->path, Namespace::types);
            if (target.is_external() && target.crate.empty()) pending.push_back(glob);
            if (target.item && target.item->kind == Item::Kind::enumeration) globs.enumerations.push_back(target.item);
            if (!target.module || target.module == &module) continue;
            (module.is_within(*target.module) ? globs.ancestors : globs.others).push_back(target.module);
            if (glob->is_public) globs.public_ones.push_back(target.module);
        }
    }
    --open_globs_;
    globs.is_complete = true;
    return globs;
}

const NameResolver::Reach& NameResolver::reach_from(std::vector<const Module*> modules, std::optional<Reach>& cache,
                                                    Reach& scratch) {
    bool is_complete = true;
    for (std::size_t next = 0; next < modules.size(); ++next) {
        if (!scratch.ranks.try_emplace(modules[next], next).second) continue;
        const Globs& globs = globs_of(*modules[next]);
        is_complete = is_complete && globs.is_complete;
        modules.insert(modules.end(), globs.public_ones.begin(), globs.public_ones.end());
        scratch.enumerations.insert(scratch.enumerations.end(), globs.enumerations.begin(), globs.enumerations.end());
    }
    if (cache) return *cache;
    if (!is_complete) return scratch;
    return cache.emplace(std::move(scratch));
}

std::optional<Referent> NameResolver::found_in(const Reach& reach, std::string_view name, Namespace space,
                                               const Module& user) {
    std::vector<std::pair<std::size_t, const Module*>> candidates;
    const std::vector<const Module*>& exporters = crates_.exporters_of(name);
    if (exporters.size() < reach.ranks.size()) {
        for (const Module* module : exporters) {
            if (const auto rank = reach.ranks.find(module); rank != reach.ranks.end())
                candidates.emplace_back(rank->second, module);
        }
    } else {
        for (const auto& [module, rank] : reach.ranks) candidates.emplace_back(rank, module);
    }
    std::ranges::sort(candidates);
    for (const auto& [rank, module] : candidates) {
        if (auto found = declared_in(*module, name, space, user)) return found;
    }
    return space == Namespace::values ? variant_among(reach.enumerations, name) : std::nullopt;
}

std::optional<Referent> NameResolver::exported_by(const Module& module, std::string_view name, Namespace space,
                                                  const Module& user) {
    if (auto found = declared_in(module, name, space, user)) return found;
    if (module.globs.empty()) return std::nullopt;
    std::optional<Reach>& cache = globs_of(module).reach_of_module;
    Reach scratch;
    return found_in(cache ? *cache : reach_from({&module}, cache, scratch), name, space, user);
}

std::optional<Referent> NameResolver::through_globs(const Module& module, std::string_view name, Namespace space) {
    constexpr std::size_t most_tried_in_turn = 8;
    Globs& globs = globs_of(module);
    std::optional<Referent> found;
    if (globs.others.size() > most_tried_in_turn && globs.is_complete) {
        std::optional<Reach>& cache = globs.reach_of_others;
        Reach scratch;
        found = found_in(cache ? *cache : reach_from(globs.others, cache, scratch), name, space, module);
    } else {
        for (std::size_t index = 0; !found && index < globs.others.size(); ++index)
            found = exported_by(*globs.others[index], name, space, module);
    }
    for (std::size_t index = 0; !found && index < globs.ancestors.size(); ++index)
        found = seen_inside(*globs.ancestors[index], name, space);
    return found || space == Namespace::types ? found : variant_among(globs.enumerations, name);
}

std::optional<Referent> NameResolver::seen_inside(const Module& module, std::string_view name, Namespace space) {
    if (auto found = declared_in(module, name, space, module)) return found;
    if (module.globs.empty()) return std::nullopt;
    auto& seen = seen_through_globs_[&module][static_cast<std::size_t>(space)];
    const std::string key(name);
    if (const auto [known, is_new] = seen.try_emplace(key); !is_new) return known->second;
    std::optional<Referent> found = through_globs(module, name, space);
    if (found || open_globs_ == 0) {
        seen[key] = found;
    } else {
        seen.erase(key);  // A glob that is still being resolved may yet bring it in.
    }
    return found;
}

std::optional<Referent> NameResolver::first_segment(const Module& scope, std::string_view name, Namespace space) {
    if (name == "crate") return Referent{.module = &scope.crate->modules.front()};
    if (name == "self" || name == "super") return Referent{.module = &scope.named()};
    if (auto found = declared_in(scope, name, space, scope)) return found;
    if (!scope.is_block && space == Namespace::types && name.front() >= 'a') {
        if (const auto found = crates_.extern_crate(*scope.crate, name))
            return found->crate ? Referent{.module = &found->crate->modules.front()} : Referent{.crate = found->name};
    }
    if (auto found = seen_inside(scope, name, space)) return found;
    return scope.is_block ? first_segment(*scope.parent, name, space) : std::nullopt;
}

Referent NameResolver::resolve(const Module& scope, std::span<const std::string_view> path, Namespace space) {
    if (!path.empty() && path.front().empty()) path = path.subspan(1);
    if (path.empty() || path.front().empty() || depth_ >= import_depth_limit)
        return {.rest = {path.begin(), path.end()}};
    ++depth_;
    const auto space_at = [&](std::size_t index) { return index + 1 == path.size() ? space : Namespace::types; };
    Referent current = first_segment(scope, path[0], space_at(0)).value_or(Referent{.rest = {path[0]}});
    for (std::size_t index = path[0] == "super" ? 0 : 1; index < path.size(); ++index) {
        const std::string_view name = path[index];
        const Module* module = current.module;
        if (!module) {
            current.rest.push_back(name);
        } else if (name == "super") {
            current.module = module->parent ? &module->parent->named() : module;
        } else {
            current = (scope.is_within(*module) ? seen_inside(*module, name, space_at(index))
                                                : exported_by(*module, name, space_at(index), scope))
                          .value_or(Referent{.rest = {name}});
        }
    }
    --depth_;
    return current;
}

}  // namespace reflectdiff::access::rust
