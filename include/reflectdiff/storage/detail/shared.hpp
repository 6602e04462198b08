#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <utility>

#include "reflectdiff/detail/compiler.hpp"

namespace reflectdiff::storage::detail {

using Memory = std::pmr::memory_resource;

/// Starts to fetch a node's cache lines all at once. Of a long one, the processor fetches the rest by itself.
inline void prefetch_bytes(const void* start, std::size_t size) {
    constexpr std::size_t line = 64;
    constexpr std::size_t most = 1024;
    for (std::size_t offset = 0; offset < size && offset < most; offset += line) {
        compiler_detail::prefetch(static_cast<const char*>(start) + offset);
    }
}

/// The base of whatever a Shared points at. A copy starts with a count of its own.
class Counted {
public:
    Counted() = default;
    Counted(const Counted& /*other*/) noexcept {}
    Counted& operator=(const Counted&) = delete;

    [[nodiscard]] bool has_one_owner() const noexcept { return owners_.load(std::memory_order_acquire) == 1; }

private:
    template <class>
    friend class Shared;

    std::atomic<std::uint32_t> owners_{1};
    Memory* memory_ = nullptr;
    void (*destroy_)(Counted*) = nullptr;
};

/// A counted pointer for copying on write. std::shared_ptr will not do: its `use_count` is a relaxed load, so finding 1
/// there does not order our write after the last read of a thread that has just let go.
template <class Node>
class Shared {
public:
    Shared() = default;
    Shared(const Shared& other) noexcept : node_(other.node_) {
        if (node_) node_->owners_.fetch_add(1, std::memory_order_relaxed);
    }
    Shared(Shared&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(node_, other.node_);
        return *this;
    }
    ~Shared() {
        if (node_) drop(node_);
    }

    /// Hands this pointer's share of the node to the caller, who must `drop` it in the end.
    [[nodiscard]] Node* release() noexcept { return std::exchange(node_, nullptr); }

    static void drop(Node* node) noexcept {
        if (node->owners_.fetch_sub(1, std::memory_order_acq_rel) == 1) node->destroy_(node);
    }

    template <class Made = Node, class... Arguments>
    [[nodiscard]] static Shared make(Memory* memory, const Arguments&... arguments) {
        Shared result;
        result.node_ = std::pmr::polymorphic_allocator<>(memory).new_object<Made>(arguments...);
        result.node_->memory_ = memory;
        result.node_->destroy_ = [](Counted* node) {
            std::pmr::polymorphic_allocator<>(node->memory_).delete_object(static_cast<Made*>(node));
        };
        return result;
    }

    /// The node, ready to be written: made if there is none, and copied first if anyone else can see it.
    template <class Made = Node>
    Made& own(Memory* memory) {
        if (!node_) {
            *this = make<Made>(memory);
        } else if (!unique()) {
            *this = make<Made>(memory, static_cast<const Made&>(*node_));
        }
        return static_cast<Made&>(*node_);
    }

    [[nodiscard]] bool unique() const noexcept { return node_->has_one_owner(); }
    [[nodiscard]] Node* get() const noexcept { return node_; }
    Node* operator->() const noexcept { return node_; }
    explicit operator bool() const noexcept { return node_ != nullptr; }

private:
    Node* node_ = nullptr;
};

}  // namespace reflectdiff::storage::detail
