#pragma once

#include <cstddef>
#include <functional>

namespace reflectdiff {

/// Runs `job(0)` to `job(count - 1)` on all cores that `limit_threads` allows, this thread included, and waits. If jobs
/// throw, the exception of the first of them is rethrown, so the outcome never depends on timing.
void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& job);

/// Runs both jobs: at once if `bytes` of input make a second thread worth starting, else in turn.
void run_both(std::size_t bytes, const std::function<void()>& first, const std::function<void()>& second);

}  // namespace reflectdiff
