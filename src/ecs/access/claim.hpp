#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ecs/access/logic/filter.hpp"
#include "ecs/access/site.hpp"

namespace reflectdiff::access {

/// Stands for every component that the manifest does not name.
inline constexpr ComponentId unnamed_component{0};

/// One term that reads or writes, such as `&mut A`, `Changed<A>` or `EntityRef`.
struct Touch {
    Access access;
    /// What else an entity needs for the term to be fetched: `Option<(&mut A, &B)>` writes A only beside a B.
    std::vector<std::shared_ptr<const Filter>> guards{};
    bool is_data = true;  ///< False in a query's filter.
    std::string text{};
    DeclarationSite site{};
};

/// Which member of which ParamSet something stands in. Sets are numbered within their system.
struct ParamSetMember {
    std::size_t set = 0;
    std::size_t member = 0;
};

/// The `cfg` attributes on a parameter, as a Filter over the build's options. Null if it has none.
using BuildCondition = std::shared_ptr<const Filter>;

/// Whether one build can meet both.
[[nodiscard]] bool can_be_built_together(const BuildCondition& first, const BuildCondition& second);

/// What one query, resource or world parameter asks of the world.
struct Claim {
    enum class Kind { query, resource, non_send, world, deferred_world };

    Kind kind = Kind::query;
    std::vector<Touch> touches{};
    Access access{};  ///< Of all the touches.
    Filter filter{};
    ComponentSet tested{};  ///< By `Has` and `Allow`, which conflict with nothing.

    std::string text{};
    DeclarationSite site{};
    bool is_whole_parameter = false;  ///< False for a nested query, the plain form, and what an export lists.
    std::vector<ParamSetMember> param_set_members{};
    std::size_t stage = 0;  ///< Which function of a pipe it belongs to.
    BuildCondition compiled_if{};
    DeclarationSite definition{};  ///< Where its type is spelled out, which may be inside a derived parameter.

    void add(Touch touch);
    [[nodiscard]] bool is_query() const { return kind == Kind::query; }
    [[nodiscard]] bool is_resource() const { return kind == Kind::resource || kind == Kind::non_send; }
    /// Whether a ParamSet or a pipe keeps this and `other`, of the same system, from being used at once.
    [[nodiscard]] bool is_sibling_of(const Claim& other) const;

    /// What it reads and writes of one entity. Hypothetical and factual conflicts are both defined by this.
    [[nodiscard]] Access access_to(const Archetype& entity) const;
};

[[nodiscard]] Access total_access(std::span<const Claim> claims);

/// Matches the entities on which one claim writes `component` and the other reads or writes it.
[[nodiscard]] Filter contested(const Claim& first, const Claim& second, ComponentId component);

}  // namespace reflectdiff::access
