#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "ecs/storage/schedule.hpp"

namespace reflectdiff::storage {

/// Threads that work through a graph of tasks, each task once its prerequisites have ended.
class Workers {
public:
    /// Starts one thread fewer than `threads`, because the caller of `run` works too.
    explicit Workers(unsigned threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Returns when all have ended. Of the tasks that are ready, the lowest goes first. `task` must not throw.
    void run(const Prerequisites& prerequisites, const std::function<void(std::size_t)>& task);

private:
    using Lock = std::unique_lock<std::mutex>;

    void stop();
    /// Runs a ready task, or else waits for news.
    void step(Lock& lock);
    void wait_for_news(Lock& lock);
    void announce();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::atomic<std::uint64_t> news_ = 0;  ///< Changed only under the mutex.
    bool stopping_ = false;

    const std::function<void(std::size_t)>* task_ = nullptr;
    std::vector<std::vector<std::size_t>> followers_;
    std::vector<std::size_t> blockers_;  ///< For each task, how many prerequisites are yet to end.
    std::vector<std::size_t> ready_;
    std::size_t unfinished_ = 0;

    std::vector<std::thread> threads_;
};

}  // namespace reflectdiff::storage
