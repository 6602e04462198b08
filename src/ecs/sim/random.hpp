#pragma once

#include <cstdint>

#include "base/hash.hpp"

namespace reflectdiff::sim {

/// SplitMix64. The standard distributions differ between libraries; this gives one sequence for a seed everywhere.
class Random {
public:
    /// Each `stream` of a seed is a sequence of its own: one for each thread, say.
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(combine(seed, stream)) {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15U); }

    /// From 0 to `bound` - 1, for a `bound` of 1 to 2^32.
    constexpr std::uint64_t below(std::uint64_t bound) { return ((next() >> 32) * bound) >> 32; }

    /// From 0 up to, but never, 1.
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    constexpr bool chance(double probability) { return fraction() < probability; }

private:
    std::uint64_t state_;
};

}  // namespace reflectdiff::sim
