#include "ecs/sim/reserve/frame_loop.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <system_error>

#include <fmt/format.h>

#include "base/platform/thread.hpp"
#include "ecs/sim/machine.hpp"
#include "ecs/sim/random.hpp"
#include "ecs/sim/reserve/barrier.hpp"
#include "ecs/sim/reserve/ledger.hpp"
#include "reflectdiff/allocators/detail/slots.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::sim::reserve {
namespace {

constexpr std::uint64_t history_points = 200;
/// Longer than the news of a meeting's end takes to reach every core.
constexpr double notice_of_start_ns = 2'000;

/// A thread that must wait for a core misses the others' reservations, which last about a microsecond. So callers
/// share the cores that the owner leaves. Those that sleep until a flush need no core, and have a thread each.
std::size_t threads_for_loaders(const Workload& workload, bool remote_waits) {
    if (remote_waits) return workload.remote_threads;
    return std::min<std::size_t>(workload.remote_threads, std::max(2U, usable_cores()) - 1);
}

/// A clock for all of a run's threads that takes its own cost off what it measures.
class RunClock {
public:
    RunClock() {
        Samples readings;
        for (int i = 0; i < 301; ++i) readings.add(time([] {}));
        cost_ = readings.median();
    }

    [[nodiscard]] double now() const { return watch_.elapsed(); }

    double time(auto work) const {
        const double start = now();
        work();
        return std::max(0.0, now() - start - cost_);
    }

private:
    Stopwatch watch_;
    double cost_ = 0;
};

/// The reservations of the owner, or of one remote handle.
struct alignas(64) Caller {
    Caller(std::size_t per_frame, std::size_t call_size, bool waiting)
        : per_call(waiting ? per_frame : call_size), waits(waiting), scratch(per_frame) {}

    void reserve_a_frame(Reserver& source, const RunClock& clock) {
        const std::size_t group = std::max(per_call, ids_per_sample / std::max<std::size_t>(per_call, 1) * per_call);
        std::size_t count = 0;
        frame_ns = 0;
        began = clock.now();
        while (count < scratch.size() && !refused) {
            const std::size_t left = scratch.size() - count;
            const std::span out = std::span(scratch).subspan(count, left < 2 * group ? left : group);
            allocators::Bulk filled;
            const double ns = clock.time([&] { filled = source.reserve(out, per_call); });
            if (filled) latency.add(waits ? ns : ns / static_cast<double>(filled.count));
            frame_ns += ns;
            count += filled.count;
            refused = !filled;
        }
        ended = clock.now();
        ids.assign(scratch.begin(), scratch.begin() + static_cast<std::ptrdiff_t>(count));
    }

    /// A caller that must wait for a flush asks for all its frame's ids at once, as any real one would.
    std::size_t per_call;
    bool waits;
    /// No other thread reads this, so that writing to it misses no cache.
    std::vector<Entity> scratch;
    Samples latency{};

    // This frame's results.
    std::vector<Entity> ids{};
    double began = 0;
    double ended = 0;
    double frame_ns = 0;
    bool refused = false;
};

class FrameLoop {
public:
    FrameLoop(const Design& design, const Workload& workload)
        : workload_(workload),
          world_(design.make(workload.space())),
          run_{.remote_waits = world_->remote_waits(), .remote_recycles = design.remote_recycles},
          ledger_(workload.space()),
          random_(workload.seed),
          loader_threads_(threads_for_loaders(workload, run_.remote_waits)),
          barrier_(loader_threads_ + 1) {
        callers_.emplace_back(workload.local_per_frame, workload.ids_per_call, false);
        for (std::uint64_t i = 0; i < workload.remote_threads; ++i) {
            callers_.emplace_back(workload.remote_per_frame, workload.ids_per_call, run_.remote_waits);
        }
    }

    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;

    /// After an exception, loaders may be waiting at the barrier or for a flush.
    ~FrameLoop() {
        barrier_.cancel();
        world_.reset();
    }

