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
#include <vector>

#include "reflectdiff/detail/compiler.hpp"
#include "reflectdiff/storage/detail/shared.hpp"

namespace reflectdiff::storage::detail {

using Index = std::uint32_t;

template <class T>
struct Slot {
    T value{};
    std::uint32_t generation = 0;
    bool occupied = false;
};

/// Starts to fetch both ends of a slot that is needed soon.
template <class T>
void prefetch(const Slot<T>* slot) {
    if (!slot) return;
    compiler_detail::prefetch(slot);
    compiler_detail::prefetch(&slot->occupied);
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

inline void sort_distinct(std::vector<Index>& indices) {
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
}

/// Walks in ascending order: `changed(index)` for each of `indices`, and `unchanged(index, slot)` for the rest of
/// `table`.
template <class Table, class Unchanged, class Changed>
void for_each_over(const Table& table, std::vector<Index> indices, const Unchanged& unchanged, const Changed& changed) {
    sort_distinct(indices);
    auto next = indices.begin();
    table.for_each([&](Index index, const auto& slot) {
        while (next != indices.end() && *next < index) changed(*next++);
        if (next == indices.end() || *next != index) unchanged(index, slot);
    });
    while (next != indices.end()) changed(*next++);
}

}  // namespace reflectdiff::storage::detail
