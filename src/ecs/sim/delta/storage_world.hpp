#pragma once

// Defines make_world. Each layout instantiates it in a file of its own, so that they compile side by side.

#include <array>
#include <vector>

#include "ecs/sim/delta/world.hpp"
#include "reflectdiff/storage/delta_storage.hpp"

namespace reflectdiff::sim::delta {

/// A value spread over `Bytes` bytes, all of which each write sets and each read checks.
template <std::size_t Bytes>
class Payload {
public:
    Payload() = default;
    explicit Payload(Hash value) {
        for (std::size_t place = 0; place < words_.size(); ++place) words_[place] = value + place;
    }

    /// The value, or another if any word is damaged.
    [[nodiscard]] Hash value() const {
        Hash damage = 0;
        for (std::size_t place = 0; place < words_.size(); ++place) damage |= words_[place] ^ (words_[0] + place);
        return words_[0] + damage;
    }

    friend bool operator==(const Payload&, const Payload&) = default;

private:
    std::array<Hash, Bytes / sizeof(Hash)> words_{};
};

template <class T, storage::Layout L>
class StorageWorld final : public World {
public:
    explicit StorageWorld(std::pmr::memory_resource* memory) : live_(memory) {}

    void add_versions(std::size_t count) override {
        while (deltas_.size() < count) deltas_.push_back({Delta(live_)});
    }

    Hash write(Version target, std::span<const Write> writes, Hash salt) override {
        return with(*this, target, [&](auto& components) {
            Hash refused = 0;
            for (const Write& write : writes) {
                if (!apply(components, write, salt)) refused += sighting(write.entity, 0);
            }
            return refused;
        });
    }

    Hash evolve(Version past, std::span<const Write> writes, Hash salt) override {
        const auto value_at = [&before = delta(past)](std::uint32_t index) {
            const auto occupant = before.occupant(index);
            return occupant ? occupant.component->value() : 0;
        };
        Hash refused = 0;
        for (const Write& write : writes) {
            const std::uint32_t index = write.entity.index;
            const Hash around = value_at(index - 1) + value_at(index) + value_at(index + 1);
            if (!live_.assign(write.entity, T(mixed(around, write, salt)))) refused += sighting(write.entity, 0);
        }
        return refused;
    }

    [[nodiscard]] Hash read(Version source, std::span<const Entity> entities) const override {
        return with(*this, source, [&](const auto& components) {
            Hash seen = 0;
            for (const Entity entity : entities) {
                const T* component = components.find(entity);
                seen += sighting(entity, component ? component->value() : 0);
            }
            return seen;
        });
    }

    [[nodiscard]] Scan scan(Version source) const override {
        return with(*this, source, [](const auto& components) {
            Hash seen = 0;
            components.for_each(
                [&seen](Entity entity, const T& component) { seen += sighting(entity, component.value()); });
            return Scan{seen, components.size()};
        });
    }

    void fork(Version parent, Version child) override {
        with(*this, parent, [&](const auto& components) { delta(child).reset(components); });
    }

    void restore(Version source) override { live_.restore(delta(source)); }

    Hash commit(Version source, Version target) override {
        const auto conflicts = with(*this, target, [&](auto& components) {
            return delta(source).commit(components, storage::OnConflict::keep_theirs);
        });
        Hash seen = 0;
        for (const storage::Conflict& conflict : conflicts) seen += sighting(conflict.entity, 0);
        return seen;
    }

    [[nodiscard]] storage::Claim claim(Version version, bool for_writing) override {
        return with(*this, version, [=](auto& components) {
            return for_writing ? storage::writes(components) : storage::reads(components);
        });
    }

private:
    using Delta = storage::DeltaStorage<T, L>;

    /// Threads that write neighbouring deltas must not share a cache line.
    struct alignas(64) Apart {
        Delta delta;
    };

    Delta& delta(Version version) { return deltas_[version - 1].delta; }

    static auto with(auto& self, Version version, const auto& action) {
        return version == live ? action(self.live_) : action(self.deltas_[version - 1].delta);
    }

    static bool apply(auto& components, const Write& write, Hash salt) {
        if (write.change == storage::Change::insertion)
            return components.insert(write.entity, T(mixed(0, write, salt)));
        if (write.change == storage::Change::removal) return components.erase(write.entity);
        return components.modify(write.entity,
                                 [&](T& component) { component = T(mixed(component.value(), write, salt)); });
    }

    std::vector<Apart> deltas_;
    alignas(64) storage::CowStorage<T, L> live_;
};

template <storage::Layout L, std::size_t Choice = 0>
std::unique_ptr<World> make_sized_world(std::size_t component_bytes, std::pmr::memory_resource* memory) {
    if constexpr (Choice + 1 < component_sizes.size()) {
        if (component_bytes > component_sizes[Choice]) return make_sized_world<L, Choice + 1>(component_bytes, memory);
    }
    return std::make_unique<StorageWorld<Payload<component_sizes[Choice]>, L>>(memory);
}

template <storage::Layout L>
std::unique_ptr<World> make_world(std::size_t component_bytes, std::pmr::memory_resource* memory) {
    return make_sized_world<L>(component_bytes, memory);
}

}  // namespace reflectdiff::sim::delta
