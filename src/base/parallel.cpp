#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace reflectdiff {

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
        std::vector<std::jthread> threads;
        const std::size_t wanted = std::min<std::size_t>(count, std::thread::hardware_concurrency());
        while (threads.size() + 1 < wanted) {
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
