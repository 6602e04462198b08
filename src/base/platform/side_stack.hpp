#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

namespace reflectdiff::platform {

/// Memory that a fiber uses as its stack. AddressSanitizer and ThreadSanitizer each assume that a thread has one stack,
/// and report faults that are not there when it moves to another. In a build with one of them, this class tells it.
class SideStack {
public:
    explicit SideStack(std::size_t bytes);
    SideStack(const SideStack&) = delete;
    SideStack& operator=(const SideStack&) = delete;
    ~SideStack();

    [[nodiscard]] std::span<std::byte> memory() const { return {memory_.get(), bytes_}; }

    /// Calls `round_trip`, which must switch to this stack, come back, and throw nothing.
    void visit(const std::function<void()>& round_trip);

private:
    std::unique_ptr<std::byte[]> memory_;
    std::size_t bytes_;
    void* sanitizer_state_ = nullptr;  ///< What the sanitizer knows of the frames on this stack, between visits.
};

}  // namespace reflectdiff::platform
