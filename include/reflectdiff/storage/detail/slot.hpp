#pragma once

// A storage is a table of slots, one for each entity index. Every kind of table has these members:
//
//     peek(index)                      the slot, or null where the table has none
//     open(index)                      the slot, ready to be written
//     vacate(index)                    empties the slot
//     for_each(visit)                  visit(index, slot) in ascending order; vacant slots may be among them
//     copy_from(other)                 makes this table equal to `other`, and independent of it
//     for_each_unshared(other, visit)  visit(index) for at least every index at which the two differ

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "reflectdiff/storage/detail/shared.hpp"

namespace reflectdiff::storage::detail {

using Index = std::uint32_t;

template <class T>
struct Slot {
    T value{};
    std::uint32_t generation = 0;
    bool occupied = false;
};

/// Equal by `==` or byte for byte, so that a plain struct that holds a NaN still equals its copy.
template <class T>
[[nodiscard]] bool same_value(const T& first, const T& second) {
    if (first == second) return true;
    if constexpr (std::is_trivially_copyable_v<T>) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): padding can only fail a test that == has failed.
        return std::memcmp(&first, &second, sizeof(T)) == 0;
    }
    return false;
}

/// A run of neighbouring slots that is shared and copied as one: a page, or a leaf of the trie.
template <class T, std::size_t Size>
struct Block : Counted {
    std::array<Slot<T>, Size> slots{};

    [[nodiscard]] bool is_vacant() const { return std::ranges::none_of(slots, &Slot<T>::occupied); }

    template <class Visit>
    void for_each(std::size_t first, Visit& visit) const {
        for (std::size_t offset = 0; offset < Size; ++offset) visit(static_cast<Index>(first + offset), slots[offset]);
    }
};

template <class Visit>
void for_each_index(std::size_t first, std::size_t count, Visit& visit) {
    for (std::size_t offset = 0; offset < count; ++offset) visit(static_cast<Index>(first + offset));
}

/// `for_each_unshared` for tables that share nothing.
template <class First, class Second, class Visit>
void for_each_occupied_index(const First& first, const Second& second, Visit& visit) {
    const auto if_occupied = [&visit](Index index, const auto& slot) {
        if (slot.occupied) visit(index);
    };
    first.for_each(if_occupied);
    second.for_each(if_occupied);
}

}  // namespace reflectdiff::storage::detail
