#include <atomic>
#include <memory>
#include <mutex>

#include "ecs/entity/all_allocators.hpp"

// Real threads, mainly for ThreadSanitizer: it sees every access to plain memory, which the explorer and Relacy do not.
namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(threads)

/// Holds threads until all have come. GCC 12's std::latch can miss its wake-up where there is no futex, as on Windows.
class StartingLine {
public:
    explicit StartingLine(int threads) : missing_(threads) {}

    void arrive_and_wait() {
        --missing_;
        while (missing_ > 0) std::this_thread::yield();
    }

private:
    std::atomic<int> missing_;
};

/// Collects ids from several threads.
class Inbox {
public:
    void add(std::span<const Entity> ids) {
        const std::lock_guard lock(mutex_);
        ids_.insert(ids_.end(), ids.begin(), ids.end());
    }

    std::vector<Entity> drain() {
        const std::lock_guard lock(mutex_);
        return std::exchange(ids_, {});
    }

private:
    std::mutex mutex_;
    std::vector<Entity> ids_;
};

/// Some single calls and a bulk one.
std::vector<Entity> burst(auto& source, int singles) {
    std::vector<Entity> ids = reserve_up_to(source, 5);
    for (int i = 0; i < singles; ++i) {
        if (const Reserved reserved = source.reserve()) ids.push_back(reserved.entity);
    }
    return ids;
}

template <class A>
void load_and_unload(bool share_one_handle) {
    constexpr int loaders = 3;
    A world(IdSpace(A::remote_recycles ? 16 : 32));
    Inbox inbox;
    std::set<Entity> seen;
    std::size_t faults = 0;
    const auto unload = [&] {
        for (const Entity id : inbox.drain()) {
            const bool sound =
                seen.insert(id).second && world.spawn(id, {}) == Refusal::none && world.free(id) == Refusal::none;
            if (!sound) ++faults;
        }
        world.flush();
    };
    {
        const typename A::Remote shared = world.remote();
        std::atomic<int> running = loaders;
        std::vector<std::jthread> threads(loaders);
        for (std::jthread& thread : threads) {
            thread = std::jthread([&, own = shared] {
                for (int round = 0; round < (A::remote_waits ? 20 : 150); ++round) {
                    inbox.add(burst(share_one_handle ? shared : own, A::remote_waits ? 1 : 30));
                    std::this_thread::sleep_for(std::chrono::microseconds(1));
                }
                --running;
            });
        }
        for (int frame = 0; running > 0; ++frame) {
            if (frame < 1000) inbox.add(burst(world, 3));
            unload();
        }
    }
    unload();
    BOOST_TEST(faults == 0U);
    BOOST_TEST(seen.size() >= 360U);
    check_nothing_lost(world, {});
}

BOOST_AUTO_TEST_CASE(loaders_beside_a_busy_owner_never_share_or_lose_an_id) {
    for_each_allocator([]<class A>() { load_and_unload<A>(false); });
}

BOOST_AUTO_TEST_CASE(threads_may_share_one_handle) {
    for_each_allocator([]<class A>() { load_and_unload<A>(true); });
}

BOOST_AUTO_TEST_CASE(systems_and_loaders_racing_to_exhaustion_get_each_index_once) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(11));
        BOOST_TEST(world.free(reserve_up_to(world, 700)).count == 700U);
        world.flush();

        Inbox inbox;
        StartingLine start(4);
        const auto race = [&](auto& source) {
            start.arrive_and_wait();
            for (auto ids = burst(source, 20); !ids.empty(); ids = burst(source, 20)) inbox.add(ids);
        };
        {
            std::vector<std::jthread> threads;
            for (int pair = 0; pair < 2; ++pair) {
                threads.emplace_back([&] { race(world); });
                threads.emplace_back([&, handle = world.remote()] { A::remote_waits ? race(world) : race(handle); });
            }
        }
        const std::vector<Entity> ids = inbox.drain();
        BOOST_TEST(ids.size() == 2048U);
        BOOST_TEST(indices_of(ids).size() == 2048U);
        BOOST_TEST(world.free(ids).count == 2048U);
    });
}

BOOST_AUTO_TEST_CASE(closing_the_world_stops_loaders_even_while_they_wait) {
    for_each_allocator([]<class A>() {
        auto world = std::make_unique<A>(IdSpace(16));
        StartingLine start(3);
        std::atomic<int> stopped = 0;
        {
            const auto load = [&, handle = world->remote()] {
                start.arrive_and_wait();
                while (handle.reserve().refusal != Refusal::closed) std::this_thread::yield();
                ++stopped;
            };
            const std::jthread first(load);
            const std::jthread second(load);
            start.arrive_and_wait();
            world->flush();
            world.reset();
        }
        BOOST_TEST(stopped == 2);
    });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
