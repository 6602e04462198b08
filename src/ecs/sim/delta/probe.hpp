#pragma once

#include <atomic>
#include <cmath>

#include "ecs/sim/delta/world.hpp"
#include "ecs/sim/timing.hpp"

namespace reflectdiff::sim::delta {

/// The time spent on one kind of operation, and how many there were. Any thread may add to it.
class Cost {
public:
    void add(double nanoseconds, std::size_t count) {
        nanoseconds_.fetch_add(std::llround(nanoseconds), std::memory_order_relaxed);
        count_.fetch_add(count, std::memory_order_relaxed);
    }

    /// NaN if there were none.
    [[nodiscard]] double each() const {
        return count_ == 0 ? std::nan("") : static_cast<double>(nanoseconds_) / static_cast<double>(count_);
    }

private:
    std::atomic<std::uint64_t> nanoseconds_ = 0;
    std::atomic<std::uint64_t> count_ = 0;
};

/// Passes calls on to a World, times each batch, and sums all that comes back.
class Probe {
public:
    struct Costs {
        Cost write, read, iterate, snapshot, restore, commit;
    };

    explicit Probe(World& world) : world_(world) {}

    void write(Version target, std::span<const Write> writes, Hash salt) {
        timed(costs.write, writes.size(), [&] { see(world_.write(target, writes, salt)); });
    }

    void evolve(Version past, std::span<const Write> writes, Hash salt) {
        timed(costs.write, writes.size(), [&] { see(world_.evolve(past, writes, salt)); });
    }

    Hash read(Version source, std::span<const Entity> entities) {
        Hash seen = 0;
        timed(costs.read, entities.size(), [&] { seen = world_.read(source, entities); });
        see(seen);
        return seen;
    }

    void scan(Version source) {
        const Stopwatch watch;
        const World::Scan scan = world_.scan(source);
        costs.iterate.add(watch.elapsed(), scan.entities);
        see(combine(combine(source, scan.entities), scan.seen));
    }

    void fork(Version parent, Version child) {
        timed(costs.snapshot, 1, [&] { world_.fork(parent, child); });
    }

    void restore(Version source) {
        timed(costs.restore, 1, [&] { world_.restore(source); });
    }

    void commit(Version source, Version target) {
        timed(costs.commit, 1, [&] { see(world_.commit(source, target)); });
    }

    [[nodiscard]] storage::Claim reads(Version version) { return world_.claim(version, false); }
    [[nodiscard]] storage::Claim writes(Version version) { return world_.claim(version, true); }

    /// All that was seen since the last call.
    Hash take_seen() { return seen_.exchange(0); }

    Costs costs;

private:
    static void timed(Cost& cost, std::size_t count, const auto& action) {
        const Stopwatch watch;
        action();
        cost.add(watch.elapsed(), count);
    }

    void see(Hash hash) { seen_.fetch_add(hash, std::memory_order_relaxed); }

    World& world_;
    std::atomic<Hash> seen_ = 0;
};

}  // namespace reflectdiff::sim::delta
