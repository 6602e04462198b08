#include "syntax/node_stack.hpp"

#include <cstdlib>
#include <new>
#include <utility>

namespace reflectdiff {

NodeStack::~NodeStack() {
    if (nodes_ != inline_nodes()) std::free(nodes_);
}

void NodeStack::grow() {
    const bool was_inline = nodes_ == inline_nodes();
    void* const grown = std::realloc(was_inline ? nullptr : static_cast<void*>(nodes_), 2 * capacity_ * sizeof(Node));
    if (!grown) throw std::bad_alloc();
    if (was_inline) std::memcpy(grown, nodes_, size_ * sizeof(Node));
    nodes_ = static_cast<Node*>(grown);
    capacity_ *= 2;
}

std::span<const Node> NodeStack::move_to(Arena& arena, std::size_t first) {
    constexpr std::size_t worth_handing_over = 8192;
    const std::span<const Node> moved = from(first);
    if (moved.size() < worth_handing_over || moved.size() < first) {
        size_ = first;
        return arena.copy(moved);
    }
    const std::span<const Node> below(std::exchange(nodes_, inline_nodes()), first);
    size_ = 0;
    capacity_ = inline_capacity;
    arena.adopt(std::shared_ptr<void>(const_cast<Node*>(below.data()), std::free));
    for (const Node& node : below) push(node);
    return moved;
}

}  // namespace reflectdiff
