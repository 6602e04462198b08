#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>

namespace reflectdiff::sim::reserve {

/// Where threads meet between the parts of a frame. A frame's work takes less time than waking a thread does, so with
/// std::barrier they would seldom run at the same moment. This one spins first, and can be cancelled.
class Barrier {
public:
    explicit Barrier(std::size_t threads);

    /// Returns false once cancelled. `meanwhile`, if given, is called again and again during the wait.
    bool arrive_and_wait(const std::function<void()>& meanwhile = {});
    void cancel();

private:
    void end_round();

    std::size_t threads_;
    double spin_ns_;
    std::atomic<std::size_t> arrived_ = 0;
    std::atomic<std::uint64_t> round_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::atomic<std::size_t> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable wake_;
};

}  // namespace reflectdiff::sim::reserve
