#pragma once

// A copy of a node holds all of its children once more. If each child kept that count itself, a copy would cost a cache
// miss for every child, and so would its end: most of the time of a write to a large storage. So a node and its copies,
// a *family*, are together one owner of each child, and count their own holds side by side in one Tally.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <mutex>
#include <vector>

#include "reflectdiff/detail/compiler.hpp"
#include "reflectdiff/storage/detail/shared.hpp"

namespace reflectdiff::storage::detail {

/// How many members of a family hold each of its children. Every call needs the lock.
class Tally : public Counted {
public:
    /// A child's place in the tally.
    using Ticket = std::uint32_t;
    static constexpr Ticket no_child = 0;

    /// It has room from the start for two versions of each child, and one that is on its way in.
    Tally(Memory* memory, std::size_t children) : holders_(memory) {
        holders_.reserve(2 * children + 2);
        holders_.push_back(0);  // For `no_child`.
    }

    /// For a new child, which has one holder.
    [[nodiscard]] Ticket issue() {
        if (first_unused_ == holders_.size()) holders_.push_back(first_unused_ + 1);
        return std::exchange(first_unused_, std::exchange(holders_[first_unused_], 1));
    }

    void hold(Ticket ticket) {
        if (ticket != no_child) ++holders_[ticket];
    }

    /// Returns whether that was the child's last holder.
    [[nodiscard]] bool let_go(Ticket ticket) {
        if (ticket == no_child || --holders_[ticket] > 0) return false;
        holders_[ticket] = std::exchange(first_unused_, ticket);
        return true;
    }

    [[nodiscard]] bool has_one_holder(Ticket ticket) const { return holders_[ticket] == 1; }

    std::mutex mutex;

private:
    std::pmr::vector<std::uint32_t> holders_;  ///< By ticket. An unused ticket has the next such one here.
    Ticket first_unused_ = 1;
};

/// A node of `Size` children, which it shares with its copies until one of them writes. Any thread may read or copy it;
/// the other calls are for a branch that nobody else can reach.
template <class Child, std::size_t Size>
class Branch : public Counted {
public:
    Branch() = default;
    Branch& operator=(const Branch&) = delete;

    Branch(const Branch& other) : Counted(other), tally_(other.tally_) {
        if (!tally_) return;
        const std::lock_guard lock(tally_->mutex);
        other.held_alone_.reset();
        for (const Tally::Ticket ticket : other.tickets_) tally_->hold(ticket);
        tickets_ = other.tickets_;
        children_ = other.children_;
    }

    ~Branch() {
        if (!tally_) return;
        prefetch_bytes(this, sizeof *this);
        // Orphans gather at the front, and are destroyed outside the lock.
        std::size_t orphans = 0;
        std::unique_lock lock(tally_->mutex);
        for (std::size_t number = 0; number < Size; ++number) {
            if (!tally_->let_go(tickets_[number])) continue;
            compiler_detail::prefetch(children_[number]);
            children_[orphans++] = children_[number];
        }
        lock.unlock();
        while (orphans > 0) Shared<Child>::drop(children_[--orphans]);
    }

    /// Null where there is none.
    [[nodiscard]] const Child* child(std::size_t number) const { return children_[number]; }
    [[nodiscard]] bool is_empty() const { return std::ranges::count(tickets_, Tally::no_child) == Size; }

    /// The child, ready to be written: made if there is none, and copied first if anyone else can see it.
    template <class Made = Child>
    Made& own(std::size_t number, Memory* memory) {
        if (!held_alone_[number]) make_own<Made>(number, memory);
        return static_cast<Made&>(*children_[number]);
    }

    void set(std::size_t number, Shared<Child> child, Memory* memory) {
        if (!tally_) tally_ = Shared<Tally>::make(memory, memory, Size);
        std::unique_lock lock(tally_->mutex);
        const Tally::Ticket ticket = child ? tally_->issue() : Tally::no_child;
        const bool was_last_holder = tally_->let_go(std::exchange(tickets_[number], ticket));
        lock.unlock();
        held_alone_.reset(number);
        Child* const former = std::exchange(children_[number], child.release());
        if (was_last_holder) Shared<Child>::drop(former);
    }

private:
    template <class Made>
    REFLECTDIFF_NEVER_INLINE void make_own(std::size_t number, Memory* memory) {
        if (const auto* held = static_cast<const Made*>(children_[number])) {
            prefetch_bytes(held, sizeof(Made));
            if (!is_only_holder(number)) set(number, Shared<Child>::template make<Made>(memory, *held), memory);
        } else {
            set(number, Shared<Child>::template make<Made>(memory), memory);
        }
        held_alone_.set(number);
    }

    /// A child that was once a root may have owners outside the family.
    [[nodiscard]] bool is_only_holder(std::size_t number) const {
        const std::lock_guard lock(tally_->mutex);
        return tally_->has_one_holder(tickets_[number]) && children_[number]->has_one_owner();
    }

    Shared<Tally> tally_;  ///< Null until there is a child.
    /// Children known to have no other holder, so that a second write takes no lock.
    mutable std::bitset<Size> held_alone_;
    std::array<Tally::Ticket, Size> tickets_{};
    std::array<Child*, Size> children_{};
};

}  // namespace reflectdiff::storage::detail
