#pragma once

// A `Sync` for the allocators on Relacy's atomics, whose loads may give any older value that the memory orders allow.
//
// Two kinds of fault never show as an old value, so here each has a plain variable in which Relacy finds the data race.
// One is in the vector that a latch guards. The other is a load from a slot that takes its value from a later push,
// which the standard allows and Relacy does not model.

#include <array>
#include <optional>
#include <source_location>
#include <string_view>
#include <type_traits>

#include "ecs/weak_memory/relacy.hpp"
#include "reflectdiff/allocators/detail/sync.hpp"

namespace reflectdiff::test {

using allocators::detail::SyncLabel;

inline constexpr std::size_t relacy_threads = 4;

/// The acquire or the release of one operation in the allocators' code.
struct Ordering {
    std::string_view file;
    std::string_view label;
    std::string_view operation;
    std::string_view kind;

    friend auto operator<=>(const Ordering&, const Ordering&) = default;
};

/// Every order that the allocators ask for passes through here.
struct Orderings {
    /// In memory that Relacy does not take for a leak.
    static inline rl::set<Ordering>::type met;
    static inline std::optional<Ordering> withheld;

    static rl::memory_order grant(std::memory_order order, std::string_view label, std::string_view operation,
                                  const std::source_location& place) {
        if (order == std::memory_order_seq_cst) return rl::mo_seq_cst;
        const auto has = [&](std::memory_order half, std::string_view kind) {
            if (order != half && order != std::memory_order_acq_rel) return false;
            const std::string_view path = place.file_name();
            const Ordering ordering{path.substr(path.rfind('/') + 1), label, operation, kind};
            met.insert(ordering);
            return ordering != withheld;
        };
        const bool acquires = has(std::memory_order_acquire, "acquire");
        const bool releases = has(std::memory_order_release, "release");
        if (acquires) return releases ? rl::mo_acq_rel : rl::mo_acquire;
        return releases ? rl::mo_release : rl::mo_relaxed;
    }
};

inline rl::debug_info info_of(const std::source_location& place) {
    return {"", place.file_name(), place.line()};
}

/// A slot of the stack of free ids. A remote pop may read one while a push writes it, but only if that pop then fails.
/// So the reads of a pop that succeeds are repeated on plain variables, just before its compare-exchange.
class RelacySlot {
public:
    std::uint64_t load(std::memory_order order, std::source_location place = std::source_location::current()) const {
        RL_ASSERT(state_);
        Reads& reads = unconfirmed.at(rl::thread_index());
        reads.slots.at(reads.count++) = this;
        return state_->word.load(Orderings::grant(order, "slot", "load", place), info_of(place));
    }

    void store(std::uint64_t value, std::memory_order order,
               std::source_location place = std::source_location::current()) {
        if (!state_) state_.emplace();
        state_->plain(info_of(place)) = 0;
        state_->word.store(value, Orderings::grant(order, "slot", "store", place), info_of(place));
    }

    /// These two are about the running thread's reads.
    static void forget_reads() { unconfirmed.at(rl::thread_index()).count = 0; }

    static void confirm_reads(const std::source_location& place) {
        const Reads& reads = unconfirmed.at(rl::thread_index());
        for (std::size_t read = 0; read < reads.count; ++read)
            reads.slots.at(read)->state_->plain(info_of(place)).load();
    }

private:
    struct State {
        rl::atomic<std::uint64_t> word;
        rl::var<int> plain;
    };

    struct Reads {
        std::array<const RelacySlot*, 64> slots;
        std::size_t count;
    };

    static inline std::array<Reads, relacy_threads> unconfirmed{};
    std::optional<State> state_;  ///< Made at the first store, since a stack has hundreds of slots and uses few.
};

template <class T, SyncLabel label>
class RelacyAtomic {
public:
    using Place = std::source_location;

    RelacyAtomic(T value = {}) { word_.store(value, rl::mo_relaxed, RL_INFO); }

    T load(std::memory_order order, Place place = Place::current()) const {
        return word_.load(begin(order, "load", place), info_of(place));
    }

    void store(T value, std::memory_order order, Place place = Place::current()) {
        word_.store(value, begin(order, "store", place), info_of(place));
    }

    T exchange(T value, std::memory_order order, Place place = Place::current()) {
        return word_.exchange(value, begin(order, "exchange", place), info_of(place));
    }

    T fetch_add(T operand, std::memory_order order, Place place = Place::current()) {
        return word_.fetch_add(operand, begin(order, "fetch_add", place), info_of(place));
    }

    T fetch_sub(T operand, std::memory_order order, Place place = Place::current()) {
        return word_.fetch_sub(operand, begin(order, "fetch_sub", place), info_of(place));
    }

    T fetch_or(T operand, std::memory_order order, Place place = Place::current()) {
        return word_.fetch_or(operand, begin(order, "fetch_or", place), info_of(place));
    }

    bool compare_exchange_strong(T& expected, T desired, std::memory_order order, Place place = Place::current()) {
        return word_.compare_exchange_strong(expected, desired, begin(order, "compare_exchange", place),
                                             info_of(place));
    }

    /// In two parts, since Relacy takes no failure that is stronger than the success.
    bool compare_exchange_weak(T& expected, T desired, std::memory_order success,
                               std::memory_order failure = std::memory_order_relaxed, Place place = Place::current()) {
        rl::ctx().sched();
        const rl::preemption_disabler as_one_step(rl::ctx());
        if (word_.debug_value() != expected || rl::rand(4) == 0) {
            expected = word_.load(begin(failure, "failed compare_exchange", place), info_of(place));
            return false;
        }
        if (is_stack) RelacySlot::confirm_reads(place);
        return compare_exchange_strong(expected, desired, success, place);
    }

private:
    static constexpr bool is_stack = std::string_view(label.text) == "stack";

    static rl::memory_order begin(std::memory_order order, std::string_view operation, const Place& place) {
        if (is_stack) RelacySlot::forget_reads();
        return Orderings::grant(order, label.text, operation, place);
    }

    rl::atomic<T> word_;
};

/// Whoever holds it writes a plain variable, in place of the ids that it guards.
template <SyncLabel label>
class RelacyLatch : public RelacyAtomic<bool, label> {
    using Base = RelacyAtomic<bool, label>;

public:
    using Base::Base;

    bool exchange(bool value, std::memory_order order, std::source_location place = std::source_location::current()) {
        const bool was_held = Base::exchange(value, order, place);
        if (!was_held) guarded_(info_of(place)) = 0;
        return was_held;
    }

private:
    rl::var<int> guarded_;
};

/// It keeps NativeSync's `spin_while`, so that the order of that load is checked too.
struct RelacySync : allocators::detail::NativeSync {
    template <class T, SyncLabel label>
    using Atomic = std::conditional_t<
        std::string_view(label.text) == "slot", RelacySlot,
        std::conditional_t<std::string_view(label.text) == "tray latch", RelacyLatch<label>, RelacyAtomic<T, label>>>;

    template <SyncLabel>
    struct Mutex {
        void lock() { inner.lock(RL_INFO); }
        void unlock() { inner.unlock(RL_INFO); }

        rl::mutex inner;
    };

    template <SyncLabel>
    struct Condition {
        void wait(auto& lock, auto satisfied) {
            while (!satisfied()) inner.wait(lock.mutex()->inner, RL_INFO);
        }

        void notify_all() { inner.notify_all(RL_INFO); }

        rl::condition_variable inner;
    };

    /// The default value is no thread's.
    using ThreadId = unsigned;
    static ThreadId this_thread() { return rl::thread_index() + 1; }
};

}  // namespace reflectdiff::test
