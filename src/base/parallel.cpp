#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "base/platform/thread.hpp"
#include "reflectdiff/threads.hpp"

namespace reflectdiff {
namespace {

std::atomic<std::size_t> thread_limit = no_thread_limit;
std::atomic<std::size_t> threads_in_use = 0;

/// The right to start some threads, for as long as this lives.
class ThreadAllowance {
public:
    explicit ThreadAllowance(std::size_t wanted) {
        std::size_t in_use = threads_in_use;
        do {
            const std::size_t limit = thread_limit;
            count_ = std::min(wanted, limit - std::min(limit, in_use));
        } while (!threads_in_use.compare_exchange_weak(in_use, in_use + count_));
    }
    ThreadAllowance(const ThreadAllowance&) = delete;
    ThreadAllowance& operator=(const ThreadAllowance&) = delete;
    ~ThreadAllowance() { threads_in_use -= count_; }

    [[nodiscard]] std::size_t count() const { return count_; }

private:
    std::size_t count_ = 0;
};

}  // namespace

std::size_t limit_threads(std::size_t most) {
    return thread_limit.exchange(most);
}

void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                job(index);
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
    };
    {
        const std::size_t useful = std::min<std::size_t>(count, std::thread::hardware_concurrency());
        const ThreadAllowance allowance(useful > 1 ? useful - 1 : 0);
        std::vector<platform::Thread> threads;
        while (threads.size() < allowance.count()) {
            try {
                threads.emplace_back(work);
            } catch (const std::system_error&) {
                break;  // The threads that we do have share the work.
            }
        }
        work();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

void run_both(std::size_t bytes, const std::function<void()>& first, const std::function<void()>& second) {
    constexpr std::size_t worth_a_thread = std::size_t{128} << 10;
    if (bytes >= worth_a_thread) {
        run_in_parallel(2, [&](std::size_t index) { (index == 0 ? first : second)(); });
    } else {
        first();
        second();
    }
}

}  // namespace reflectdiff
