#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "ecs/access/manifest/cfg.hpp"
#include "ecs/access/manifest/manifest.hpp"
#include "ecs/access/manifest/rust_type.hpp"

namespace reflectdiff::access {

/// The types written as a scalar, a list of scalars, or a map from field names to scalars.
[[nodiscard]] std::vector<RustType> read_rust_types(const Config& value, const LineIndex& file);

[[nodiscard]] Error wrong_argument_count(const RustType& type, std::size_t least, std::size_t most);

/// What one of the engine's types means, and how many type arguments it takes.
template <class Meaning>
struct TypeRow {
    std::string_view name;
    Meaning meaning;
    std::size_t least = 0;
    std::size_t most = least;
    bool writes = false;
};

/// The row of `table` whose `name` is the type's, or null. Throws unless it has `least` to `most` type arguments.
template <class Table>
[[nodiscard]] const typename Table::value_type* find_row(const Table& table, const RustType& type) {
    for (const auto& row : table) {
        if (row.name != type.name) continue;
        if (type.arguments.size() >= row.least && type.arguments.size() <= row.most) return &row;
        throw wrong_argument_count(type, row.least, row.most);
    }
    return nullptr;
}

template <class Table>
[[nodiscard]] std::vector<std::string> row_names(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& row : table) names.emplace_back(row.name);
    return names;
}

/// A name for a type, or for the tuple of a derived type's fields.
struct Alias {
    std::string name{};
    std::vector<std::string> generics{};
    std::vector<RustType> defaults{};  ///< Of the last generics.
    RustType body{};
    DeclarationSite site{};
};

/// `entry` is `Name: type`, `Name<T>: type` or `Name<T = Default>: type`. Several types stand for a tuple.
[[nodiscard]] Alias read_alias(const ConfigEntry& entry, const LineIndex& file);

/// A type that is neither the engine's nor an alias.
struct UnknownType {
    DeclarationSite site;
    Diagnostic error;
};

/// What the names in parameters mean: the project's aliases, the engine's own types, and its components.
class Vocabulary {
public:
    /// Counts one level of a walk through a parameter while it lives, so that a recursive alias is stopped.
    class DepthGuard {
    public:
        DepthGuard(Vocabulary& vocabulary, const RustType& type);
        DepthGuard(const DepthGuard&) = delete;
        DepthGuard& operator=(const DepthGuard&) = delete;
        ~DepthGuard() { --depth_; }

    private:
        std::size_t& depth_;
    };

    explicit Vocabulary(Manifest& manifest) : manifest_(manifest) {}

    void define(const ConfigEntry& entry, const LineIndex& file);
    [[nodiscard]] bool has_alias(const std::string& name) const { return aliases_.contains(name); }
    /// The definition of the alias that `type` names, with its arguments filled in.
    [[nodiscard]] std::optional<RustType> expand(const RustType& type);
    /// The same for one of the types in the engine's tables.
    [[nodiscard]] std::optional<RustType> expand_engine_type(const RustType& type);

    /// Whether a name with a path, from now on, is a type's whole path, so that it is no other spelling's type.
    void take_paths_as_full(bool are_full) { has_full_paths_ = are_full; }
    /// What a parameter with the attribute `#[cfg(predicate)]` needs, inside one that needs `outer`.
    [[nodiscard]] BuildCondition build_condition(const std::string& predicate, const BuildCondition& outer);

    /// Call before each parameter. It renews the budget for expanding aliases.
    void begin(const RustType& parameter);
    /// Where to report `type`: its own place, or its parameter's if it comes from an alias.
    [[nodiscard]] DeclarationSite site_of(const RustType& type) const;

    [[nodiscard]] ComponentId component(const RustType& type, ComponentNames::Use use = ComponentNames::Use::component);
    [[nodiscard]] ComponentId component_called(std::string_view name, DeclarationSite site, ComponentNames::Use use);

    /// `role` is what was expected, `known` the engine's names for that, and `example` a definition of such an alias.
    [[nodiscard]] Error unknown(const RustType& type, std::string_view role, std::vector<std::string> known,
                                std::string_view example) const;
    /// Keeps the error for an unknown type, so that reading can go on and all such types are reported at once.
    void note_unknown(const RustType& type, const Error& error);
    [[nodiscard]] std::vector<UnknownType> take_unknown_types() { return std::exchange(unknown_, {}); }
    /// Throws if any was noted, with an error for each type.
    void refuse_unknown_types();
    /// Warns once for each place.
    void warn(const RustType& type, std::string message, std::string hint = {});
    /// Warns if the release being checked does not have `type` yet.
    void needs(Rules release, const RustType& type);

private:
    RustType instantiate(const Alias& alias, const RustType& use);
    /// `type` with the aliases that only rename a component replaced, and the engine's types marked as its own.
    RustType component_type(const RustType& type);
    void spend(const RustType& type);
    RustType substitute(const RustType& body, const Alias& alias, const RustType& use);

    Manifest& manifest_;
    std::map<std::string, Alias> aliases_;
    std::set<std::pair<const LineIndex*, std::size_t>> warned_;
    std::vector<UnknownType> unknown_;
    CfgOptions cfg_options_;
    bool has_full_paths_ = false;
    DeclarationSite parameter_;
    std::size_t depth_ = 0;
    std::size_t parameter_terms_ = 0;
    std::size_t total_terms_ = 0;
    std::size_t parameter_count_ = 0;
};

}  // namespace reflectdiff::access
