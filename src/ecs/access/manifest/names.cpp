#include "ecs/access/manifest/names.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/access/claim.hpp"

namespace reflectdiff::access {
namespace {

std::size_t path_length(const TypeName& name) {
    std::size_t length = 0;
    for (const std::string& path : name.modules) length += path.size();
    return length;
}

bool fits_pattern(std::string_view pattern, std::string_view name) {
    const std::vector<std::string_view> pieces = split(pattern, '*');
    if (!name.starts_with(pieces.front())) return false;
    name.remove_prefix(pieces.front().size());
    if (pieces.size() == 1) return name.empty();
    for (const std::string_view piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
        const std::size_t found = name.find(piece);
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + piece.size());
    }
    return name.ends_with(pieces.back());
}

}  // namespace

Error ambiguous_name(const DeclarationSite& site, const std::string& name, const std::string& one,
                     const std::string& other) {
    return site.error(fmt::format("'{}' could be '{}' or '{}'", name, one, other), "write more of its path");
}

ComponentNames::ComponentNames() {
    entries_.push_back({TypeName("(any component)"), {}, Use::full_path, unnamed_component});
}

ComponentId ComponentNames::add(TypeName name, DeclarationSite site, Use use) {
    const ComponentId id{static_cast<std::uint32_t>(entries_.size())};
    by_key_[name.key].push_back(id);
    entries_.push_back({std::move(name), site, use, id});
    return id;
}

ComponentId ComponentNames::mention(std::string_view spelling, DeclarationSite site, Use use) {
    const auto [found, is_new] = by_spelling_.try_emplace(std::string(spelling), entries_.size());
    if (is_new) return add(TypeName(spelling), site, use);
    Entry& known = entries_[found->second];
    if (use == Use::full_path || known.use == Use::resource) known.use = use;
    return known.id;
}

bool ComponentNames::settle_namesakes(std::vector<ComponentId>& namesakes) {
    const auto rank = [&](ComponentId id) {
        const Entry& e = entry(id);
        return std::tuple(e.use == Use::full_path, path_length(e.name), std::string_view(e.name.text));
    };
    std::ranges::sort(namesakes, std::greater(), rank);
    std::vector<ComponentId> distinct;
    for (const ComponentId id : namesakes) {
        Entry& next = entries_[static_cast<std::size_t>(id)];
        std::vector<ComponentId> fits;
        for (const ComponentId fuller : distinct) {
            const bool are_full = next.use == Use::full_path && entry(fuller).name.modules == next.name.modules;
            if (are_full || entry(fuller).name.text == next.name.text) {
                fits = {fuller};
                break;
            }
            if (next.use != Use::full_path && entry(fuller).name.agrees_with(next.name)) fits.push_back(fuller);
        }
        if (fits.size() > 1) throw ambiguous_name(next.site, next.name.text, full(fits[1]), full(fits[0]));
        if (fits.empty()) distinct.push_back(id);
        next.id = fits.empty() ? id : fits.front();
    }
    return std::exchange(namesakes, distinct).size() != distinct.size();
}

bool ComponentNames::settle() {
    bool merged = false;
    for (auto& [key, namesakes] : by_key_) {
        if (namesakes.size() > 1 && settle_namesakes(namesakes)) merged = true;
    }
    return merged;
}

ComponentId ComponentNames::well_known(std::string_view path) {
    TypeName name(path);
    for (const ComponentId id : by_key_[name.key]) {
        if (entry(id).name.agrees_with(name)) return id;
    }
    const ComponentId id = add(name, {}, Use::full_path);
    if (by_key_[name.key].size() == 1) entries_.back().name.text = name.brief;
    return id;
}

ComponentSet ComponentNames::matching(std::string_view pattern) const {
    const TypeName wanted(pattern);
    const bool has_path = contains(pattern, "::");
    std::vector<ComponentId> ids;
    for (const Entry& known : std::span(entries_).subspan(1)) {
        const bool fits =
            has_path ? fits_pattern(wanted.text, known.name.text) || fits_pattern("*::" + wanted.text, known.name.text)
                     : fits_pattern(wanted.key, known.name.key) || fits_pattern(wanted.brief, known.name.brief);
        if (fits) ids.push_back(known.id);
    }
    return ComponentSet(std::move(ids));
}

