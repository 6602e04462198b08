#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

/// A few slots by index: a hash table that only grows. The slots lie apart from the buckets, in the order they came,
/// so a probe touches 8 bytes and a miss, the usual case, never touches a component.
template <class T>
class SlotMap {
public:
    explicit SlotMap(Memory* memory) : buckets_(memory), indices_(memory), slots_(memory) {}

    [[nodiscard]] bool empty() const { return slots_.empty(); }
    /// In the order in which they were added; `slots()` matches.
    [[nodiscard]] std::span<const Index> indices() const { return indices_; }
    [[nodiscard]] std::span<const Slot<T>> slots() const { return slots_; }

    [[nodiscard]] const Slot<T>* find(Index index) const {
        if (empty()) return nullptr;
        const Bucket& bucket = buckets_[probe(index)];
        return bucket.position == unused ? nullptr : &slots_[bucket.position];
    }

    /// The slot at `index`. If there is none yet, it starts as a copy of `*initial`, or vacant if that is null.
    Slot<T>& find_or_add(Index index, const Slot<T>* initial) {
        if (slots_.size() >= buckets_.size() / 2 || slots_.size() >= indices_.capacity()) make_room(1);
        Bucket& bucket = buckets_[probe(index)];
        if (bucket.position == unused) {
            initial ? slots_.push_back(*initial) : slots_.push_back({});
            indices_.push_back(index);
            bucket = {index, static_cast<std::uint32_t>(slots_.size() - 1)};
        }
        return slots_[bucket.position];
    }

    /// Grows once for `more` slots. Many small calls still take amortised constant time.
    void make_room(std::size_t more) {
        const std::size_t needed = slots_.size() + more;
        if (needed > indices_.capacity()) {
            const std::size_t capacity = std::max({needed, 2 * slots_.size(), least_capacity});
            slots_.reserve(capacity);
            indices_.reserve(capacity);
        }
        if (needed <= buckets_.size() / 2) return;
        buckets_.assign(std::bit_ceil(2 * indices_.capacity()), {});
        for (std::uint32_t position = 0; position < indices_.size(); ++position) {
            buckets_[probe(indices_[position])] = {indices_[position], position};
        }
    }

    /// Empties the map, and keeps its memory for the next slots.
    void clear() {
        if (!empty()) std::ranges::fill(buckets_, Bucket{});
        indices_.clear();
        slots_.clear();
    }

    /// Empties the map, and gives its memory back.
    void release() { *this = SlotMap(slots_.get_allocator().resource()); }

    /// Walks `table` and this map together in ascending order: `changed(index)` for the indices here, and
    /// `unchanged(index, slot)` for the table's other slots.
    template <class Table, class Unchanged, class Changed>
    void for_each_over(const Table& table, const Unchanged& unchanged, const Changed& changed) const {
        std::vector<Index> sorted(indices_.begin(), indices_.end());
        std::ranges::sort(sorted);
        auto next = sorted.begin();
        table.for_each([&](Index index, const Slot<T>& slot) {
            while (next != sorted.end() && *next < index) changed(*next++);
            if (next == sorted.end() || *next != index) unchanged(index, slot);
        });
        while (next != sorted.end()) changed(*next++);
    }

private:
    static constexpr std::uint32_t unused = UINT32_MAX;
    static constexpr std::size_t least_capacity = 8;

    struct Bucket {
        Index index = 0;
        std::uint32_t position = unused;
    };

    /// The bucket that holds `index`, or the unused one where it belongs. At most half are in use.
    [[nodiscard]] std::size_t probe(Index index) const {
        const std::size_t mask = buckets_.size() - 1;
        std::size_t place = index * std::uint64_t{0x9E3779B97F4A7C15} >> std::countl_zero(std::uint64_t{mask});
        while (buckets_[place].position != unused && buckets_[place].index != index) place = (place + 1) & mask;
        return place;
    }

    std::pmr::vector<Bucket> buckets_;
    std::pmr::vector<Index> indices_;
    std::pmr::vector<Slot<T>> slots_;
};

}  // namespace reflectdiff::storage::detail
