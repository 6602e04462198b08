#include "ecs/sim/reserve/solo.hpp"

#include <future>

namespace reflectdiff::sim::reserve {
namespace {

/// Reserves all of `ids`, then frees them again. Returns the nanoseconds per reservation.
double time_a_cycle(Driver& world, Reserver& source, std::span<Entity> ids, std::size_t per_call) {
    const Stopwatch watch;
    const allocators::Bulk filled = source.reserve(ids, per_call);
    const double ns = watch.elapsed();
    world.free(ids.first(filled.count));
    world.flush();
    return ns / static_cast<double>(filled.count);
}

void measure_a_round(const Design& design, std::span<Entity> ids, SoloCosts& costs) {
    std::unique_ptr<Driver> world = design.make(allocators::IdSpace());
    costs.local_fresh.add(time_a_cycle(*world, *world, ids, 1));
    costs.local_recycled.add(time_a_cycle(*world, *world, ids, 1));
    costs.bulk_recycled.add(time_a_cycle(*world, *world, ids, ids.size()));
    if (world->remote_waits()) return;

    world = design.make(allocators::IdSpace());
    const std::unique_ptr<Reserver> handle = world->remote();
    costs.remote_fresh.add(time_a_cycle(*world, *handle, ids, 1));
    const double ns = time_a_cycle(*world, *handle, ids, 1);
    if (world->usage().indices < 2 * ids.size()) costs.remote_recycled.add(ns);
}

}  // namespace

std::vector<SoloCosts> measure_solo(std::span<const Design> designs, int rounds) {
    std::vector<SoloCosts> costs(designs.size());
    std::vector<Entity> ids(solo_ids);
    // Not on the calling thread: in a process that has never had a second one, the C library makes locks almost free.
    std::async(std::launch::async, [&] {
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < designs.size(); ++i) measure_a_round(designs[i], ids, costs[i]);
        }
    }).get();
    return costs;
}

}  // namespace reflectdiff::sim::reserve
