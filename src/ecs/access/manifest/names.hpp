#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ecs/access/access.hpp"
#include "ecs/access/manifest/type_name.hpp"
#include "ecs/access/site.hpp"

namespace reflectdiff::access {

[[nodiscard]] Error ambiguous_name(const DeclarationSite& site, const std::string& name, const std::string& one,
                                   const std::string& other);

/// Gives each component and resource one id, however it is spelled.
///
/// Whether `Health` means `game::Health` is known only when every name has been seen. So each new spelling gets a new
/// id, `settle` merges them, and if it merged any the manifest is read once more.
class ComponentNames {
public:
    enum class Use { component, resource, full_path };

    ComponentNames();

    ComponentId mention(std::string_view spelling, DeclarationSite site, Use use = Use::component);
    /// Returns whether any id changed. Throws if a short name fits several types.
    bool settle();
    /// The id of one of the engine's own types, which the manifest need not mention.
    ComponentId well_known(std::string_view path);

    /// The id of each type of a snapshot; those that the manifest does not name get new ones. `origin` is for messages.
    [[nodiscard]] std::vector<ComponentId> bind(std::span<const std::string> paths, const std::string& origin);
    /// Throws for the components, `exempt` aside, that are none of a schema's types. A name that the schema need not
    /// have, because it is a resource's or the schema is not `complete`, gets a warning if it looks like a slip.
    [[nodiscard]] std::vector<Diagnostic> check_against(std::span<const std::string> paths, bool complete,
                                                        const ComponentSet& exempt) const;

    /// The components whose name, with its path or without, fits a pattern in which `*` stands for any text.
    [[nodiscard]] ComponentSet matching(std::string_view pattern) const;

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// The fullest spelling in the manifest.
    [[nodiscard]] const std::string& full(ComponentId component) const { return entry(component).name.text; }
    /// Without paths, unless another component would then read the same.
    [[nodiscard]] const std::string& brief(ComponentId component) const;
    /// The same however the manifest spells it.
    [[nodiscard]] const std::string& key(ComponentId component) const { return entry(component).name.key; }
    /// The names of a finite set's members, sorted.
    [[nodiscard]] std::vector<std::string> full(const ComponentSet& components) const;
    [[nodiscard]] std::vector<std::string> brief(const ComponentSet& components) const;

private:
    struct Entry {
        TypeName name;
        DeclarationSite site;
        Use use;
        ComponentId id;  ///< Another entry's, once this one is merged into it.
    };

    [[nodiscard]] const Entry& entry(ComponentId id) const { return entries_[static_cast<std::size_t>(id)]; }
    ComponentId add(TypeName name, DeclarationSite site, Use use);
    bool settle_namesakes(std::vector<ComponentId>& namesakes);
    /// For each entry, the index of the path that it names, or `paths.size()`.
    [[nodiscard]] std::vector<std::size_t> match(std::span<const std::string> paths, const std::string& origin) const;

    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> by_spelling_;
    std::map<std::string, std::vector<ComponentId>> by_key_;  ///< Entries that have not been merged away.
};

}  // namespace reflectdiff::access
