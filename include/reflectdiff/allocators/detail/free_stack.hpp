#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "reflectdiff/allocators/detail/slots.hpp"
#include "reflectdiff/allocators/detail/sync.hpp"
#include "reflectdiff/detail/compiler.hpp"

namespace reflectdiff::allocators::detail {

/// The one word that governs a FreeStack.
///
///     bits 0-32    the length plus 2^32; anything less reads as empty, so a blind pop of an empty stack is harmless
///     bit  33      busy: the owner is pushing
///     bits 34-63   a version that every pop changes, so that a pop and then a push never restore the word
struct StackWord {
    static constexpr std::uint64_t empty = std::uint64_t{1} << 32U;
    static constexpr std::uint64_t busy = std::uint64_t{1} << 33U;
    static constexpr std::uint64_t length_bits = busy - 1;
    static constexpr std::uint64_t version_unit = std::uint64_t{1} << 34U;

    [[nodiscard]] static constexpr std::uint64_t length(std::uint64_t word) {
        return (word & empty) != 0 ? word & (empty - 1) : 0;
    }

    [[nodiscard]] static constexpr std::uint64_t with_length(std::uint64_t word, std::uint64_t length) {
        return (word & ~length_bits) | empty | length;
    }

    /// Subtracting this pops `count` ids.
    [[nodiscard]] static constexpr std::uint64_t pop(std::uint64_t count) { return version_unit + count; }
    [[nodiscard]] static constexpr bool is_busy(std::uint64_t word) { return (word & busy) != 0; }
};

/// A stack of free ids that the owner pushes and anyone pops. Its slots lie in chunks of 512, 512, 1024, 2048, ...
/// that never move, so a reader with an outdated length still reads valid memory.
///
/// It takes no lock, but remote pops wait while a push is under way. A remote pop that sleeps through an exact
/// multiple of 2^30 other pops could be fooled by the version.
template <class Sync>
class FreeStack {
public:
    /// May overlap other pops, but never a push: only the world's borrowers may call it.
    std::size_t pop_local(IdSpan auto out) {
        const std::size_t wanted = std::min(out.size(), longest_local_pop);
        const std::uint64_t word = word_.fetch_sub(StackWord::pop(wanted), std::memory_order_relaxed);
        const std::uint64_t length = StackWord::length(word);
        if (length == 0) {
            if ((word & StackWord::length_bits) < deepest_underflow) [[unlikely]] {
                undo_underflow();
            }
            return 0;
        }
        return read(out, std::min<std::uint64_t>(wanted, length), length);
    }

    /// May overlap anything. It reads the ids first and claims them after, because once the length has dropped a push
    /// may overwrite their slots. The release orders those reads before that push.
    std::size_t pop_remote(IdSpan auto out) {
        std::uint64_t word = word_.load(std::memory_order_acquire);
        while (true) {
            if (StackWord::is_busy(word)) word = Sync::spin_while(word_, StackWord::is_busy);
            const std::uint64_t length = StackWord::length(word);
            if (length == 0) return 0;
            const std::size_t count =
                read(out, std::min<std::uint64_t>({out.size(), longest_remote_pop, length}), length);
            if (word_.compare_exchange_weak(word, word - StackWord::pop(count), std::memory_order_acq_rel,
                                            std::memory_order_acquire)) {
                return count;
            }
        }
    }

    /// For the owner alone. Without the busy bit, the last store would undo any remote pop made meanwhile.
    void push(std::span<const Entity> ids) {
        if (ids.empty()) return;
        make_room(size() + ids.size());
        const std::uint64_t word = word_.fetch_or(StackWord::busy, std::memory_order_acquire);
        word_.store(StackWord::with_length(word, write(ids, StackWord::length(word))), std::memory_order_release);
    }

    /// Others may have popped by the time this returns.
    [[nodiscard]] std::uint64_t size() const { return StackWord::length(word_.load(std::memory_order_relaxed)); }

    /// For the owner alone.
    [[nodiscard]] std::vector<Entity> ids() const {
        std::vector<Entity> ids(size());
        read(std::span(ids), ids.size(), ids.size());
        return ids;
    }

    [[nodiscard]] std::uint64_t bytes() const { return room_ * sizeof(Cell); }

protected:
    /// Copies `count` ids from just below `length`, the top one first.
    std::size_t read(IdSpan auto out, std::size_t count, std::uint64_t length) const {
        for (std::size_t i = 0; i < out.size() && i < count; ++i) {
            out[i] = Entity::from_bits(cell(length - 1 - i).load(std::memory_order_relaxed));
        }
        return count;
    }

    /// Returns the new length.
    std::uint64_t write(std::span<const Entity> ids, std::uint64_t length) {
        for (const Entity id : ids) cell(length++).store(id.bits(), std::memory_order_relaxed);
        return length;
    }

    /// Comes before the busy bit is set, so that nobody waits for the heap and a failure leaves the stack usable.
    void make_room(std::uint64_t length) {
        while (room_ < length) {
            const std::uint64_t cells = std::max(room_, first_chunk);
            chunks_[chunk_of(room_)] = {std::make_unique<Cell[]>(cells), room_};
            room_ += cells;
        }
    }

    [[nodiscard]] auto& word() { return word_; }

private:
    /// Atomic because a remote pop may read a slot while a push writes it; that pop then fails and drops the value.
    using Cell = AtomicOf<Sync, std::uint64_t, "slot">;

    static constexpr std::uint64_t first_chunk = 512;
    /// A longer read would seldom finish before some other pop spoiled it.
    static constexpr std::size_t longest_remote_pop = 256;
    /// These two keep blind pops of an empty stack from ever borrowing from the busy bit.
    static constexpr std::size_t longest_local_pop = std::size_t{1} << 16U;
    static constexpr std::uint64_t deepest_underflow = StackWord::empty / 2;

    struct Chunk {
        std::unique_ptr<Cell[]> cells;
        std::uint64_t start = 0;
    };

    [[nodiscard]] static std::size_t chunk_of(std::uint64_t position) {
        return std::countl_zero(first_chunk - 1) - std::countl_zero(position | (first_chunk - 1));
    }

    [[nodiscard]] Cell& cell(std::uint64_t position) const {
        const Chunk& chunk = chunks_[chunk_of(position)];
        return chunk.cells[position - chunk.start];
    }

    REFLECTDIFF_NEVER_INLINE void undo_underflow() {
        std::uint64_t word = word_.load(std::memory_order_relaxed);
        while (!word_.compare_exchange_weak(word, StackWord::with_length(word, 0), std::memory_order_relaxed)) {
        }
    }

    /// Not atomic: a chunk is set once, before the push that first publishes a length within it.
    std::array<Chunk, 24> chunks_;
    std::uint64_t room_ = 0;
    alignas(cache_line) AtomicOf<Sync, std::uint64_t, "stack"> word_{StackWord::empty};
};

/// Calls `pop` until `out` is full or the stack is empty, since one pop takes only so many. Returns how many it got.
std::size_t pop_all(IdSpan auto out, auto pop) {
    std::size_t count = pop(out);
    for (std::size_t last = count; last > 0 && count < out.size(); count += last) last = pop(out.subspan(count));
    return count;
}

}  // namespace reflectdiff::allocators::detail
