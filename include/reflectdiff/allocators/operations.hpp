#pragma once

// The calls of every allocator, and of its `Remote` handle. Name the allocators of allocators.hpp, not these templates.

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "reflectdiff/allocators/detail/slots.hpp"
#include "reflectdiff/allocators/types.hpp"

namespace reflectdiff::allocators::detail {

/// Reserves ids from any thread at any time, with no access to the world, and may outlive it.
/// Threads may share one handle, but where handles keep ids of their own, a copy for each thread is faster.
/// Copying is cheap, and takes none of those ids along; they go back to the world when their handle is destroyed.
template <class Source>
class RemoteHandle {
public:
    /// There is no move, so no handle is ever empty.
    RemoteHandle(const RemoteHandle& other) : source_(other.source_) {}
    ~RemoteHandle() { source_->give_back(stash_); }

    /// Unlike the other calls, this needs the handle to itself.
    RemoteHandle& operator=(const RemoteHandle& other) {
        if (this == &other) return *this;
        source_->give_back(stash_);
        source_ = other.source_;
        return *this;
    }

    Reserved reserve() const {
        Entity id;
        if (!closed() && source_->take(stash_, std::span<Entity, 1>(&id, 1)) == 1) return {id, Refusal::none};
        return {.refusal = shortage()};
    }

    /// Fills as much of `out` as it can.
    Bulk reserve(std::span<Entity> out) const {
        const std::size_t count = out.empty() || closed() ? 0 : source_->take(stash_, out);
        return {count, count == out.size() ? Refusal::none : shortage()};
    }

    /// Whether the allocator is gone.
    [[nodiscard]] bool closed() const { return source_->closed(); }

private:
    template <class Design>
    friend class BasicAllocator;

    explicit RemoteHandle(std::shared_ptr<Source> source) : source_(std::move(source)) {}

    [[nodiscard]] Refusal shortage() const { return closed() ? Refusal::closed : Refusal::exhausted; }

    std::shared_ptr<Source> source_;
    mutable typename Source::Stash stash_;
};

/// The ids of one world. An id is reserved, then perhaps spawned, then freed; one that is never freed is lost.
///
/// Calls marked *shared* may overlap one another, as a world's parallel systems do. The others need the allocator to
/// themselves. Remote handles may overlap anything. Every call takes constant time per id, amortised.
/// An allocator can be neither copied nor moved.
template <class Design>
class BasicAllocator {
public:
    using Remote = RemoteHandle<typename Design::Source>;

    /// As rsim spells it.
    static constexpr std::string_view name = Design::name;
    /// Whether a remote call blocks until the owner's next `flush`. If so, the owner's thread must not make one.
    static constexpr bool remote_waits = Design::remote_waits;
    /// Whether handles get freed ids. If not, steady loading and unloading uses up any id space.
    static constexpr bool remote_recycles = Design::remote_recycles;

    explicit BasicAllocator(IdSpace space = IdSpace()) : design_(space), last_generation_(space.last_generation()) {}
    BasicAllocator(const BasicAllocator&) = delete;
    BasicAllocator& operator=(const BasicAllocator&) = delete;
    /// Handles refuse from now on, those that are waiting included.
    ~BasicAllocator() { design_.source()->close(); }

    /// *Shared.* An id that no live entity has, until it is freed.
    Reserved reserve() {
        Entity id;
        if (design_.take(std::span<Entity, 1>(&id, 1)) == 1) return {id, Refusal::none};
        return {.refusal = Refusal::exhausted};
    }

    /// *Shared.* Fills as much of `out` as it can.
    Bulk reserve(std::span<Entity> out) {
        const std::size_t count = out.empty() ? 0 : design_.take(out);
        return {count, count == out.size() ? Refusal::none : Refusal::exhausted};
    }

    /// *Shared.* Null unless `id` is spawned and not yet freed. The pointer lasts until a call that is not shared.
    [[nodiscard]] const Location* find(Entity id) const {
        const Slot* slot = design_.slots().find(id.index);
        if (!slot || slot->generation != id.generation || slot->state != State::spawned) return nullptr;
        return &slot->location;
    }

    /// *Shared.* The same, for a caller that moves the entity.
    [[nodiscard]] Location* find(Entity id) { return const_cast<Location*>(std::as_const(*this).find(id)); }

    /// *Shared.* A handle for another thread.
    [[nodiscard]] Remote remote() const { return Remote(design_.source()); }

    /// *Shared.* An id does not say which world it is from, so ask this before trusting a handle's ids.
    [[nodiscard]] bool owns(const Remote& handle) const { return handle.source_ == design_.source(); }

    /// Gives a reserved id, local or remote, its location.
    [[nodiscard]] Refusal spawn(Entity id, Location location) {
        Slot* slot = design_.settled_slot(id.index);
        if (const Refusal refusal = judge(id, slot); refusal != Refusal::none) return refusal;
        if (slot->state == State::spawned) return Refusal::spawned;
        slot->state = State::spawned;
        slot->location = location;
        return Refusal::none;
    }

    /// Ends a reserved or spawned id. Its index comes back with the next generation.
    [[nodiscard]] Refusal free(Entity id) {
        Slot* slot = design_.settled_slot(id.index);
        if (const Refusal refusal = judge(id, slot); refusal != Refusal::none) return refusal;
        const bool wraps = id.generation == last_generation_;
        const Entity next{id.index, wraps ? design_.slots().first_generation(id.index) : id.generation + 1};
        design_.recycle(next);
        slot->generation = next.generation;
        slot->state = Design::freed_state;
        if (wraps) ++wraps_;
        return Refusal::none;
    }

    /// Stops at the first id that is refused.
    Bulk free(std::span<const Entity> ids) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (const Refusal refusal = free(ids[i]); refusal != Refusal::none) return {i, refusal};
        }
        return {ids.size()};
    }

    /// Call once a frame. It answers waiting handles and lets handles recycle what was freed.
    void flush() { design_.flush(); }

    [[nodiscard]] IdUsage usage() {
        IdUsage usage = design_.usage();
        usage.wraps = wraps_;
        return usage;
    }

    /// The ids that wait to be handed out, for finding leaks: once the handles are gone and after a `flush`, every
    /// index in use is either live or here. Linear time.
    [[nodiscard]] std::vector<Entity> free_ids() { return design_.free_ids(); }

private:
    // This class keeps the generations and judges ids. Where free ids wait, and how threads get them, is the Design's
    // job:
    //
    //     take(out)            fills a span with ids, and returns how many
    //     source()             what the owner shares with its handles
    //     slots()              the metadata, for lookups
    //     settled_slot(index)  the same brought up to date for a change; null if the index is not in use
    //     recycle(id)          takes a freed index back, with its next generation, whose slot becomes `freed_state`

    using State = Slot::State;

    static Refusal judge(Entity id, const Slot* slot) {
        if (!slot) return Refusal::unknown;
        if (slot->generation != id.generation) return Refusal::stale;
        return slot->state == State::vacant ? Refusal::unknown : Refusal::none;
    }

    Design design_;
    std::uint32_t last_generation_;
    std::uint64_t wraps_ = 0;
};

}  // namespace reflectdiff::allocators::detail
