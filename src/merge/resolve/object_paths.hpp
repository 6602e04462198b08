#pragma once

#include "merge/resolve/forks.hpp"

namespace reflectdiff::resolve {

/// Where the entities of one result stand in its hierarchy. An *object* is an entity that is no part of another.
class ObjectPaths {
public:
    ObjectPaths(const Forks& forks, Side side);

    /// The owner of a part; any other entity itself.
    [[nodiscard]] EntityKey object_of(const EntityKey& entity) const;
    /// The labels of the entity's object and of that one's ancestors, from the top: `Canvas/Pause/Quit`. An ancestor
    /// with no label is passed over. Empty if the object has none.
    [[nodiscard]] std::string path_of(const EntityKey& entity) const;
    /// The parent of the entity's object, if it has one.
    [[nodiscard]] std::optional<EntityKey> parent_of(const EntityKey& entity) const;
    /// How many ancestors its object has.
    [[nodiscard]] std::size_t depth_of(const EntityKey& entity) const { return lineage_of(entity).size() - 1; }

private:
    struct Entry {
        std::size_t container;
        std::size_t index;
    };

    [[nodiscard]] std::string label(const EntityKey& entity) const;
    /// The object, then its parent, and so on.
    [[nodiscard]] std::vector<EntityKey> lineage_of(const EntityKey& entity) const;

    std::vector<Value> containers_;
    std::map<EntityKey, Entry> entries_;
    std::map<EntityKey, EntityKey> parents_;  ///< Of objects.
};

/// Those of ours and of theirs.
using BothObjectPaths = Three<std::optional<ObjectPaths>>;

}  // namespace reflectdiff::resolve
