#pragma once

// The log is a chain of fixed-size chunks. The writer owns only the last, and each reader the one it has reached, so
// the counts free a chunk as the slowest reader leaves it, with no list of readers and no lock:
//
//     slow reader -> [chunk] -> [chunk] -> [chunk] <- writer
//                  quick reader ----^

#include <memory>

#include "reflectdiff/storage/concepts.hpp"
#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

template <class T>
struct Chunk : Counted {
    static constexpr std::size_t capacity = std::clamp<std::size_t>(4096 / sizeof(Slot<T>), 4, 64);

    std::uint64_t first = 0;  ///< The position in the log of the first event.
    std::size_t count = 0;
    std::array<Entity, capacity> entities{};
    std::array<Change, capacity> changes{};
    /// Vacant for an insertion. Counted apart, so that a retained original holds no later chunk.
    std::shared_ptr<Slot<T>[]> originals;
    Shared<Chunk> next;

    /// A loop, because recursion would run out of stack on a long log.
    ~Chunk() {
        while (next && next.unique()) next = std::move(next->next);
    }
};

/// A reader's place in the log. A copy reads on by itself.
template <class T>
class Cursor {
public:
    Cursor() = default;
    Cursor(Shared<Chunk<T>> chunk, std::uint64_t position) : chunk_(std::move(chunk)), position_(position) {}

    [[nodiscard]] std::uint64_t position() const { return position_; }

    /// The position after the newest event.
    [[nodiscard]] std::uint64_t end() const {
        const Chunk<T>* last = chunk_.get();
        while (last->next) last = last->next.get();
        return last->first + last->count;
    }

    /// Calls `visit(chunk, offset)` for each event before `limit`. The writer may append past `limit` meanwhile.
    template <class Visit>
    void read_until(std::uint64_t limit, Visit visit) {
        while (position_ < limit) {
            visit(*chunk_.get(), position_ - chunk_->first);
            if (++position_ == chunk_->first + Chunk<T>::capacity) chunk_ = chunk_->next;
        }
    }

private:
    Shared<Chunk<T>> chunk_;
    std::uint64_t position_ = 0;
};

template <class T>
class EventLog {
public:
    explicit EventLog(Memory* memory) : memory_(memory), last_(Shared<Chunk<T>>::make(memory)) {}

    [[nodiscard]] std::uint64_t end() const { return last_->first + last_->count; }
    [[nodiscard]] Cursor<T> cursor() const { return {last_, end()}; }
    /// Every reader's chain leads to the last chunk.
    [[nodiscard]] bool has_readers() const { return !last_.unique(); }

    /// With no readers, this records nothing and frees what they left.
    void append(Change change, Entity entity, const Slot<T>& before) {
        Chunk<T>& chunk = *last_.get();
        if (!has_readers()) {
            chunk.first += std::exchange(chunk.count, 0);
            chunk.originals.reset();
            return;
        }
        if (!chunk.originals) {
            chunk.originals =
                std::allocate_shared<Slot<T>[]>(std::pmr::polymorphic_allocator<>(memory_), Chunk<T>::capacity);
        }
        chunk.originals[chunk.count] = before;
        chunk.entities[chunk.count] = entity;
        chunk.changes[chunk.count] = change;
        if (chunk.count + 1 == Chunk<T>::capacity) {
            chunk.next = Shared<Chunk<T>>::make(memory_);
            chunk.next->first = chunk.first + Chunk<T>::capacity;
        }
        ++chunk.count;
        if (chunk.next) last_ = chunk.next;
    }

private:
    Memory* memory_;
    Shared<Chunk<T>> last_;
};

}  // namespace reflectdiff::storage::detail
