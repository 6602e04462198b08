#pragma once

#include <array>
#include <span>

#include "ecs/access/rust/crates.hpp"

namespace reflectdiff::access::rust {

/// What a path means.
struct Referent {
    const Module* module = nullptr;
    const Item* item = nullptr;
    /// With neither of those, the path leads out of the source that is read: into this crate, or if it is empty into
    /// one that a glob imports.
    std::string crate{};
    /// The segments that follow the item, such as an enum's variant, or the crate.
    std::vector<std::string_view> rest{};

    [[nodiscard]] bool is_external() const { return !module && !item; }
};

/// Rust keeps functions and constants apart from modules and types.
enum class Namespace { types, values };

/// Resolves paths through modules, `use` declarations and globs.
///
/// A game's prelude may glob hundreds of modules, and each of them the prelude. So a name is not searched for module
/// by module: the few modules that export it are looked up among those that the glob reaches, which is worked out once.
class NameResolver {
public:
    explicit NameResolver(Crates& crates) : crates_(crates) {}

    [[nodiscard]] Referent resolve(const Module& scope, std::span<const std::string_view> path, Namespace space);

private:
    /// The modules whose public names a glob brings in, each with its rank: the nearer ones hide the others.
    struct Reach {
        std::unordered_map<const Module*, std::size_t> ranks;
        std::vector<const Item*> enumerations;
    };

    /// The globs of one module, resolved.
    struct Globs {
        std::vector<const Module*> ancestors;  ///< Such as `use super::*`, which brings in private names too.
        std::vector<const Module*> others;
        std::vector<const Module*> public_ones;
        std::vector<const Item*> enumerations;
        std::optional<Reach> reach_of_module;  ///< For a glob of this module.
        std::optional<Reach> reach_of_others;  ///< Where there are too many to try in turn.
        bool is_complete = false;
    };

    std::optional<Referent> first_segment(const Module& scope, std::string_view name, Namespace space);
    std::optional<Referent> declared_in(const Module& module, std::string_view name, Namespace space,
                                        const Module& user);
    std::optional<Referent> seen_inside(const Module& module, std::string_view name, Namespace space);
    std::optional<Referent> through_globs(const Module& module, std::string_view name, Namespace space);
    std::optional<Referent> exported_by(const Module& module, std::string_view name, Namespace space,
                                        const Module& user);
    std::optional<Referent> found_in(const Reach& reach, std::string_view name, Namespace space, const Module& user);
    Globs& globs_of(const Module& module);
    /// Nothing is kept in `cache` while some of the globs on the way are still being resolved.
    const Reach& reach_from(std::vector<const Module*> modules, std::optional<Reach>& cache, Reach& scratch);

    Crates& crates_;
    std::unordered_map<const Module*, Globs> globs_;
    /// What each module's globs bring in, by namespace and name.
    std::unordered_map<const Module*, std::array<std::unordered_map<std::string, std::optional<Referent>>, 2>>
        seen_through_globs_;
    std::map<std::pair<const Declaration*, Namespace>, std::optional<Referent>> imports_;
    std::size_t depth_ = 0;
    std::size_t open_globs_ = 0;
};

}  // namespace reflectdiff::access::rust
