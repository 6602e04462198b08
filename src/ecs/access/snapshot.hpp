#pragma once

#include "ecs/access/world.hpp"
#include "reflect/value.hpp"

namespace reflectdiff::access {

/// The archetypes of a snapshot, in terms of the manifest's components. Those that it does not name are added to it.
///
/// The entities are the entries of the containers that the schema marks `defines: entities`; with none, those of
/// `entities` or of a list at the top. An entity's components are the keys of its TypeMap, else the keys or items of
/// its `components`, else its own keys.
[[nodiscard]] World read_world(const Document& snapshot, const Reflector& reflector, Manifest& manifest);

}  // namespace reflectdiff::access
