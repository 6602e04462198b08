#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ostream>

namespace reflectdiff {

/// The id of an entity. An index is used again after its entity dies; the generation tells the uses apart.
/// Ids order by index, then by generation. `Entity{7}` is the first use of index 7, and `Entity{}` the placeholder.
struct Entity {
    static constexpr std::uint32_t first_generation = 1;

    std::uint32_t index = UINT32_MAX;
    std::uint32_t generation = first_generation;

    /// Stands for "no entity yet". No allocator hands it out.
    [[nodiscard]] static constexpr Entity placeholder() noexcept { return {}; }

    /// The generation in the high half and the index in the low half.
    [[nodiscard]] constexpr std::uint64_t bits() const noexcept { return std::uint64_t{generation} << 32U | index; }

    [[nodiscard]] static constexpr Entity from_bits(std::uint64_t bits) noexcept {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
    }

    friend constexpr auto operator<=>(Entity, Entity) noexcept = default;

    /// Writes `42v1` for index 42, generation 1.
    friend std::ostream& operator<<(std::ostream& out, Entity entity) {
        return out << entity.index << 'v' << entity.generation;
    }
};

}  // namespace reflectdiff

/// Ids are dense, so they are mixed: both the low and the high bits of the result suit a power-of-two table.
template <>
struct std::hash<reflectdiff::Entity> {
    [[nodiscard]] std::size_t operator()(reflectdiff::Entity entity) const noexcept {
        const std::uint64_t product = entity.bits() * 0x9E3779B97F4A7C15U;
        return static_cast<std::size_t>(product ^ product >> 32U);
    }
};
