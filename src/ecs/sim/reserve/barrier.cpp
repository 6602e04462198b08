#include "ecs/sim/reserve/barrier.hpp"

#include <chrono>

#include "ecs/sim/machine.hpp"
#include "ecs/sim/timing.hpp"

namespace reflectdiff::sim::reserve {
namespace {

constexpr double spin_ns_with_a_core_each = 200'000;
/// A spinning thread then keeps a core from one that it waits for.
constexpr double spin_ns_when_crowded = 15'000;
constexpr std::chrono::microseconds between_chores{20};

}  // namespace

Barrier::Barrier(std::size_t threads)
    : threads_(threads), spin_ns_(threads <= usable_cores() ? spin_ns_with_a_core_each : spin_ns_when_crowded) {}

bool Barrier::arrive_and_wait(const std::function<void()>& meanwhile) {
    const std::uint64_t round = round_;
    if (++arrived_ == threads_) {
        arrived_ = 0;
        end_round();
    }
    const auto over = [&] { return round_ != round || cancelled_; };
    for (const Stopwatch watch; !over();) {
        if (meanwhile) meanwhile();
        if (watch.elapsed() < spin_ns_) continue;
        std::unique_lock lock(mutex_);
        ++sleepers_;
        if (meanwhile) {
            wake_.wait_for(lock, between_chores, over);
        } else {
            wake_.wait(lock, over);
        }
        --sleepers_;
    }
    return !cancelled_;
}

void Barrier::cancel() {
    cancelled_ = true;
    end_round();
}

void Barrier::end_round() {
    ++round_;
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
}

}  // namespace reflectdiff::sim::reserve
