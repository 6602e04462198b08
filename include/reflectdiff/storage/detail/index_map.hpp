#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

/// A hash table by entity index that only grows. The values lie apart from the buckets, in the order they came, so a
/// probe touches 8 bytes and a miss, the usual case, never touches a component.
template <class Value>
class IndexMap {
public:
    explicit IndexMap(Memory* memory) : buckets_(memory), indices_(memory), values_(memory) {}

    [[nodiscard]] std::size_t size() const { return indices_.size(); }
    /// In the order in which they were added.
    [[nodiscard]] std::span<const Index> indices() const { return indices_; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t position = 0; position < size(); ++position) visit(indices_[position], values_[position]);
    }

    [[nodiscard]] const Value* find(Index index) const {
        if (indices_.empty()) return nullptr;
        const Bucket& bucket = buckets_[probe(index)];
        return bucket.position == unused ? nullptr : &values_[bucket.position];
    }

    /// The value at `index`. If there is none yet, it starts as a copy of `*initial`, or empty if that is null.
    Value& find_or_add(Index index, const Value* initial) {
        if (size() >= room_) make_room(1);
        Bucket& bucket = buckets_[probe(index)];
        if (bucket.position == unused) {
            initial ? values_.emplace_back(*initial) : values_.emplace_back();
            bucket = {index, static_cast<std::uint32_t>(size())};
            indices_.push_back(index);
        }
        return values_[bucket.position];
    }

    /// Grows once for `more` values. Many small calls still take amortised constant time.
    void make_room(std::size_t more) {
        if (size() + more <= room_) return;
        const std::size_t room = std::max({size() + more, 2 * size(), least_room});
        values_.reserve(room);
        indices_.reserve(room);
        buckets_.assign(std::bit_ceil(2 * room), {});
        for (std::uint32_t position = 0; position < size(); ++position) {
            buckets_[probe(indices_[position])] = {indices_[position], position};
        }
        room_ = room;
    }

    /// Empties the map, and keeps its memory for the next values.
    void clear() {
        if (!indices_.empty()) std::ranges::fill(buckets_, Bucket{});
        indices_.clear();
        values_.clear();
    }

    /// Empties the map, and gives its memory back.
    void release() { *this = IndexMap(values_.get_allocator().resource()); }

private:
    static constexpr std::uint32_t unused = UINT32_MAX;
    static constexpr std::size_t least_room = 8;

    struct Bucket {
        Index index = 0;
        std::uint32_t position = unused;
    };

    /// The bucket that holds `index`, or the unused one where it belongs.
    [[nodiscard]] std::size_t probe(Index index) const {
        const std::size_t mask = buckets_.size() - 1;
        std::size_t place = index * std::uint64_t{0x9E3779B97F4A7C15} >> std::countl_zero(std::uint64_t{mask});
        while (buckets_[place].position != unused && buckets_[place].index != index) place = (place + 1) & mask;
        return place;
    }

    std::pmr::vector<Bucket> buckets_;
    std::pmr::vector<Index> indices_;
    std::pmr::vector<Value> values_;
    std::size_t room_ = 0;  ///< At most half the buckets.
};

}  // namespace reflectdiff::storage::detail
