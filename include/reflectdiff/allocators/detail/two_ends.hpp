#pragma once

#include <algorithm>
#include <cstdint>

#include "reflectdiff/allocators/detail/slots.hpp"
#include "reflectdiff/allocators/detail/sync.hpp"

namespace reflectdiff::allocators::detail {

/// An index space used from both ends.
///
///     0 ...... fence                 top - high ...... top
///     | owner's |        the gap         | remote callers' |
///
/// `high` is the 32-bit counter of remote ids. With a word of its own, each end could read the other, find the last
/// index free, and take it. So the owner's fence is the other half of the same word, and one compare-exchange both
/// checks the gap and narrows it: of two that race for the last index, exactly one wins.
///
/// The owner moves its fence a stride ahead of its needs, and so seldom touches the word.
template <class Sync>
class TwoEnds {
public:
    struct Ends {
        std::uint32_t fence = 0;
        std::uint32_t high = 0;

        [[nodiscard]] std::uint64_t bits() const { return std::uint64_t{fence} << 32U | high; }

        [[nodiscard]] static Ends from_bits(std::uint64_t bits) {
            return {static_cast<std::uint32_t>(bits >> 32U), static_cast<std::uint32_t>(bits)};
        }
    };

    explicit TwoEnds(IdSpace space) : space_(space) {}

    [[nodiscard]] Ends load() const { return Ends::from_bits(word_.load(std::memory_order_relaxed)); }

    [[nodiscard]] bool have_met() const { return gap_between(load()) == 0; }

    std::size_t take_high(IdSpan auto out) {
        std::uint32_t count = 0;
        const Ends now = update([&](Ends ends, std::uint64_t gap) {
            count = static_cast<std::uint32_t>(std::min<std::uint64_t>(out.size(), gap));
            return Ends{ends.fence, ends.high + count};
        });
        const std::uint32_t first = space_.top_index() - (now.high - count);
        for (std::uint32_t i = 0; i < count; ++i) out[i] = {first - i, MirroredSlots::first_high_generation};
        return count;
    }

    /// Moves the fence to `end` or beyond, or as far as the gap allows. Returns where it stands.
    std::uint32_t advance_fence(std::uint64_t end) {
        const auto advanced = [end](Ends ends, std::uint64_t gap) {
            if (end <= ends.fence) return ends;
            const std::uint64_t stride = std::min(longest_stride, gap / strides_per_gap);
            return Ends{static_cast<std::uint32_t>(std::min(end + stride, ends.fence + gap)), ends.high};
        };
        return update(advanced).fence;
    }

    /// Gives back what the owner has not used of its stride.
    void withdraw_fence(std::uint32_t used) {
        update([used](Ends ends, std::uint64_t /*gap*/) { return Ends{used, ends.high}; });
    }

private:
    static constexpr std::uint64_t longest_stride = 1024;
    static constexpr std::uint64_t strides_per_gap = 16;

    [[nodiscard]] std::uint64_t gap_between(Ends ends) const { return space_.capacity() - ends.fence - ends.high; }

    Ends update(auto change) {
        std::uint64_t seen = word_.load(std::memory_order_relaxed);
        while (true) {
            const Ends ends = Ends::from_bits(seen);
            const Ends next = change(ends, gap_between(ends));
            if (next.bits() == seen || word_.compare_exchange_weak(seen, next.bits(), std::memory_order_relaxed)) {
                return next;
            }
        }
    }

    IdSpace space_;
    alignas(cache_line) AtomicOf<Sync, std::uint64_t, "ends"> word_{0};
};

}  // namespace reflectdiff::allocators::detail