std::vector<std::size_t> ComponentNames::match(std::span<const std::string> paths, const std::string& origin) const {
    std::map<ComponentId, std::vector<std::size_t>> fits;
    std::map<ComponentId, std::size_t> same;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const TypeName path(paths[index]);
        const auto namesakes = by_key_.find(path.key);
        if (namesakes == by_key_.end()) continue;
        std::vector<ComponentId> agreeing;
        for (const ComponentId id : namesakes->second) {
            if (entry(id).name.modules == path.modules) {
                same[id] = index;
                agreeing.clear();
                break;
            }
            if (entry(id).name.agrees_with(path)) agreeing.push_back(id);
        }
        if (agreeing.size() > 1) {
            throw Error(fmt::format("'{}' in {} could be '{}' or '{}'", path.text, origin, full(agreeing[0]),
                                    full(agreeing[1])));
        }
        if (!agreeing.empty()) fits[agreeing.front()].push_back(index);
    }
    std::vector<std::size_t> result(entries_.size(), paths.size());
    for (const auto& [id, index] : same) result[static_cast<std::size_t>(id)] = index;
    for (const auto& [id, indices] : fits) {
        if (same.contains(id)) continue;
        if (indices.size() > 1) throw ambiguous_name(entry(id).site, full(id), paths[indices[0]], paths[indices[1]]);
        result[static_cast<std::size_t>(id)] = indices.front();
    }
    return result;
}

std::vector<ComponentId> ComponentNames::bind(std::span<const std::string> paths, const std::string& origin) {
    const std::vector<std::size_t> matched = match(paths, origin);
    std::vector<ComponentId> ids(paths.size(), unnamed_component);
    for (std::size_t index = 0; index < matched.size(); ++index) {
        if (matched[index] < paths.size()) ids[matched[index]] = entries_[index].id;
    }
    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (ids[index] == unnamed_component) ids[index] = add(TypeName(paths[index]), {}, Use::full_path);
    }
    return ids;
}

std::vector<Diagnostic> ComponentNames::check_against(std::span<const std::string> paths, bool complete,
                                                      const ComponentSet& exempt) const {
    const std::vector<std::size_t> matched = match(paths, "the schema");
    std::vector<std::string> known(paths.begin(), paths.end());
    for (const std::string& path : paths) known.push_back(TypeName(path).brief);
    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Entry& used = entries_[index];
        const bool is_merged = static_cast<std::size_t>(used.id) != index;
        if (is_merged || matched[index] < paths.size() || used.use == Use::full_path || exempt.contains(used.id))
            continue;
        const std::string hint = did_you_mean(used.name.text, known);
        Diagnostic unknown = used.site.warning(fmt::format("the schema has no type '{}'", used.name.text), hint);
        if (complete && used.use == Use::component) {
            unknown.severity = Severity::error;
            if (hint.empty()) unknown.hint = "if the type is not reflected, list it under 'unreflected'";
            errors.push_back(std::move(unknown));
        } else if (!hint.empty()) {
            warnings.push_back(std::move(unknown));
        }
    }
    if (!errors.empty()) throw Error(std::move(errors));
    return warnings;
}

const std::string& ComponentNames::brief(ComponentId component) const {
    const TypeName& name = entry(component).name;
    const auto namesakes = by_key_.find(name.key);
    return namesakes != by_key_.end() && namesakes->second.size() > 1 ? name.text : name.brief;
}

std::vector<std::string> ComponentNames::full(const ComponentSet& components) const {
    std::vector<std::string> names;
    for (const ComponentId component : components.listed()) names.push_back(full(component));
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> ComponentNames::brief(const ComponentSet& components) const {
    std::vector<std::string> names;
    for (const ComponentId component : components.listed()) names.push_back(brief(component));
    std::ranges::sort(names);
    return names;
}

}  // namespace reflectdiff::access
