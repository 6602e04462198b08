#pragma once

#include <algorithm>
#include <iterator>
#include <mutex>
#include <vector>

#include "reflectdiff/allocators/detail/atomic.hpp"
#include "reflectdiff/detail/compiler.hpp"

// The atomic design has every caller write one word, so its cache line travels between cores on each reservation.
// Here the stack only carries ids from the owner to the handles, many at a time:
//
//     free -> owner's pool -> (flush: as many as handles ask for) -> stack -> (a batch) -> handle
//
// The owner then pays one atomic subtraction, on a line that handles never touch, and a handle as a rule pays none.
namespace reflectdiff::allocators::detail {

template <class Sync, class Stack>
class BatchSource : public StackSource<Sync, Stack> {
    using ThreadId = typename Sync::ThreadId;

public:
    /// Belongs to the first thread that uses the handle. Any other goes straight to the stack.
    struct alignas(cache_line) Stash {
        AtomicOf<Sync, ThreadId, "batch holder"> holder{};
        std::vector<Entity> ids;
        /// Doubles with each refill, so that a handle never holds more ids than it has used.
        std::size_t batch = first_batch;
    };

    using StackSource<Sync, Stack>::StackSource;

    std::size_t take(Stash& stash, IdSpan auto out) {
        const bool holds = stash.holder.load(std::memory_order_relaxed) == Sync::this_thread();
        const std::size_t count = holds ? pour(stash.ids, out) : 0;
        if (count == out.size()) return count;
        if constexpr (decltype(out)::extent == 1) {
            // Through a copy, so that the caller's id can stay in a register on the fast path.
            Entity id;
            const std::size_t taken = take_more(stash, {&id, 1});
            out[0] = id;
            return taken;
        }
        return count + take_more(stash, out.subspan(count));
    }

    /// Only the owner may push, so the ids wait here for its next flush.
    void give_back(Stash& stash) {
        stash.holder.store({}, std::memory_order_relaxed);
        stash.batch = first_batch;
        if (stash.ids.empty()) return;
        const std::lock_guard lock(mutex_);
        returned_.insert(returned_.end(), stash.ids.begin(), stash.ids.end());
        any_returned_.store(true, std::memory_order_relaxed);
        stash.ids.clear();
    }

    /// How many ids handles have asked for since the last call.
    [[nodiscard]] std::uint64_t take_demand() { return demand_.exchange(0, std::memory_order_relaxed); }

    void collect_returned(std::vector<Entity>& pool) {
        if (!any_returned_.load(std::memory_order_relaxed)) return;
        const std::lock_guard lock(mutex_);
        pool.insert(pool.end(), returned_.begin(), returned_.end());
        any_returned_.store(false, std::memory_order_relaxed);
        returned_.clear();
    }

private:
    static constexpr std::size_t first_batch = 2;
    static constexpr std::size_t largest_batch = 64;
    static constexpr std::uint64_t least_batches = 8;

    static bool hold(Stash& stash) {
        const ThreadId self = Sync::this_thread();
        ThreadId holder = stash.holder.load(std::memory_order_relaxed);
        if (holder != ThreadId()) return holder == self;
        return stash.holder.compare_exchange_strong(holder, self, std::memory_order_relaxed);
    }

    REFLECTDIFF_NEVER_INLINE std::size_t take_more(Stash& stash, std::span<Entity> out) {
        // Batches shrink as fresh indices run out: an id in a batch could be the one that another caller is refused.
        const std::size_t batch =
            hold(stash) ? std::min<std::uint64_t>(stash.batch, this->fresh.left() / least_batches) : 0;
        demand_.fetch_add(std::max(batch, out.size()), std::memory_order_relaxed);
        if (batch <= out.size()) return this->take_remote(out);
        stash.ids.resize(batch);
        stash.ids.resize(this->take_remote(std::span(stash.ids)));
        stash.batch = std::min(2 * batch, largest_batch);
        return pour(stash.ids, out);
    }

    AtomicOf<Sync, std::uint64_t, "demand"> demand_{0};
    MutexOf<Sync, "return lock"> mutex_;
    std::vector<Entity> returned_;
    AtomicOf<Sync, bool, "any returned"> any_returned_{false};
};

template <class Sync, class Stack = FreeStack<Sync>>
class BatchedDesign : public OneSpaceDesign<BatchSource<Sync, Stack>> {
    using Base = OneSpaceDesign<BatchSource<Sync, Stack>>;

public:
    static constexpr std::string_view name = "batched";

    using Base::Base;
    using Base::source;

    /// The pool, else fresh ids, else the stack. A load of `dry_` spares an empty pool the far dearer subtraction.
    std::size_t take(IdSpan auto out) {
        if (dry_.load(std::memory_order_relaxed)) return take_shared(out);
        const std::int64_t cursor = cursor_.fetch_sub(std::ssize(out), std::memory_order_relaxed);
        if (cursor < std::ssize(out)) [[unlikely]] {
            return take_last(out, std::max<std::int64_t>(cursor, 0));
        }
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = pool_[cursor - 1 - i];
        return out.size();
    }

    void recycle(Entity id) {
        settle();
        pool_.push_back(id);
        reopen();
    }

    /// Tops the stack up to the most that handles have asked for in a frame. Once fresh indices are gone it offers the
    /// whole pool, so that no handle is refused for the owner's convenience.
    void flush() {
        settle();
        source()->collect_returned(pool_);
        peak_demand_ = std::max(peak_demand_, source()->take_demand());
        std::uint64_t offered = pool_.size();
        if (source()->fresh.left() > 0) offered = std::min(offered, peak_demand_ - source()->stack.size());
        source()->stack.push(std::span(pool_).last(offered));
        pool_.resize(pool_.size() - offered);
        reopen();
    }

    [[nodiscard]] IdUsage usage() { return Base::usage_with(bytes_of(pool_) + source()->stack.bytes()); }

    [[nodiscard]] std::vector<Entity> free_ids() {
        settle();
        std::vector<Entity> ids = source()->stack.ids();
        ids.insert(ids.end(), pool_.begin(), pool_.end());
        return ids;
    }

private:
    std::size_t take_shared(IdSpan auto out) {
        const std::size_t count = source()->fresh.take(out);
        return count == out.size() ? count : count + source()->pop_local(out.subspan(count));
    }

    REFLECTDIFF_NEVER_INLINE std::size_t take_last(std::span<Entity> out, std::size_t left) {
        dry_.store(true, std::memory_order_relaxed);
        std::copy_n(pool_.begin(), left, out.begin());
        return left + take_shared(out.subspan(left));
    }

    /// Drops from the pool what reservations have taken.
    void settle() {
        const std::int64_t cursor = cursor_.load(std::memory_order_relaxed);
        if (cursor < std::ssize(pool_)) pool_.erase(pool_.begin() + std::max<std::int64_t>(cursor, 0), pool_.end());
    }

    void reopen() {
        cursor_.store(std::ssize(pool_), std::memory_order_relaxed);
        dry_.store(false, std::memory_order_relaxed);
    }

    std::vector<Entity> pool_;  ///< Those below the cursor are free.
    std::uint64_t peak_demand_ = 0;
    AtomicOf<Sync, bool, "dry"> dry_{false};
    alignas(cache_line) AtomicOf<Sync, std::int64_t, "cursor"> cursor_{0};
};

}  // namespace reflectdiff::allocators::detail
