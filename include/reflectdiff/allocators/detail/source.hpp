#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include "reflectdiff/allocators/detail/slots.hpp"
#include "reflectdiff/allocators/detail/sync.hpp"

namespace reflectdiff::allocators::detail {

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

/// The base of a design with one index space, whose source has FreshIndices `fresh` and hands out whole ids without
/// the owner. Its metadata grows when an index is first spawned or freed.
template <class SharedSource>
class OneSpaceDesign {
public:
    using Source = SharedSource;
    static constexpr bool remote_waits = false;
    static constexpr bool remote_recycles = true;
    static constexpr Slot::State freed_state = Slot::State::reserved;

    explicit OneSpaceDesign(IdSpace space) : source_(std::make_shared<Source>(space)) {}

    [[nodiscard]] const std::shared_ptr<Source>& source() const { return source_; }
    [[nodiscard]] const PlainSlots& slots() const { return slots_; }

    [[nodiscard]] Slot* settled_slot(std::uint32_t index) {
        if (index >= slots_.low.size()) [[unlikely]] {
            slots_.low.resize(source_->fresh.issued());
            if (index >= slots_.low.size()) return nullptr;
        }
        return &slots_.at(index);
    }

protected:
    [[nodiscard]] IdUsage usage_with(std::uint64_t bytes_of_lists) const {
        return {.indices = source_->fresh.issued(), .bytes = bytes_of(slots_.low) + bytes_of_lists};
    }

private:
    std::shared_ptr<Source> source_;
    PlainSlots slots_;
};

}  // namespace reflectdiff::allocators::detail
