#pragma once

// Runs a few threads once for every order in which their steps can come.
//
// A step is one operation on an atomic or a lock, with the plain code that follows it. Threads are fibers, and before
// each step the scheduler picks who goes. It remembers its picks; the next run repeats all but the last one that had
// an untried alternative. That is a depth-first search which needs no copy of the program's state.
//
// Two rules skip runs that could only repeat an earlier one's result:
//
// - Steps on different objects, or two reads, give the same result in either order. Once thread A's step has been
//   tried first, A sleeps in the other branches until someone does something that conflicts with it ("sleep sets").
// - An operation on an object that threads never contend for is not worth a pick. All objects start out so; when a
//   run shows a conflict on one, its label is marked as shared and the search starts over.
//
// Every run is sequentially consistent. What a weaker memory order would allow is not explored.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ecs/sim/reserve/explore/fiber.hpp"

namespace reflectdiff::sim::reserve {

struct Access {
    const void* object = nullptr;
    std::string_view label{};
    bool writes = false;
};

/// A step as it happened, or a thread's remark.
struct Event {
    std::size_t thread = 0;
    std::string_view operation{};  ///< Empty for a remark.
    std::string_view label{};
    std::optional<std::uint64_t> before{};
    std::optional<std::uint64_t> after{};
    std::string remark{};
};

class Scheduler {
public:
    static constexpr std::size_t most_threads = 4;
    using Job = std::function<void()>;
    using Condition = std::function<bool()>;

    enum class Search { reduced, exhaustive };
    explicit Scheduler(Search search = Search::reduced) : search_(search) {}

    /// Runs the threads in the current schedule. When all are stuck, `rescue` is called as thread 0, if there is one.
    /// Returns false if they stay stuck; their waits then throw, so that their stacks unwind.
    [[nodiscard]] bool run(std::span<const Job> threads, const Job& rescue = {});

    /// Moves to the next schedule, if there is one.
    [[nodiscard]] bool advance();

    /// Runs so far, less those that the two rules showed to be repeats.
    [[nodiscard]] std::uint64_t schedules() const { return schedules_; }
    /// The last run's steps on shared objects, and its remarks.
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }

    // The rest is for the running threads. Outside a run these return at once.

    /// Returns when it is this thread's turn to make `access`, and `ready` holds.
    static void await(const Access& access, const Condition& ready = {});
    /// The same for a wait that only another thread can end. Unlike a lock's, it may throw.
    static void await_signal(const Access& access, const Condition& ready);
    [[nodiscard]] static std::size_t running_thread();
    static void record(Event event);
    static void remark(std::string text) { record({.remark = std::move(text)}); }

private:
    using Threads = unsigned;  ///< A set: one bit each.

    struct Pending {
        Access access{};
        const Condition* ready = nullptr;
    };

    struct Pick {
        std::size_t thread = 0;
        Threads tried = 0;
        Threads untried = 0;
    };

    struct Touch {
        const void* object = nullptr;
        Threads all = 0;
        Threads writers = 0;
    };

    void wait_for_turn(const Access& access, const Condition& ready);
    void resume(std::size_t thread);
    [[nodiscard]] Threads enabled() const;
    [[nodiscard]] std::optional<std::size_t> pick();
    [[nodiscard]] bool is_shared(std::string_view label) const;
    void watch_for_conflict(const Access& access);

    Search search_;
    std::array<Fiber, most_threads> fibers_;
    std::vector<Pick> picks_;
    std::vector<std::string_view> shared_labels_;
    std::uint64_t schedules_ = 0;

    /// What starts afresh with each run.
    struct RunState {
        enum class Phase { starting, scheduling, rescuing, unwinding };

        Phase phase = Phase::starting;
        std::array<Pending, most_threads> pending{};
        std::size_t running = 0;
        std::optional<std::size_t> picked{};
        std::size_t depth = 0;
        Threads asleep = 0;
        bool is_repeat = false;
        std::vector<Touch> touches{};
        std::vector<std::string_view> newly_shared{};
    } now_;
    std::vector<Event> events_;
};

}  // namespace reflectdiff::sim::reserve
