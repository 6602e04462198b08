#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ecs/sim/reserve/driver.hpp"
#include "ecs/sim/reserve/workload.hpp"
#include "ecs/sim/results.hpp"
#include "ecs/sim/timing.hpp"

namespace reflectdiff::sim::reserve {

/// The clock costs several reservations, so they are timed in groups of about this many.
inline constexpr std::size_t ids_per_sample = 32;

/// The reservations of the owner, or of all the remote threads.
struct Side {
    std::uint64_t ids = 0;
    std::uint64_t recycled = 0;
    double busy_ns = 0;
    Samples latency{};  ///< Nanoseconds per id; or the whole wait, where remote callers wait for a flush.
};

struct Run {
    bool remote_waits = false;
    bool remote_recycles = true;
    std::uint64_t frames = 0;            ///< Fewer than asked for, if ids ran out.
    std::uint64_t contended_frames = 0;  ///< Those in which two threads were reserving at the same moment.
    Side local{};
    Side remote{};
    /// One sample a frame: nanoseconds per id.
    Samples spawn{}, lookup{}, free{};
    /// One sample a frame: nanoseconds in `flush`, and in all calls on all threads.
    Samples flush{}, frame{};

    allocators::IdUsage usage{};
    std::vector<Point> indices_by_frame{};  ///< A few hundred points at most.
    bool exhausted = false;
    /// The frame in which ids would run out, if nearly every frame of the run's second half took new indices.
    std::optional<std::uint64_t> projected_exhaustion{};

    std::uint64_t duplicates = 0;
    std::uint64_t leaks = 0;
    std::uint64_t misjudged = 0;  ///< Live ids that `spawn`, `find` or `free` did not accept.

    [[nodiscard]] bool sound() const { return duplicates == 0 && leaks == 0 && misjudged == 0; }
};

/// Whether the second half of a run comes after the number of live ids has settled, as a projection needs.
[[nodiscard]] inline bool is_long_enough_to_project(const Workload& workload) {
    return workload.frames >= 2 * (workload.lifetime + 10);
}

/// Upper estimates of the memory that `run_frames` needs while it runs, and of what its result keeps.
[[nodiscard]] double bytes_of_ids(const Workload& workload, bool remote_recycles);
[[nodiscard]] double bytes_of_samples(const Workload& workload);

/// In each frame every remote caller reserves its ids, while the owner reserves, spawns (its own ids and the last
/// frame's remote ones), looks up, frees what has expired, and flushes. A refused reservation ends the run.
[[nodiscard]] Run run_frames(const Design& design, const Workload& workload);

}  // namespace reflectdiff::sim::reserve
