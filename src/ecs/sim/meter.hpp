#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>

namespace reflectdiff::sim {

/// Counts the bytes that pass through it to the heap, from any thread. The heap's own overhead is not counted.
class Meter final : public std::pmr::memory_resource {
public:
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t peak() const { return peak_; }
    void reset_peak() { peak_ = bytes(); }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        void* memory = std::pmr::new_delete_resource()->allocate(size, alignment);
        const std::size_t now = bytes_.fetch_add(size, std::memory_order_relaxed) + size;
        std::size_t peak = peak_.load(std::memory_order_relaxed);
        while (peak < now && !peak_.compare_exchange_weak(peak, now, std::memory_order_relaxed)) {
        }
        return memory;
    }

    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        bytes_.fetch_sub(size, std::memory_order_relaxed);
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }

    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    // Relaxed, so that counting adds no ordering that could hide a race from ThreadSanitizer.
    std::atomic<std::size_t> bytes_ = 0;
    std::atomic<std::size_t> peak_ = 0;
};

}  // namespace reflectdiff::sim
