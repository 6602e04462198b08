#include "ecs/storage/workers.hpp"

#include <algorithm>
#include <chrono>

namespace reflectdiff::storage {
namespace {

/// Waking a thread can take as long as a small system runs, so an idle one looks for work this long before it sleeps.
constexpr std::chrono::microseconds polling_time{200};

}  // namespace

Workers::Workers(unsigned threads) {
    try {
        for (unsigned started = 1; started < threads; ++started) {
            threads_.emplace_back([this] {
                Lock lock(mutex_);
                while (!stopping_) step(lock);
            });
        }
    } catch (...) {
        stop();
        throw;
    }
}

Workers::~Workers() {
    stop();
}

void Workers::stop() {
    {
        const Lock lock(mutex_);
        stopping_ = true;
        announce();
    }
    for (std::thread& thread : threads_) thread.join();
}

void Workers::run(const Prerequisites& prerequisites, const std::function<void(std::size_t)>& task) {
    Lock lock(mutex_);
    const std::size_t count = prerequisites.size();
    followers_.resize(count);
    blockers_.resize(count);
    ready_.reserve(count);
    for (std::size_t later = 0; later < count; ++later) {
        followers_[later].clear();
        for (const std::size_t earlier : prerequisites[later]) followers_[earlier].push_back(later);
        blockers_[later] = prerequisites[later].size();
    }
    for (std::size_t number = 0; number < count; ++number) {
        if (blockers_[number] == 0) ready_.push_back(number);
    }
    task_ = &task;
    unfinished_ = count;
    if (ready_.size() > 1) announce();
    while (unfinished_ > 0) step(lock);
}

void Workers::step(Lock& lock) {
    if (ready_.empty()) return wait_for_news(lock);
    const auto lowest = std::ranges::min_element(ready_);
    const std::size_t number = *lowest;
    ready_.erase(lowest);
    lock.unlock();
    (*task_)(number);
    lock.lock();
    for (const std::size_t follower : followers_[number]) {
        if (--blockers_[follower] == 0) ready_.push_back(follower);
    }
    // This thread takes one ready task itself.
    if (--unfinished_ == 0 || ready_.size() > 1) announce();
}

void Workers::wait_for_news(Lock& lock) {
    const auto is_news = [this, known = news_.load()] { return news_.load() != known; };
    lock.unlock();
    const auto deadline = std::chrono::steady_clock::now() + polling_time;
    while (!is_news() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    lock.lock();
    wake_.wait(lock, is_news);
}

void Workers::announce() {
    ++news_;
    wake_.notify_all();
}

}  // namespace reflectdiff::storage
