#pragma once

#include "reflect/scene_rules.hpp"
#include "schema/config.hpp"

/// Reads the attributes that tell reports about a scene.
namespace reflectdiff {

[[nodiscard]] ObjectRules read_object_rules(const Config& map);
[[nodiscard]] AssetRules read_asset_rules(const Config& map);

}  // namespace reflectdiff
