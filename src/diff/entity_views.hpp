#pragma once

#include <array>
#include <memory>

#include "reflect/value.hpp"
#include "reflectdiff/settings.hpp"

namespace reflectdiff {

/// Two files that list their entities in one way, and a Reflector that shows nothing else of them.
struct EntityViews {
    std::array<Document, 2> documents;
    std::shared_ptr<const Reflector> reflector;
};

/// For two files with different root types, of which one holds only entities: the reply `{result: [{entity: 7, ...}]}`
/// is written again as `{entities: {7: {...}}}`, since that is how the scene beside it has them. Nothing for any other
/// two files. `reflector` is the one that the settings give to both together.
[[nodiscard]] std::optional<EntityViews> as_entity_views(const std::array<Document, 2>& documents,
                                                         const Reflector& reflector, const Settings& settings);

}  // namespace reflectdiff
