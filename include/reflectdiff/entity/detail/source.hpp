#pragma once

#include <algorithm>
#include <cstdint>

#include "reflectdiff/entity/detail/slots.hpp"
#include "reflectdiff/entity/detail/sync.hpp"

namespace reflectdiff::detail {

/// The base of a design's source: the state that its owner and its remote handles share, and that lives until the
/// last of them is gone. A source adds `take(stash, out)`. Its `Stash` is what each handle keeps for itself.
template <class Sync>
class SourceBase {
public:
    struct Stash {};

    /// Takes back what a dying handle has not used.
    void give_back(Stash& /*stash*/) {}

    void close() { closed_.store(true, std::memory_order_release); }
    [[nodiscard]] bool closed() const { return closed_.load(std::memory_order_acquire); }

private:
    alignas(cache_line) AtomicOf<Sync, bool, "closed"> closed_{false};
};

/// Hands out never-used indices from 0 up. It counts in 64 bits, so refused callers cannot make it start over.
template <class Sync>
class FreshIndices {
public:
    explicit FreshIndices(IdSpace space) : capacity_(space.capacity()) {}

    std::size_t take(IdSpan auto out) {
        return fill_fresh(out, next_.fetch_add(out.size(), std::memory_order_relaxed), capacity_);
    }

    [[nodiscard]] std::uint64_t issued() const { return std::min(next_.load(std::memory_order_relaxed), capacity_); }
    [[nodiscard]] std::uint64_t left() const { return capacity_ - issued(); }

private:
    std::uint64_t capacity_;
    alignas(cache_line) AtomicOf<Sync, std::uint64_t, "fresh"> next_{0};
};

}  // namespace reflectdiff::detail