    Run run() {
        start_loaders();
        while (run_.frames < workload_.frames && !run_.exhausted) {
            ++run_.frames;
            prepare_frame();
            start_together(true);
            const double owner_ns = play_frame();
            barrier_.arrive_and_wait(run_.remote_waits ? [this] { world_->flush(); } : std::function<void()>());
            account_for_frame(owner_ns);
            follow_growth();
        }
        finish();
        return std::move(run_);
    }

private:
    void start_loaders() try {
        for (std::size_t first = 1; first <= loader_threads_; ++first) {
            std::vector<std::pair<Caller*, std::shared_ptr<Reserver>>> share;
            for (std::size_t number = first; number < callers_.size(); number += loader_threads_) {
                share.emplace_back(&callers_[number], world_->remote());
            }
            loaders_.emplace_back([this, share = std::move(share)] {
                while (start_together(false)) {
                    for (const auto& [caller, handle] : share) caller->reserve_a_frame(*handle, clock_);
                    barrier_.arrive_and_wait();
                }
            });
        }
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot start remote thread {}: {}", loaders_.size() + 1, error.what()),
                    "lower remote_threads");
    }

    /// The first meeting wakes those who slept. At the second the owner names a moment, at which all set off.
    bool start_together(bool is_owner) {
        if (!barrier_.arrive_and_wait()) return false;
        if (is_owner) start_ = clock_.now() + notice_of_start_ns;
        if (!barrier_.arrive_and_wait()) return false;
        while (clock_.now() < start_) {
        }
        return true;
    }

    void prepare_frame() {
        lookups_.resize(cohorts_.empty() ? 0 : workload_.lookups_per_frame);
        for (Entity& id : lookups_) {
            const std::vector<Entity>& cohort = cohorts_[random_.below(cohorts_.size())];
            id = cohort[random_.below(cohort.size())];
        }
        expired_.clear();
        if (cohorts_.size() < workload_.lifetime) return;
        expired_ = std::move(cohorts_.front());
        cohorts_.pop_front();
        for (std::size_t i = expired_.size(); i > 1; --i) std::swap(expired_[i - 1], expired_[random_.below(i)]);
    }

    /// Returns the time spent on all but reserving.
    double play_frame() {
        Caller& owner = callers_.front();
        owner.reserve_a_frame(*world_, clock_);
        unspawned_.insert(unspawned_.end(), owner.ids.begin(), owner.ids.end());
        double ns = time_each(&Driver::spawn, unspawned_, run_.spawn);
        ns += time_each(&Driver::find, lookups_, run_.lookup);
        ns += time_each(&Driver::free, expired_, run_.free);
        const double flush_ns = clock_.time([this] { world_->flush(); });
        run_.flush.add(flush_ns);
        return ns + flush_ns;
    }

    double time_each(std::size_t (Driver::*call)(std::span<const Entity>), std::span<const Entity> ids,
                     Samples& per_id) {
        if (ids.empty()) return 0;
        const double ns = clock_.time([&] { run_.misjudged += std::invoke(call, *world_, ids); });
        per_id.add(ns / static_cast<double>(ids.size()));
        return ns;
    }

    void account_for_frame(double frame_ns) {
        ledger_.release(expired_);
        std::vector<Entity> cohort;
        for (const Caller& caller : callers_) {
            Side& side = side_of(caller);
            side.ids += caller.ids.size();
            side.recycled += ledger_.admit(caller.ids);
            side.busy_ns += caller.frame_ns;
            frame_ns += caller.frame_ns;
            run_.exhausted = run_.exhausted || caller.refused;
            cohort.insert(cohort.end(), caller.ids.begin(), caller.ids.end());
        }
        run_.frame.add(frame_ns);
        if (reservations_overlapped()) ++run_.contended_frames;
        unspawned_.assign(cohort.begin() + std::ssize(callers_.front().ids), cohort.end());
        if (!cohort.empty()) cohorts_.push_back(std::move(cohort));
    }

