#pragma once

#include <cstddef>
#include <limits>

namespace reflectdiff {

inline constexpr std::size_t no_thread_limit = std::numeric_limits<std::size_t>::max();

/// A call that reads, compares or merges large files starts threads, and ends them before it returns. This sets how
/// many of those there may be at once, over all calls in the process; with 0, all work is done on the callers' threads.
/// Results do not depend on it. It may be called at any time, and returns the limit that held before.
std::size_t limit_threads(std::size_t most);

}  // namespace reflectdiff
