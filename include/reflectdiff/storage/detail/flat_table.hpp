#pragma once

#include <vector>

#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

/// Slots in plain arrays, shared with nobody. Copying is a memmove into memory that the copy already has. The index
/// space is cut into segments only so that ids from its far end need no array of four billion slots.
template <class T>
class FlatTable {
public:
    explicit FlatTable(Memory* memory) : segments_(memory) {}

    [[nodiscard]] const Slot<T>* peek(Index index) const {
        if (index / segment_size >= segments_.size()) return nullptr;
        const Segment& segment = segments_[index / segment_size];
        return index % segment_size < segment.size() ? &segment[index % segment_size] : nullptr;
    }

    Slot<T>& open(Index index) {
        if (index / segment_size >= segments_.size()) segments_.resize(index / segment_size + 1);
        Segment& segment = segments_[index / segment_size];
        const std::size_t offset = index % segment_size;
        if (offset >= segment.size()) {
            // Every copy would repeat the slack of doubling, so grow by an eighth.
            if (offset >= segment.capacity()) segment.reserve(std::min(offset + offset / 8 + 1, segment_size));
            segment.resize(offset + 1);
        }
        return segment[offset];
    }

    void vacate(Index index) { open(index) = {}; }

    /// Visits vacant slots too and holds no pointer between visits, so an Overlay can iterate while we are written.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
            for (std::size_t offset = 0; offset < segments_[segment].size(); ++offset) {
                visit(static_cast<Index>(segment * segment_size + offset), segments_[segment][offset]);
            }
        }
    }

    void copy_from(const FlatTable& other) {
        segments_.resize(other.segments_.size());
        for (std::size_t number = 0; number < segments_.size(); ++number) {
            const Segment& source = other.segments_[number];
            Segment& target = segments_[number];
            // A first copy is exact. One that has been outgrown is likely to be outgrown again.
            if (!target.empty() && source.size() > target.capacity()) target.reserve(source.capacity());
            target = source;
        }
    }

    template <class Visit>
    void for_each_unshared(const FlatTable& other, Visit visit) const {
        for_each_occupied_index(*this, other, visit);
    }

private:
    static constexpr std::size_t segment_size = std::size_t{1} << 16;
    using Segment = std::pmr::vector<Slot<T>>;

    std::pmr::vector<Segment> segments_;
};

}  // namespace reflectdiff::storage::detail
