#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>

// The designs reach every atomic and lock through a `Sync` parameter. Programs get NativeSync, which is the standard
// library and costs nothing. The interleaving explorer passes one that stops at each operation, and the tests one that
// models weak memory, so both run the very code that ships.
namespace reflectdiff::allocators::detail {

/// The name under which the explorer shows an atomic or a lock.
struct SyncLabel {
    template <std::size_t size>
    constexpr SyncLabel(const char (&name)[size]) {
        std::copy_n(name, size, text);
    }

    char text[16]{};
};

struct NativeSync {
    template <class T, SyncLabel>
    using Atomic = std::atomic<T>;
    template <SyncLabel>
    using Mutex = std::mutex;
    template <SyncLabel>
    using Condition = std::condition_variable;

    /// An address that no other live thread has. `get_id` is a library call, which can cost more than a reservation.
    using ThreadId = const void*;
    static ThreadId this_thread() {
        thread_local char own = 0;
        return &own;
    }

    /// Waits out another thread's few instructions. Returns the first value, acquired, that is not `busy`.
    static auto spin_while(const auto& atomic, auto busy) {
        constexpr unsigned tries_per_yield = 64;
        for (unsigned tries = 1;; ++tries) {
            const auto value = atomic.load(std::memory_order_acquire);
            if (!busy(value)) return value;
            if (tries % tries_per_yield == 0) std::this_thread::yield();
        }
    }
};

template <class Sync, class T, SyncLabel label>
using AtomicOf = typename Sync::template Atomic<T, label>;
template <class Sync, SyncLabel label>
using MutexOf = typename Sync::template Mutex<label>;
template <class Sync, SyncLabel label>
using ConditionOf = typename Sync::template Condition<label>;

/// Words that different threads write are kept this far apart, so that they share no cache line.
inline constexpr std::size_t cache_line = 64;

}  // namespace reflectdiff::allocators::detail
