#pragma once

#include <memory>
#include <memory_resource>
#include <span>

#include "ecs/sim/delta/script.hpp"
#include "reflectdiff/storage/dispatcher.hpp"

namespace reflectdiff::sim::delta {

/// 0 is the live storage; the deltas are numbered from 1.
using Version = std::size_t;
inline constexpr Version live = 0;

/// A live storage and its deltas, as the scenarios see them. Each call does a whole batch, so that the scenarios are
/// compiled once and still measure no virtual call per entity. A component stands for one 64-bit value.
///
/// Every Hash returned is a sum of `sighting`s, so it does not depend on order or on how a batch was split.
class World {
public:
    struct Scan {
        Hash seen = 0;
        std::size_t entities = 0;
    };

    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    virtual ~World() = default;

    /// Makes deltas 1 to `count` on the live storage.
    virtual void add_versions(std::size_t count) = 0;

    /// An insertion sets the value to `mixed(0, ...)` and a modification to `mixed(old, ...)`. Sights refused writes.
    virtual Hash write(Version target, std::span<const Write> writes, Hash salt) = 0;
    /// Modifications of the live storage that mix the values which the entity and both its neighbours have in `past`.
    virtual Hash evolve(Version past, std::span<const Write> writes, Hash salt) = 0;
    /// An entity with no component is sighted with the value 0.
    [[nodiscard]] virtual Hash read(Version source, std::span<const Entity> entities) const = 0;
    [[nodiscard]] virtual Scan scan(Version source) const = 0;

    /// Drops `child` and makes it again on `parent`.
    virtual void fork(Version parent, Version child) = 0;
    virtual void restore(Version source) = 0;
    /// The target wins conflicts, which are sighted with the value 0.
    virtual Hash commit(Version source, Version target) = 0;

    [[nodiscard]] virtual storage::Claim claim(Version version, bool for_writing) = 0;
};

[[nodiscard]] constexpr Hash sighting(Entity entity, Hash value) {
    return combine(entity.bits(), value);
}

[[nodiscard]] constexpr Hash mixed(Hash old, const Write& write, Hash salt) {
    return combine(old, write.payload + salt);
}

/// A world on the real storages. `component_bytes` is one of `component_sizes`.
template <storage::Layout L>
[[nodiscard]] std::unique_ptr<World> make_world(std::size_t component_bytes, std::pmr::memory_resource* memory);

/// A world of plain vectors that are copied whole, to check the others against.
[[nodiscard]] std::unique_ptr<World> make_reference_world();

}  // namespace reflectdiff::sim::delta
