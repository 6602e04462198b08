#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reflectdiff/allocators/concepts.hpp"

namespace reflectdiff::sim::reserve {

/// An allocator or one of its handles.
class Reserver {
public:
    virtual ~Reserver() = default;

    /// Fills `out` with one call for every `per_call` ids, until one is refused. With 1 they are single-id calls.
    virtual allocators::Bulk reserve(std::span<Entity> out, std::size_t per_call) = 0;
};

/// An allocator of any design. Each virtual call covers many ids, and the loops inside are compiled for the design.
class Driver : public Reserver {
public:
    [[nodiscard]] virtual bool remote_waits() const = 0;
    [[nodiscard]] virtual std::unique_ptr<Reserver> remote() = 0;

    /// These three return how many ids were refused, or not found where they were spawned.
    virtual std::size_t spawn(std::span<const Entity> ids) = 0;
    virtual std::size_t free(std::span<const Entity> ids) = 0;
    virtual std::size_t find(std::span<const Entity> ids) = 0;

    virtual void flush() = 0;
    [[nodiscard]] virtual allocators::IdUsage usage() = 0;
    [[nodiscard]] virtual std::vector<Entity> free_ids() = 0;
};

struct Design {
    std::string name;
    bool remote_recycles;
    std::unique_ptr<Driver> (*make)(allocators::IdSpace);
};

/// The allocators as they ship, the baseline first.
[[nodiscard]] std::vector<Design> native_designs();

allocators::Bulk reserve_in_calls(auto& source, std::span<Entity> out, std::size_t per_call) {
    if (per_call == 1) {
        for (std::size_t count = 0; count < out.size(); ++count) {
            const allocators::Reserved reserved = source.reserve();
            if (!reserved) return {count, reserved.refusal};
            out[count] = reserved.entity;
        }
        return {out.size()};
    }
    for (std::size_t count = 0; count < out.size(); count += per_call) {
        const allocators::Bulk filled = source.reserve(out.subspan(count, std::min(per_call, out.size() - count)));
        if (!filled) return {count + filled.count, filled.refusal};
    }
    return {out.size()};
}

template <allocators::EntityAllocator A>
class DriverOf : public Driver {
public:
    explicit DriverOf(allocators::IdSpace space) : world_(space) {}

    [[nodiscard]] static Design design() {
        return {std::string(A::name), A::remote_recycles,
                [](allocators::IdSpace space) -> std::unique_ptr<Driver> { return std::make_unique<DriverOf>(space); }};
    }

    [[nodiscard]] bool remote_waits() const override { return A::remote_waits; }
    [[nodiscard]] std::unique_ptr<Reserver> remote() override { return std::make_unique<Handle>(world_); }

    allocators::Bulk reserve(std::span<Entity> out, std::size_t per_call) override {
        return reserve_in_calls(world_, out, per_call);
    }

    std::size_t spawn(std::span<const Entity> ids) override {
        return std::ranges::count_if(
            ids, [this](Entity id) { return world_.spawn(id, home(id)) != allocators::Refusal::none; });
    }

    std::size_t free(std::span<const Entity> ids) override {
        return std::ranges::count_if(ids, [this](Entity id) { return world_.free(id) != allocators::Refusal::none; });
    }

    std::size_t find(std::span<const Entity> ids) override {
        return std::ranges::count_if(ids, [this](Entity id) {
            const allocators::Location* location = world_.find(id);
            return !location || *location != home(id);
        });
    }

    void flush() override { world_.flush(); }
    [[nodiscard]] allocators::IdUsage usage() override { return world_.usage(); }
    [[nodiscard]] std::vector<Entity> free_ids() override { return world_.free_ids(); }

private:
    class Handle : public Reserver {
    public:
        explicit Handle(const A& world) : remote_(world.remote()) {}

        allocators::Bulk reserve(std::span<Entity> out, std::size_t per_call) override {
            return reserve_in_calls(remote_, out, per_call);
        }

    private:
        typename A::Remote remote_;
    };

    static allocators::Location home(Entity id) { return {id.generation, id.index}; }

    A world_;
};

}  // namespace reflectdiff::sim::reserve
