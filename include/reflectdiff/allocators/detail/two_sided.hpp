#pragma once

#include <memory>
#include <vector>

#include "reflectdiff/allocators/detail/pending_list.hpp"
#include "reflectdiff/allocators/detail/source.hpp"
#include "reflectdiff/allocators/detail/two_ends.hpp"
#include "reflectdiff/detail/compiler.hpp"

namespace reflectdiff::allocators::detail {

template <class Sync>
struct HighSource : SourceBase<Sync> {
    explicit HighSource(IdSpace space) : ends(space) {}

    std::size_t take(typename SourceBase<Sync>::Stash& /*stash*/, IdSpan auto out) { return ends.take_high(out); }

    TwoEnds<Sync> ends;
};

template <class Sync, class SharedSource = HighSource<Sync>>
class TwoSidedDesign {
public:
    using Source = SharedSource;
    static constexpr std::string_view name = "two-sided";
    static constexpr bool remote_waits = false;
    static constexpr bool remote_recycles = false;
    static constexpr Slot::State freed_state = Slot::State::vacant;

    explicit TwoSidedDesign(IdSpace space)
        : source_(std::make_shared<Source>(space)), list_({.top = space.top_index()}) {}

    [[nodiscard]] const std::shared_ptr<Source>& source() const { return source_; }
    [[nodiscard]] const MirroredSlots& slots() const { return list_.slots(); }

    std::size_t take(IdSpan auto out) {
        return list_.take(out, [this](std::uint64_t end) {
            const std::uint32_t known = known_fence_.load(std::memory_order_relaxed);
            return end <= known ? known : advance_fence(end);
        });
    }

    [[nodiscard]] Slot* settled_slot(std::uint32_t index) {
        settle_low();
        if (!slots().find(index)) [[unlikely]] {
            settle_high();
            if (!slots().find(index)) return nullptr;
        }
        return &list_.slots().at(index);
    }

    void recycle(Entity id) { list_.push(id.index); }

    void flush() {
        settle_low();
        settle_high();
        const auto used = static_cast<std::uint32_t>(slots().low.size());
        source_->ends.withdraw_fence(used);
        known_fence_.store(used, std::memory_order_relaxed);
    }

    [[nodiscard]] IdUsage usage() {
        settle_low();
        settle_high();
        return {.indices = slots().low.size() + slots().high.size(), .bytes = list_.bytes() + bytes_of(slots().high)};
    }

    [[nodiscard]] std::vector<Entity> free_ids() {
        settle_low();
        return list_.ids();
    }

protected:
    [[nodiscard]] PendingList<Sync, MirroredSlots>& list() { return list_; }

private:
    REFLECTDIFF_NEVER_INLINE std::uint32_t advance_fence(std::uint64_t end) {
        const std::uint32_t fence = source_->ends.advance_fence(end);
        known_fence_.store(fence, std::memory_order_relaxed);
        return fence;
    }

    void settle_low() {
        list_.settle([this] { return source_->ends.load().fence; });
    }

    void settle_high() {
        list_.slots().high.resize(source_->ends.load().high, {.generation = MirroredSlots::first_high_generation});
    }

    std::shared_ptr<Source> source_;
    /// At or below the true fence, on a cache line that remote callers never write.
    AtomicOf<Sync, std::uint32_t, "known fence"> known_fence_{0};
    PendingList<Sync, MirroredSlots> list_;
};

}  // namespace reflectdiff::allocators::detail
