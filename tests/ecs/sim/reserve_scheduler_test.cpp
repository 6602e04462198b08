#include <mutex>
#include <set>

#include <boost/test/unit_test.hpp>

#include "ecs/sim/random.hpp"
#include "ecs/sim/reserve/explore/controlled_sync.hpp"

namespace reflectdiff::sim::reserve {

BOOST_AUTO_TEST_SUITE(reserve_scheduler)

using Word = ControlledSync::Atomic<std::uint64_t, "word">;
using Lock = ControlledSync::Mutex<"lock">;
using Jobs = std::vector<Scheduler::Job>;

/// How many schedules there are of `threads` that each add to a word `steps` times.
std::uint64_t count_schedules(Scheduler::Search search, std::size_t threads, int steps, bool one_word) {
    Scheduler scheduler(search);
    do {
        std::vector<Word> words(threads);
        Jobs jobs;
        for (Word& own : words) {
            jobs.emplace_back([&word = one_word ? words[0] : own, steps] {
                for (int step = 0; step < steps; ++step) word.fetch_add(1);
            });
        }
        BOOST_REQUIRE(scheduler.run(jobs));
    } while (scheduler.advance());
    return scheduler.schedules();
}

BOOST_AUTO_TEST_CASE(it_runs_every_order_of_steps_that_conflict) {
    BOOST_TEST(count_schedules(Scheduler::Search::exhaustive, 3, 2, false) == 90U);  // 6! / (2! 2! 2!)
    BOOST_TEST(count_schedules(Scheduler::Search::reduced, 3, 2, true) == 90U);
    BOOST_TEST(count_schedules(Scheduler::Search::reduced, 2, 4, true) == 70U);  // 8! / (4! 4!)
}

BOOST_AUTO_TEST_CASE(steps_that_cannot_conflict_need_one_schedule) {
    BOOST_TEST(count_schedules(Scheduler::Search::reduced, 3, 2, false) == 1U);
}

std::set<std::uint64_t> totals_of_two_increments(bool locked) {
    std::set<std::uint64_t> totals;
    Scheduler scheduler;
    do {
        Word total;
        Lock lock;
        const auto increment = [&] {
            std::unique_lock guard(lock, std::defer_lock);
            if (locked) guard.lock();
            total.store(total.load() + 1);
        };
        BOOST_REQUIRE(scheduler.run(Jobs{increment, increment}));
        totals.insert(total.load());
    } while (scheduler.advance());
    return totals;
}

BOOST_AUTO_TEST_CASE(it_finds_a_lost_update_that_a_lock_prevents) {
    BOOST_TEST((totals_of_two_increments(false) == std::set<std::uint64_t>{1, 2}));
    BOOST_TEST((totals_of_two_increments(true) == std::set<std::uint64_t>{2}));
}

/// The labels on which threads are stuck in the first schedule that deadlocks.
std::string first_deadlock(const std::function<bool(Scheduler&)>& run) {
    Scheduler scheduler;
    while (run(scheduler)) {
        if (!scheduler.advance()) return "none";
    }
    std::string labels;
    for (const Event& event : scheduler.events()) {
        if (event.operation == "waits for ever on") labels += std::string(event.label) + ';';
    }
    return labels;
}

BOOST_AUTO_TEST_CASE(it_finds_locks_taken_in_opposite_orders) {
    const auto run = [](Scheduler& scheduler) {
        std::array<Lock, 2> locks;
        const auto take_both = [&](std::size_t first) {
            const std::lock_guard outer(locks[first]);
            const std::lock_guard inner(locks[1 - first]);
        };
        return scheduler.run(Jobs{[&] { take_both(0); }, [&] { take_both(1); }});
    };
    BOOST_TEST(first_deadlock(run) == "lock;lock;");
}

BOOST_AUTO_TEST_CASE(it_finds_a_notification_sent_without_the_lock) {
    for (const bool locked : {false, true}) {
        const auto run = [locked](Scheduler& scheduler) {
            Lock lock;
            Word ready;
            ControlledSync::Condition<"signal"> signal;
            const auto wait = [&] {
                std::unique_lock guard(lock);
                signal.wait(guard, [&] { return ready.load() == 1; });
            };
            const auto notify = [&] {
                std::unique_lock guard(lock, std::defer_lock);
                if (locked) guard.lock();
                ready.store(1);
                signal.notify_all();
            };
            return scheduler.run(Jobs{wait, notify});
        };
        BOOST_TEST(first_deadlock(run) == (locked ? "none" : "signal;"));
    }
}

/// Every result of a random program of three threads, whose later steps depend on what earlier ones saw.
std::set<std::array<std::uint64_t, 3>> results_of_program(std::uint64_t seed, Scheduler::Search search) {
    std::set<std::array<std::uint64_t, 3>> results;
    Scheduler scheduler(search);
    do {
        std::array<Word, 2> words;
        ControlledSync::Atomic<std::uint64_t, "other"> other;
        std::array<std::uint64_t, 3> seen{};
        Jobs jobs;
        for (std::size_t thread = 0; thread < seen.size(); ++thread) {
            jobs.emplace_back([&, thread] {
                for (std::size_t step = 0; step < (thread == 0 ? 3U : 2U); ++step) {
                    Random random(combine(seed, seen[thread]), thread * 3 + step);
                    const auto touch = [&](auto& word) {
                        return random.chance(0.5) ? word.load() : word.exchange(thread + 1);
                    };
                    const std::uint64_t value = random.chance(0.25) ? touch(other) : touch(words[random.below(2)]);
                    seen[thread] = seen[thread] * 4 + value;
                }
            });
        }
        BOOST_REQUIRE(scheduler.run(jobs));
        results.insert(seen);
    } while (scheduler.advance());
    return results;
}

BOOST_AUTO_TEST_CASE(the_reduced_search_finds_every_result_of_the_exhaustive_one) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const auto all = results_of_program(seed, Scheduler::Search::exhaustive);
        BOOST_TEST((results_of_program(seed, Scheduler::Search::reduced) == all), "seed " << seed);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::sim::reserve
