#pragma once

#include "base/platform/compiler.hpp"
#include "syntax/node.hpp"

namespace reflectdiff {

/// The values of the containers that a reader has open. Unlike a vector it grows with realloc, which moves a large
/// block without copying it, and can hand its memory to an Arena. So a million children are written once, not thrice.
class NodeStack {
public:
    NodeStack() = default;
    NodeStack(const NodeStack&) = delete;
    NodeStack& operator=(const NodeStack&) = delete;
    ~NodeStack();

    REFLECTDIFF_ALWAYS_INLINE Node& push(const Node& node) {
        if (size_ == capacity_) grow();
        return *std::construct_at(nodes_ + size_++, node);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const Node> from(std::size_t first) const { return {nodes_ + first, size_ - first}; }
    void truncate(std::size_t size) { size_ = size; }
    /// Takes the nodes from `first` on off the stack, and returns them in `arena`.
    [[nodiscard]] std::span<const Node> move_to(Arena& arena, std::size_t first);

private:
    /// Enough for most folded containers, which are then opened without any allocation here.
    static constexpr std::size_t inline_capacity = 64;

    void grow();
    [[nodiscard]] Node* inline_nodes() { return reinterpret_cast<Node*>(inline_bytes_); }

    alignas(Node) std::byte inline_bytes_[inline_capacity * sizeof(Node)];
    Node* nodes_ = inline_nodes();
    std::size_t size_ = 0;
    std::size_t capacity_ = inline_capacity;
};

}  // namespace reflectdiff
