#pragma once

#include <array>
#include <string_view>

namespace reflectdiff::access {

/// Whose verdicts to give. `exact` keeps the newest release's view of the world, and asks what can truly happen in it.
enum class Rules { bevy_0_16, bevy_0_17, bevy_0_18, bevy_0_19, exact };

inline constexpr Rules newest_release = Rules::bevy_0_19;
inline constexpr std::array<std::string_view, 5> rules_names{"bevy-0.16", "bevy-0.17", "bevy-0.18", "bevy-0.19",
                                                             "exact"};

[[nodiscard]] constexpr std::string_view name_of(Rules rules) {
    return rules_names.at(static_cast<std::size_t>(rules));
}

/// Before this, `With<A>` against `Without<A>` was still an ambiguity between two systems.
[[nodiscard]] constexpr bool filters_separate_systems(Rules rules) {
    return rules >= Rules::bevy_0_17;
}

/// Whether merely reading a disabling component, as `EntityRef` does, lets a query see disabled entities.
[[nodiscard]] constexpr bool reads_lift_default_filters(Rules rules) {
    return rules == Rules::bevy_0_16;
}

/// Before this, no query could reach a resource.
[[nodiscard]] constexpr bool resources_are_components(Rules rules) {
    return rules >= Rules::bevy_0_19;
}

inline constexpr std::string_view disabled_marker = "bevy_ecs::entity_disabling::Disabled";
inline constexpr std::string_view resource_marker = "bevy_ecs::resource::IsResource";

}  // namespace reflectdiff::access
