#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

#include "reflectdiff/allocators/types.hpp"

namespace reflectdiff::allocators::detail {

/// Where a reservation puts its ids: a span of any length, or of exactly one. Each design is written once, for a
/// span, and the compiler makes the single-id path of it.
template <class T>
concept IdSpan = std::same_as<T, std::span<Entity>> || std::same_as<T, std::span<Entity, 1>>;

template <class T>
[[nodiscard]] std::uint64_t bytes_of(const std::vector<T>& items) {
    return items.capacity() * sizeof(T);
}

/// Fills `out` with never-used ids from index `first` up, stopping before `limit`. Returns how many there were.
std::size_t fill_fresh(IdSpan auto out, std::uint64_t first, std::uint64_t limit) {
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (first + i >= limit) return i;
        out[i] = {static_cast<std::uint32_t>(first + i), Entity::first_generation};
    }
    return out.size();
}

/// Moves ids off the end of `ids` until `out` is full or none is left. Returns how many.
inline std::size_t pour(std::vector<Entity>& ids, IdSpan auto out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (ids.empty()) return i;
        out[i] = ids.back();
        ids.pop_back();
    }
    return out.size();
}

/// What the owner knows of one index.
struct Slot {
    enum class State : std::uint8_t {
        vacant,    ///< Certainly not handed out.
        reserved,  ///< Handed out, or somewhere from which it can be without the owner's knowledge.
        spawned,
    };

    std::uint32_t generation = Entity::first_generation;
    State state = State::reserved;
    Location location{};
};

/// The metadata of a design with one index space.
struct PlainSlots {
    std::vector<Slot> low;

    [[nodiscard]] const Slot* find(std::uint32_t index) const { return index < low.size() ? &low[index] : nullptr; }
    [[nodiscard]] Slot& at(std::uint32_t index) { return low[index]; }
    [[nodiscard]] static std::uint32_t first_generation(std::uint32_t /*index*/) { return Entity::first_generation; }
};

/// The metadata of a design that uses the index space from both ends: `high[k]` is for the index k below the top.
struct MirroredSlots {
    /// The top index in its first generation would be the placeholder.
    static constexpr std::uint32_t first_high_generation = Entity::first_generation + 1;

    std::uint32_t top = 0;
    std::vector<Slot> low{};
    std::vector<Slot> high{};

    [[nodiscard]] const Slot* find(std::uint32_t index) const {
        const std::vector<Slot>& slots = *pick(index, &low, &high);
        const std::uint32_t position = pick(index, index, top - index);
        return position < slots.size() ? &slots[position] : nullptr;
    }

    [[nodiscard]] Slot& at(std::uint32_t index) { return (*pick(index, &low, &high))[pick(index, index, top - index)]; }

    [[nodiscard]] std::uint32_t first_generation(std::uint32_t index) const {
        return pick(index, Entity::first_generation, first_high_generation);
    }

    /// Low and high ids come mixed, so a branch here would often be mispredicted.
    template <class T>
    [[nodiscard]] T pick(std::uint32_t index, T if_low, T if_high) const {
        return std::array{if_low, if_high}[index < low.size() ? 0 : 1];
    }
};

}  // namespace reflectdiff::allocators::detail