    [[nodiscard]] bool reservations_overlapped() const {
        std::vector<std::pair<double, double>> spans;
        for (const Caller& caller : callers_) {
            if (!caller.ids.empty()) spans.emplace_back(caller.began, caller.ended);
        }
        std::ranges::sort(spans);
        const auto overlap = [](const auto& earlier, const auto& later) { return later.first < earlier.second; };
        return std::ranges::adjacent_find(spans, overlap) != spans.end();
    }

    void follow_growth() {
        const std::uint64_t before = run_.usage.indices;
        run_.usage = world_->usage();
        if (run_.frames == workload_.frames / 2) indices_at_half_ = run_.usage.indices;
        if (run_.frames > workload_.frames / 2 && run_.usage.indices > before) ++growing_frames_;

        const bool is_last = run_.exhausted || run_.frames == workload_.frames;
        if ((run_.frames - 1) % history_stride_ != 0 && !is_last) return;
        std::vector<Point>& history = run_.indices_by_frame;
        history.push_back({static_cast<double>(run_.frames), static_cast<double>(run_.usage.indices)});
        if (history.size() <= 2 * history_points) return;
        for (std::size_t i = 0; i <= history_points; ++i) history[i] = history[2 * i];
        history.resize(history_points + 1);
        history_stride_ *= 2;
    }

    void project_exhaustion() {
        const std::uint64_t later_frames = workload_.frames - workload_.frames / 2;
        if (run_.exhausted || !is_long_enough_to_project(workload_) || growing_frames_ * 10 < later_frames * 9) return;
        const std::uint64_t left = workload_.space().capacity() - run_.usage.indices;
        run_.projected_exhaustion = run_.frames + 1 + left * later_frames / (run_.usage.indices - indices_at_half_);
    }

    void finish() {
        barrier_.cancel();
        loaders_.clear();
        world_->flush();
        run_.leaks = ledger_.count_leaks(world_->free_ids(), world_->usage().indices);
        run_.duplicates = ledger_.duplicates();
        for (const Caller& caller : callers_) side_of(caller).latency.add(caller.latency);
        project_exhaustion();
    }

    Side& side_of(const Caller& caller) { return &caller == &callers_.front() ? run_.local : run_.remote; }

    const Workload& workload_;
    std::unique_ptr<Driver> world_;
    Run run_;
    Ledger ledger_;
    Random random_;
    RunClock clock_;
    std::size_t loader_threads_;
    Barrier barrier_;
    double start_ = 0;
    std::vector<Caller> callers_;              ///< The owner, then the loaders.
    std::deque<std::vector<Entity>> cohorts_;  ///< The live ids, by the frame that reserved them.
    std::vector<Entity> unspawned_;
    std::vector<Entity> lookups_;
    std::vector<Entity> expired_;
    std::uint64_t indices_at_half_ = 0;
    std::uint64_t growing_frames_ = 0;
    std::uint64_t history_stride_ = 1;
    std::vector<platform::Thread> loaders_;  ///< Last, so that they end before what they use.
};

}  // namespace

double bytes_of_ids(const Workload& workload, bool remote_recycles) {
    // An index has a slot, and a place in a free list, the ledger and a cohort; growing vectors double that.
    constexpr double bytes_per_index = 2 * (sizeof(allocators::detail::Slot) + 3 * sizeof(Entity));
    const std::uint64_t stranded = remote_recycles ? 0 : workload.frames * workload.remote_ids_per_frame();
    const std::uint64_t indices = std::min(workload.peak_live() + stranded, workload.space().capacity());
    const std::uint64_t in_buffers = 4 * workload.ids_per_frame() + workload.lookups_per_frame;
    return static_cast<double>(indices) * bytes_per_index + static_cast<double>(in_buffers * sizeof(Entity));
}

double bytes_of_samples(const Workload& workload) {
    constexpr std::uint64_t others_per_frame = 6;
    const std::uint64_t per_frame =
        workload.ids_per_frame() / ids_per_sample + workload.remote_threads + others_per_frame;
    return static_cast<double>(workload.frames * per_frame) * 2 * sizeof(double);
}

Run run_frames(const Design& design, const Workload& workload) {
    return FrameLoop(design, workload).run();
}

}  // namespace reflectdiff::sim::reserve
