#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "reflectdiff/storage/detail/event_log.hpp"
#include "reflectdiff/storage/detail/flat_table.hpp"
#include "reflectdiff/storage/detail/slot_map.hpp"

namespace reflectdiff::storage::detail {

/// The part of a CowStorage that overlays read, and keep alive. It stands still while writes are redirected.
template <class Table>
struct Ground {
    explicit Ground(Memory* memory) : table(memory) {}

    Table table;
    std::uint64_t applied = 0;  ///< How much of the log the table reflects.
};

/// The table of a `hash` delta: the slots in which it differs from a base that moves on. Before each use it catches up:
/// for every event that it has not seen, it keeps the original, unless it has that index already.
///
///     base   a=1 b=2     base.assign(a, 5)   a=5 b=2     base.assign(a, 6)   a=6 b=2
///     delta  {}                              {a=1}                           {a=1}
///
/// Catching up is put off until then, so a version that nobody reads costs its base nothing but the shared log.
template <class T>
class Overlay {
public:
    explicit Overlay(Memory* memory) : changes_(memory) {}

    void attach(std::shared_ptr<const Ground<FlatTable<T>>> ground, Cursor<T> cursor) {
        ground_ = std::move(ground);
        cursor_ = std::move(cursor);
        seen_ = cursor_.position();
        changes_.release();
    }

    /// Many threads may read at once: the first catches up while the others wait.
    void catch_up() const {
        if (std::atomic_ref(seen_).load(std::memory_order_acquire) < ground_->applied) undo_events();
    }

    [[nodiscard]] const Slot<T>* peek(Index index) const {
        catch_up();
        const Slot<T>* changed = changes_.find(index);
        return changed ? changed : ground_->table.peek(index);
    }

    Slot<T>& open(Index index) {
        catch_up();
        return changes_.find_or_add(index, ground_->table.peek(index));
    }

    void vacate(Index index) { changes_.find_or_add(index, nullptr) = {}; }

    /// `visit` may write the base; from then on every slot is looked up.
    template <class Visit>
    void for_each(Visit visit) const {
        catch_up();
        const std::uint64_t applied = ground_->applied;
        const auto look_up = [&](Index index) { visit(index, *peek(index)); };
        const auto unchanged = [&](Index index, const Slot<T>& slot) {
            ground_->applied == applied ? visit(index, slot) : look_up(index);
        };
        changes_.for_each_over(ground_->table, unchanged, look_up);
    }

    /// Takes over the other's changes instead of chaining to it, so a read is one probe however deep deltas are
    /// stacked.
    void copy_from(const Overlay& other) {
        other.catch_up();
        ground_ = other.ground_;
        cursor_ = other.cursor_;
        seen_ = cursor_.position();
        changes_ = other.changes_;
    }

    template <class Visit>
    void for_each_unshared(const FlatTable<T>& other, Visit visit) const {
        if (&other != &ground_->table) return for_each_occupied_index(*this, other, visit);
        catch_up();
        for (const Index index : changes_.indices()) visit(index);
    }

private:
    /// A long backlog may name few indices many times over, so room is made ahead for no more than this.
    static constexpr std::uint64_t most_room_ahead = 1 << 14;

    /// A mutex that lets its owner move, and stays behind.
    struct Lock : std::mutex {
        Lock() = default;
        Lock(Lock&& /*other*/) noexcept {}
        Lock& operator=(Lock&& /*other*/) noexcept { return *this; }
    };

    void undo_events() const {
        const std::scoped_lock<std::mutex> guard(lock_);
        const std::uint64_t limit = ground_->applied;
        if (cursor_.position() >= limit) return;
        changes_.make_room(std::min(limit - cursor_.position(), most_room_ahead));
        cursor_.read_until(limit, [this](const Record<T>& record, const auto& /*owner*/) {
            changes_.find_or_add(record.entity.index, &record.before);
        });
        std::atomic_ref(seen_).store(limit, std::memory_order_release);
    }

    std::shared_ptr<const Ground<FlatTable<T>>> ground_;
    mutable Cursor<T> cursor_;
    mutable SlotMap<T> changes_;
    /// The cursor's position, for those who do not hold the lock.
    alignas(std::atomic_ref<std::uint64_t>::required_alignment) mutable std::uint64_t seen_ = 0;
    mutable Lock lock_;
};

}  // namespace reflectdiff::storage::detail
