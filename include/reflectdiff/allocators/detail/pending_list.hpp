#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "reflectdiff/allocators/detail/slots.hpp"
#include "reflectdiff/allocators/detail/sync.hpp"

namespace reflectdiff::allocators::detail {

/// The classic free list: freed indices, and a signed cursor that reservations count down without changing anything
/// else. With `pending = [7, 3]` and ten slots, the cursor values 2, 1, 0, -1 yield the indices 3, 7, 10, 11.
/// `settle` later makes the list and the metadata agree with the cursor.
template <class Sync, class Slots>
class PendingList {
public:
    explicit PendingList(Slots slots) : slots_(std::move(slots)) {}

    [[nodiscard]] Slots& slots() { return slots_; }
    [[nodiscard]] const Slots& slots() const { return slots_; }

    /// `limit_for(end)` is asked for the fresh indices below `end`, and returns the index at which they stop.
    std::size_t take(IdSpan auto out, auto limit_for) {
        const std::int64_t wanted = std::ssize(out);
        const std::int64_t cursor = cursor_.fetch_sub(wanted, std::memory_order_relaxed);
        if (cursor >= wanted) {
            reuse(out, cursor);
            return out.size();
        }
        if (cursor <= 0) {
            const std::uint64_t first = slots_.low.size() - cursor;
            return fill_fresh(out, first, limit_for(first + wanted));
        }
        reuse(out.first(cursor), cursor);
        const std::uint64_t first = slots_.low.size();
        return cursor + fill_fresh(out.subspan(cursor), first, limit_for(first + wanted - cursor));
    }

    /// `limit()` is the index at which fresh ones stopped. The calls below need a settled list.
    void settle(auto limit) {
        const std::int64_t cursor = cursor_.load(std::memory_order_relaxed);
        if (cursor == std::ssize(pending_)) return;
        if (cursor < 0) slots_.low.resize(std::min<std::uint64_t>(slots_.low.size() - cursor, limit()));
        cut_to(std::max<std::int64_t>(cursor, 0));
    }

    void push(std::uint32_t index) {
        pending_.push_back(index);
        cursor_.store(std::ssize(pending_), std::memory_order_relaxed);
    }

    /// Moves up to `count` ids to the end of `other`.
    void lend(std::size_t count, std::vector<Entity>& other) {
        count = std::min(count, pending_.size());
        other.resize(other.size() + count);
        reuse(std::span(other).last(count), std::ssize(pending_));
        cut_to(pending_.size() - count);
    }

    [[nodiscard]] std::vector<Entity> ids() {
        std::vector<Entity> ids(pending_.size());
        reuse(std::span(ids), std::ssize(pending_));
        return ids;
    }

    [[nodiscard]] std::uint64_t bytes() const { return bytes_of(pending_) + bytes_of(slots_.low); }

private:
    void reuse(IdSpan auto out, std::int64_t cursor) {
        for (Entity& id : out) {
            const std::uint32_t index = pending_[--cursor];
            id = {index, slots_.at(index).generation};
        }
    }

    void cut_to(std::size_t length) {
        for (const std::uint32_t index : std::span(pending_).subspan(length)) {
            slots_.at(index).state = Slot::State::reserved;
        }
        pending_.resize(length);
        cursor_.store(std::ssize(pending_), std::memory_order_relaxed);
    }

    Slots slots_;
    std::vector<std::uint32_t> pending_;
    alignas(cache_line) AtomicOf<Sync, std::int64_t, "cursor"> cursor_{0};
};

}  // namespace reflectdiff::allocators::detail
