#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "reflectdiff/storage/detail/event_log.hpp"
#include "reflectdiff/storage/detail/flat_table.hpp"
#include "reflectdiff/storage/detail/index_map.hpp"

namespace reflectdiff::storage::detail {

/// The part of a CowStorage that overlays read, and keep alive. It stands still while writes are redirected.
template <class Table>
struct Ground {
    explicit Ground(Memory* memory) : table(memory) {}

    Table table;
    std::uint64_t applied = 0;  ///< How much of the log the table reflects.
};

/// The table of a `hash` delta: the slots in which it differs from a base that moves on. Before each use it catches up:
/// for every event that it has not seen, it retains the original, unless it has that index already.
///
///     base   a=1 b=2     base.assign(a, 5)   a=5 b=2     base.assign(a, 6)   a=6 b=2
///     delta  {}                              {a=1}                           {a=1}
///
/// Catching up is put off until then, so a version that nobody reads costs nothing but the log. The originals stay in
/// the log, where all versions share them.
template <class T>
class Overlay {
public:
    explicit Overlay(Memory* memory) : owned_(memory), undone_(memory), retained_(memory) {}

    void attach(std::shared_ptr<const Ground<FlatTable<T>>> ground, Cursor<T> cursor) {
        ground_ = std::move(ground);
        cursor_ = std::move(cursor);
        seen_ = cursor_.position();
        owned_.clear();
        undone_.release();
        retained_.clear();
    }

    /// Many threads may read at once: the first catches up while the others wait.
    void catch_up() const {
        if (std::atomic_ref(seen_).load(std::memory_order_acquire) < ground_->applied) undo_events();
    }

    [[nodiscard]] const Slot<T>* peek(Index index) const {
        catch_up();
        const Slot<T>* owned = owned_.find(index);
        return owned ? owned : inherited(index);
    }

    Slot<T>& open(Index index) {
        catch_up();
        return owned_.find_or_add(index, inherited(index));
    }

    void vacate(Index index) { owned_.find_or_add(index, nullptr) = {}; }

    /// `visit` may write the base; from then on every slot is looked up.
    template <class Visit>
    void for_each(Visit visit) const {
        const std::uint64_t applied = ground_->applied;
        const auto look_up = [&](Index index) { visit(index, *peek(index)); };
        const auto unchanged = [&](Index index, const Slot<T>& slot) {
            ground_->applied == applied ? visit(index, slot) : look_up(index);
        };
        for_each_over(ground_->table, changed_indices(), unchanged, look_up);
    }

    /// Takes over the other's changes instead of chaining to it, so reads cost the same however deep deltas are
    /// stacked.
    void copy_from(const Overlay& other) {
        other.catch_up();
        ground_ = other.ground_;
        cursor_ = other.cursor_;
        seen_ = cursor_.position();
        owned_ = other.owned_;
        undone_ = other.undone_;
        retained_ = other.retained_;
    }

    template <class Visit>
    void for_each_unshared(const FlatTable<T>& other, Visit visit) const {
        if (&other != &ground_->table) return for_each_occupied_index(*this, other, visit);
        for (const Index index : changed_indices()) visit(index);
    }

private:
    /// A long backlog may name few indices many times over, so room is made ahead for no more than this.
    static constexpr std::uint64_t most_room_ahead = 1 << 16;

    /// A mutex that lets its owner move, and stays behind.
    struct Lock : std::mutex {
        Lock() = default;
        Lock(Lock&& /*other*/) noexcept {}
        Lock& operator=(Lock&& /*other*/) noexcept { return *this; }
    };

    [[nodiscard]] const Slot<T>* inherited(Index index) const {
        const Slot<T>* const* original = undone_.find(index);
        return original ? *original : ground_->table.peek(index);
    }

    [[nodiscard]] std::vector<Index> changed_indices() const {
        catch_up();
        std::vector<Index> indices(owned_.indices().begin(), owned_.indices().end());
        indices.insert(indices.end(), undone_.indices().begin(), undone_.indices().end());
        return indices;
    }

    void undo_events() const {
        const std::scoped_lock<std::mutex> guard(lock_);
        const std::uint64_t limit = ground_->applied;
        if (cursor_.position() >= limit) return;
        undone_.make_room(std::min(limit - cursor_.position(), most_room_ahead));
        cursor_.read_until(limit, [this](const Chunk<T>& chunk, std::size_t offset) {
            const Index index = chunk.entities[offset].index;
            if (undone_.find(index) || owned_.find(index)) return;
            if (retained_.empty() || retained_.back() != chunk.originals) retained_.push_back(chunk.originals);
            const Slot<T>* original = &chunk.originals[offset];
            undone_.find_or_add(index, &original);
        });
        // A few originals must not hold a long log: once most of what we retain is of no use to us, copy the rest out.
        if (retained_.size() > 2 + 4 * undone_.size() / Chunk<T>::capacity) {
            undone_.for_each([this](Index index, const Slot<T>* original) { owned_.find_or_add(index, original); });
            undone_.release();
            retained_.clear();
        }
        std::atomic_ref(seen_).store(limit, std::memory_order_release);
    }

    std::shared_ptr<const Ground<FlatTable<T>>> ground_;
    mutable Cursor<T> cursor_;
    mutable IndexMap<Slot<T>> owned_;          ///< Our own writes, and originals that we have copied.
    mutable IndexMap<const Slot<T>*> undone_;  ///< Originals in the log. `owned_` goes first.
    mutable std::pmr::vector<std::shared_ptr<Slot<T>[]>> retained_;
    /// The cursor's position, for those who do not hold the lock.
    alignas(std::atomic_ref<std::uint64_t>::required_alignment) mutable std::uint64_t seen_ = 0;
    mutable Lock lock_;
};

}  // namespace reflectdiff::storage::detail
