#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace reflectdiff {

/// Memory for many small objects that need no destructor. Unlike std::pmr's buffer, it can be rewound.
class Arena {
public:
    struct Mark {
        std::size_t block = 0;
        std::size_t used = 0;
    };

    template <typename T>
    [[nodiscard]] std::span<const T> copy(std::span<const T> items) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
        if (items.empty()) return {};
        void* const place = allocate(items.size_bytes());
        std::memcpy(place, items.data(), items.size_bytes());
        return {static_cast<const T*>(place), items.size()};
    }

    [[nodiscard]] std::string_view copy(std::string_view text) {
        return {copy(std::span<const char>(text)).data(), text.size()};
    }

    template <typename T, typename... Arguments>
    [[nodiscard]] T& make(Arguments&&... arguments) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        return *std::construct_at(static_cast<T*>(allocate(sizeof(T))), std::forward<Arguments>(arguments)...);
    }

    /// As `copy`, but a large vector is kept as it is.
    template <typename T>
    [[nodiscard]] std::span<const T> keep(std::vector<T> items) {
        constexpr std::size_t large = 4096;
        if (items.size() < large) return copy(std::span<const T>(items));
        const auto kept = std::make_shared<std::vector<T>>(std::move(items));
        adopt(kept);
        return *kept;
    }

    /// Keeps memory from elsewhere alive for as long as the Arena lives.
    void adopt(std::shared_ptr<void> memory) { adopted_.push_back(std::move(memory)); }

    [[nodiscard]] Mark mark() const { return top_; }
    /// Takes back all that was copied in since `mark`.
    void rewind(Mark mark) { top_ = mark; }

private:
    static constexpr std::size_t alignment = 8;

    struct Block {
        std::unique_ptr<std::byte[]> bytes;
        std::size_t size = 0;
    };

    void* allocate(std::size_t bytes) {
        bytes = (bytes + alignment - 1) / alignment * alignment;
        if (top_.block == blocks_.size() || top_.used + bytes > blocks_[top_.block].size) make_room(bytes);
        void* const place = blocks_[top_.block].bytes.get() + top_.used;
        top_.used += bytes;
        return place;
    }

    void make_room(std::size_t bytes);

    std::vector<Block> blocks_;
    std::vector<std::shared_ptr<void>> adopted_;
    Mark top_;
};

}  // namespace reflectdiff
