#pragma once

#include <bit>

#include "reflectdiff/storage/detail/branch.hpp"
#include "reflectdiff/storage/detail/recycler.hpp"
#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

/// A persistent radix trie. A copy shares the root; a write copies those nodes on its path that are still shared, so
/// a second write nearby copies nothing. The trie is only as high as its largest index needs.
template <class T>
class TrieTable {
public:
    explicit TrieTable(Memory* memory) : memory_(memory) {}

    [[nodiscard]] const Slot<T>* peek(Index index) const {
        if (index >= span(height_)) return nullptr;
        const Counted* node = root_.get();
        for (unsigned height = height_; height > 0; --height) node = child_of(node, digit(index, height));
        return node ? &static_cast<const Leaf*>(node)->slots[index % leaf_size] : nullptr;
    }

    Slot<T>& open(Index index) {
        while (index >= span(height_)) raise();
        Fork* fork = &root_.own<Fork>(memory_.get());
        for (unsigned height = height_; height > 1; --height) {
            fork = &fork->template own<Fork>(digit(index, height), memory_.get());
        }
        return fork->template own<Leaf>(digit(index, 1), memory_.get()).slots[index % leaf_size];
    }

    void vacate(Index index) {
        if (peek(index) && vacate_under(root_.own<Fork>(memory_.get()), height_, index)) root_ = {};
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for_each_under(root_.get(), height_, 0, visit);
    }

    void copy_from(const TrieTable& other) {
        memory_.become_guest_of(other.memory_);
        root_ = other.root_;
        height_ = other.height_;
    }

    template <class Visit>
    void for_each_unshared(const TrieTable& other, Visit visit) const {
        TrieTable ours(memory_.upstream());
        TrieTable theirs(memory_.upstream());
        ours.copy_from(*this);
        theirs.copy_from(other);
        while (ours.height_ < theirs.height_) ours.raise();
        while (theirs.height_ < ours.height_) theirs.raise();
        for_each_unshared_under(ours.root_.get(), theirs.root_.get(), ours.height_, 0, visit);
    }

private:
    static constexpr std::size_t leaf_size = std::max<std::size_t>(2, std::bit_ceil(512 / sizeof(Slot<T>)));
    static constexpr unsigned digit_bits = 6;
    static constexpr std::size_t fan_out = std::size_t{1} << digit_bits;

    /// A node is a Leaf at height 0, and a Fork above that.
    using Leaf = Block<T, leaf_size>;
    using Fork = Branch<Counted, fan_out>;

    /// How many indices lie under a node.
    [[nodiscard]] static std::uint64_t span(unsigned height) { return std::uint64_t{leaf_size} << digit_bits * height; }

    [[nodiscard]] static std::size_t digit(Index index, unsigned height) {
        return (index / leaf_size >> digit_bits * (height - 1)) % fan_out;
    }

    [[nodiscard]] static const Counted* child_of(const Counted* fork, std::size_t number) {
        return fork ? static_cast<const Fork*>(fork)->child(number) : nullptr;
    }

    void raise() {
        if (root_) {
            Shared<Counted> root;
            root.own<Fork>(memory_.get()).set(0, root_, memory_.get());
            root_ = std::move(root);
        }
        ++height_;
    }

    /// Drops every node under `fork` that this leaves empty, and returns whether it has no child left.
    bool vacate_under(Fork& fork, unsigned height, Index index) {
        const std::size_t number = digit(index, height);
        if (height == 1) {
            Leaf& leaf = fork.template own<Leaf>(number, memory_.get());
            leaf.slots[index % leaf_size] = {};
            if (!leaf.is_vacant()) return false;
        } else if (!vacate_under(fork.template own<Fork>(number, memory_.get()), height - 1, index)) {
            return false;
        }
        fork.set(number, {}, memory_.get());
        return fork.is_empty();
    }

    template <class Visit>
    static void for_each_under(const Counted* node, unsigned height, std::size_t first, Visit& visit) {
        if (!node) return;
        if (height == 0) return static_cast<const Leaf*>(node)->for_each(first, visit);
        for (std::size_t number = 0; number < fan_out; ++number) {
            for_each_under(child_of(node, number), height - 1, first + number * span(height - 1), visit);
        }
    }

    template <class Visit>
    static void for_each_unshared_under(const Counted* ours, const Counted* theirs, unsigned height, std::size_t first,
                                        Visit& visit) {
        if (ours == theirs) return;
        if (height == 0) return for_each_index(first, leaf_size, visit);
        for (std::size_t number = 0; number < fan_out; ++number) {
            for_each_unshared_under(child_of(ours, number), child_of(theirs, number), height - 1,
                                    first + number * span(height - 1), visit);
        }
    }

    typename Recycler<Leaf, Fork>::Handle memory_;
    Shared<Counted> root_;
    unsigned height_ = 1;
};

}  // namespace reflectdiff::storage::detail
