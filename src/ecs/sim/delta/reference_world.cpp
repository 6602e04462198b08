#include <map>
#include <vector>

#include "ecs/sim/delta/world.hpp"

namespace reflectdiff::sim::delta {
namespace {

class ReferenceWorld final : public World {
public:
    void add_versions(std::size_t count) override { versions_.resize(count + 1, Copy{versions_[live].cells}); }

    Hash write(Version target, std::span<const Write> writes, Hash salt) override {
        Hash refused = 0;
        for (const Write& write : writes) {
            const Held old = at(target, write.entity.index);
            if (write.change == storage::Change::insertion ? old.occupied : !old.is(write.entity)) {
                refused += sighting(write.entity, 0);
            } else if (write.change == storage::Change::removal) {
                set(target, write.entity.index, {});
            } else {
                set(target, write.entity.index, {mixed(old.value, write, salt), write.entity.generation, true});
            }
        }
        return refused;
    }

    Hash evolve(Version past, std::span<const Write> writes, Hash salt) override {
        Hash refused = 0;
        for (const Write& write : writes) {
            const auto [index, generation] = write.entity;
            const Hash around = at(past, index - 1).value + at(past, index).value + at(past, index + 1).value;
            if (at(live, index).is(write.entity)) {
                set(live, index, {mixed(around, write, salt), generation, true});
            } else {
                refused += sighting(write.entity, 0);
            }
        }
        return refused;
    }

    [[nodiscard]] Hash read(Version source, std::span<const Entity> entities) const override {
        Hash seen = 0;
        for (const Entity entity : entities) {
            const Held held = at(source, entity.index);
            seen += sighting(entity, held.is(entity) ? held.value : 0);
        }
        return seen;
    }

    [[nodiscard]] Scan scan(Version source) const override {
        Scan result;
        for (std::uint32_t index = 0; index < versions_[source].cells.size(); ++index) {
            const Held held = at(source, index);
            if (!held.occupied) continue;
            result.seen += sighting({index, held.generation}, held.value);
            ++result.entities;
        }
        return result;
    }

    void fork(Version parent, Version child) override {
        versions_[child].cells = versions_[parent].cells;
        versions_[child].origins.clear();
    }

    void restore(Version source) override { fork(source, live); }

    Hash commit(Version source, Version target) override {
        Hash conflicts = 0;
        for (const auto& [index, origin] : versions_[source].origins) {
            const Held ours = at(source, index);
            const Held theirs = at(target, index);
            if (theirs == origin) {
                set(target, index, ours);
            } else if (ours != origin && ours != theirs) {
                conflicts += sighting({index, (origin.occupied ? origin : ours).generation}, 0);
            }
        }
        versions_[source].origins.clear();
        return conflicts;
    }

    [[nodiscard]] storage::Claim claim(Version version, bool for_writing) override {
        return for_writing ? storage::writes(versions_[version]) : storage::reads(versions_[version]);
    }

private:
    struct Held {
        Hash value = 0;
        std::uint32_t generation = 0;
        bool occupied = false;

        [[nodiscard]] bool is(Entity entity) const { return occupied && generation == entity.generation; }
        friend bool operator==(const Held&, const Held&) = default;
    };

    struct Copy {
        std::vector<Held> cells{};
        std::map<std::uint32_t, Held> origins{};  ///< What a delta held before its own writes.
    };

    [[nodiscard]] Held at(Version version, std::uint32_t index) const {
        const std::vector<Held>& cells = versions_[version].cells;
        return index < cells.size() ? cells[index] : Held{};
    }

    void set(Version version, std::uint32_t index, Held held) {
        Copy& copy = versions_[version];
        if (index >= copy.cells.size()) copy.cells.resize(std::size_t{index} + 1);
        if (version != live) copy.origins.emplace(index, copy.cells[index]);
        copy.cells[index] = held;
    }

    std::vector<Copy> versions_{1};
};

}  // namespace

std::unique_ptr<World> make_reference_world() {
    return std::make_unique<ReferenceWorld>();
}

}  // namespace reflectdiff::sim::delta
