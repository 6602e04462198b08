#pragma once

#include <atomic>
#include <set>
#include <span>
#include <thread>
#include <tuple>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "reflectdiff/allocators.hpp"

namespace reflectdiff::test {

using namespace allocators;

/// Runs `check.operator()<A>()` for each allocator, naming it in any failure.
void for_each_allocator(auto check) {
    const auto run = [&]<EntityAllocator A>() {
        BOOST_TEST_CONTEXT("allocator " << A::name) {
            check.template operator()<A>();
        }
    };
    run.template operator()<FlushAllocator>();
    run.template operator()<TwoSidedAllocator>();
    run.template operator()<LockedAllocator>();
    run.template operator()<PagedAllocator>();
    run.template operator()<AtomicAllocator>();
    run.template operator()<BatchedAllocator>();
}

/// Runs `work`, which uses handles of `world`: on another thread, beside a flushing owner, if handles wait for one.
template <EntityAllocator A>
void remotely(A& world, auto work) {
    if constexpr (A::remote_waits) {
        std::atomic<bool> done = false;
        const std::jthread loader([&] {
            work();
            done = true;
        });
        while (!done) {
            world.flush();
            std::this_thread::sleep_for(std::chrono::microseconds(10));
        }
    } else {
        work();
    }
}

/// Up to `count` ids from an allocator or a handle, in one call.
std::vector<Entity> reserve_up_to(auto& source, std::size_t count) {
    std::vector<Entity> ids(count);
    ids.resize(source.reserve(ids).count);
    return ids;
}

/// The same through a handle that lives for this call only.
std::vector<Entity> reserve_remotely(EntityAllocator auto& world, std::size_t count) {
    const auto handle = world.remote();
    std::vector<Entity> ids;
    remotely(world, [&] { ids = reserve_up_to(handle, count); });
    return ids;
}

inline std::set<std::uint32_t> indices_of(std::span<const Entity> ids) {
    std::set<std::uint32_t> indices;
    for (const Entity id : ids) indices.insert(id.index);
    return indices;
}

/// With no handle left, each index in use must be in `live` or free, and only once.
void check_nothing_lost(EntityAllocator auto& world, std::span<const Entity> live) {
    world.flush();
    std::vector<Entity> all = world.free_ids();
    all.insert(all.end(), live.begin(), live.end());
    BOOST_TEST(all.size() == world.usage().indices);
    BOOST_TEST(indices_of(all).size() == all.size());
}

}  // namespace reflectdiff::test
