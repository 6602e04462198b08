#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <utility>

#include "ecs/sim/reserve/explore/scheduler.hpp"
#include "reflectdiff/allocators/detail/sync.hpp"

namespace reflectdiff::sim::reserve {

/// Stands in for NativeSync: each operation first waits for the Scheduler to give it a turn. Memory orders are
/// ignored, and a weak compare-exchange never fails without cause.
struct ControlledSync {
    template <class T, allocators::detail::SyncLabel label>
    class Atomic {
    public:
        Atomic(T value = {}) : value_(value) {}

        T load(std::memory_order /*order*/ = {}) const {
            Scheduler::await({this, label.text, false});
            return report_load();
        }

        T wait_while(auto busy) const {
            Scheduler::await_signal({this, label.text, false}, [&] { return !busy(value_); });
            return report_load();
        }

        void store(T value, std::memory_order /*order*/ = {}) {
            change("stores", [=](T) { return value; });
        }

        T exchange(T value, std::memory_order /*order*/ = {}) {
            return change("exchanges", [=](T) { return value; });
        }

        T fetch_add(T operand, std::memory_order /*order*/ = {}) {
            return change("adds to", [=](T old) { return old + operand; });
        }

        T fetch_sub(T operand, std::memory_order /*order*/ = {}) {
            return change("subtracts from", [=](T old) { return old - operand; });
        }

        T fetch_or(T operand, std::memory_order /*order*/ = {}) {
            return change("sets a bit of", [=](T old) { return old | operand; });
        }

        bool compare_exchange_weak(T& expected, T desired, std::memory_order /*success*/ = {},
                                   std::memory_order /*failure*/ = {}) {
            return compare_exchange_strong(expected, desired);
        }

        bool compare_exchange_strong(T& expected, T desired, std::memory_order /*order*/ = {}) {
            Scheduler::await({this, label.text, true});
            if (value_ == expected) {
                assign("compare-exchanges", desired);
                return true;
            }
            expected = report_load("fails to compare-exchange");
            return false;
        }

    private:
        T report_load(std::string_view operation = "loads") const {
            Scheduler::record({.operation = operation, .label = label.text, .before = value_});
            return value_;
        }

        T assign(std::string_view operation, T value) {
            Scheduler::record({.operation = operation, .label = label.text, .before = value_, .after = value});
            return std::exchange(value_, value);
        }

        T change(std::string_view operation, auto next) {
            Scheduler::await({this, label.text, true});
            return assign(operation, next(value_));
        }

        T value_;
    };

    template <allocators::detail::SyncLabel label>
    class Mutex {
    public:
        void lock() {
            Scheduler::await({this, label.text, true}, [this] { return !held_; });
            Scheduler::record({.operation = "takes", .label = label.text});
            held_ = true;
        }

        void unlock() {
            Scheduler::await({this, label.text, true});
            Scheduler::record({.operation = "releases", .label = label.text});
            held_ = false;
        }

    private:
        bool held_ = false;
    };

    /// A waiter wakes only when notified, so a missing notification shows as a deadlock.
    template <allocators::detail::SyncLabel label>
    class Condition {
    public:
        void wait(auto& lock, auto satisfied) {
            while (!satisfied()) {
                const std::uint64_t seen = notifications_.load();
                lock.unlock();
                notifications_.wait_while([seen](std::uint64_t now) { return now == seen; });
                lock.lock();
            }
        }

        void notify_all() { notifications_.fetch_add(1); }

    private:
        Atomic<std::uint64_t, label> notifications_;
    };

    /// The default value is no thread's.
    using ThreadId = std::size_t;
    static ThreadId this_thread() { return Scheduler::running_thread() + 1; }

    static auto spin_while(const auto& atomic, auto busy) { return atomic.wait_while(busy); }
};

}  // namespace reflectdiff::sim::reserve
