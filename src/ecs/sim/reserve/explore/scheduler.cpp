#include "ecs/sim/reserve/explore/scheduler.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace reflectdiff::sim::reserve {
namespace {

thread_local Scheduler* active_scheduler = nullptr;

struct Activation {
    explicit Activation(Scheduler* scheduler) { active_scheduler = scheduler; }
    ~Activation() { active_scheduler = nullptr; }
};

/// Thrown through a thread that will never get its turn.
struct Deadlocked {};

constexpr unsigned only(std::size_t thread) {
    return 1U << thread;
}

bool conflict(const Access& one, const Access& other) {
    return one.object == other.object && (one.writes || other.writes);
}

}  // namespace

bool Scheduler::run(std::span<const Job> threads, const Job& rescue) {
    assert(threads.size() <= most_threads);
    const Activation activation(this);
    now_ = {};
    events_.clear();
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
        fibers_[thread].assign([&job = threads[thread]] {
            try {
                job();
            } catch (const Deadlocked&) {
                return;
            }
        });
        resume(thread);
    }
    now_.phase = RunState::Phase::scheduling;
    while (!std::ranges::all_of(fibers_, &Fiber::finished)) {
        if (!now_.picked && enabled() == 0 && rescue) {
            now_.phase = RunState::Phase::rescuing;
            now_.running = 0;
            rescue();
            now_.phase = RunState::Phase::scheduling;
        }
        const std::optional<std::size_t> thread = now_.picked ? std::exchange(now_.picked, std::nullopt) : pick();
        if (!thread) break;
        resume(*thread);
    }
    if (!now_.is_repeat) ++schedules_;

    now_.phase = RunState::Phase::unwinding;
    bool completed = true;
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
        if (fibers_[thread].finished()) continue;
        completed = false;
        events_.push_back({thread, "waits for ever on", now_.pending[thread].access.label});
        resume(thread);
    }
    return completed;
}

bool Scheduler::advance() {
    if (!now_.newly_shared.empty()) {
        shared_labels_.insert(shared_labels_.end(), now_.newly_shared.begin(), now_.newly_shared.end());
        picks_.clear();
        schedules_ = 0;
        return true;
    }
    while (!picks_.empty() && picks_.back().untried == 0) picks_.pop_back();
    if (picks_.empty()) return false;
    Pick& last = picks_.back();
    last.tried |= only(last.thread);
    last.thread = std::countr_zero(last.untried);
    last.untried &= ~only(last.thread);
    return true;
}

void Scheduler::await(const Access& access, const Condition& ready) {
    if (active_scheduler) active_scheduler->wait_for_turn(access, ready);
}

void Scheduler::await_signal(const Access& access, const Condition& ready) {
    await(access, ready);
    if (!ready()) throw Deadlocked();
}

std::size_t Scheduler::running_thread() {
    return active_scheduler ? active_scheduler->now_.running : 0;
}

void Scheduler::record(Event event) {
    Scheduler* self = active_scheduler;
    if (!self || self->now_.phase == RunState::Phase::unwinding) return;
    if (!event.operation.empty() && !self->is_shared(event.label)) return;
    event.thread = self->now_.running;
    self->events_.push_back(std::move(event));
}

void Scheduler::wait_for_turn(const Access& access, const Condition& ready) {
    if (now_.phase == RunState::Phase::rescuing || now_.phase == RunState::Phase::unwinding) return;
    if (!is_shared(access.label)) {
        watch_for_conflict(access);
        if (!ready || ready()) return;
    }
    const std::size_t self = now_.running;
    now_.pending[self] = {access, &ready};
    if (now_.phase == RunState::Phase::scheduling) {
        const std::optional<std::size_t> next = pick();
        if (next == self) return;
        now_.picked = next;
    }
    fibers_[self].suspend();
}

void Scheduler::resume(std::size_t thread) {
    now_.running = thread;
    fibers_[thread].resume();
}

Scheduler::Threads Scheduler::enabled() const {
    Threads threads = 0;
    for (std::size_t thread = 0; thread < most_threads; ++thread) {
        if (fibers_[thread].finished()) continue;
        const Condition& ready = *now_.pending[thread].ready;
        if (!ready || ready()) threads |= only(thread);
    }
    return threads;
}

std::optional<std::size_t> Scheduler::pick() {
    const Threads able = enabled();
    if (able == 0) return std::nullopt;
    const Threads awake = able & ~now_.asleep;
    // A repeat still runs to its end, which is the simplest way to clean up after it.
    now_.is_repeat = now_.is_repeat || awake == 0;
    if (now_.is_repeat) return std::countr_zero(able);

    if (now_.depth == picks_.size()) {
        // Staying with one thread makes the first failure found an easy one to read.
        const std::size_t first = (awake & only(now_.running)) != 0 ? now_.running : std::countr_zero(awake);
        picks_.push_back({.thread = first, .untried = awake & ~only(first)});
    }
    const Pick& current = picks_[now_.depth++];
    assert((able & only(current.thread)) != 0 && "the threads must behave alike in each run");
    if (search_ == Search::reduced) now_.asleep |= current.tried;
    for (std::size_t thread = 0; thread < most_threads; ++thread) {
        if (conflict(now_.pending[thread].access, now_.pending[current.thread].access)) now_.asleep &= ~only(thread);
    }
    return current.thread;
}

bool Scheduler::is_shared(std::string_view label) const {
    return search_ == Search::exhaustive || std::ranges::find(shared_labels_, label) != shared_labels_.end();
}

void Scheduler::watch_for_conflict(const Access& access) {
    auto touch = std::ranges::find(now_.touches, access.object, &Touch::object);
    if (touch == now_.touches.end()) touch = now_.touches.insert(touch, {access.object});
    touch->all |= only(now_.running);
    if (access.writes) touch->writers |= only(now_.running);
    if (touch->writers != 0 && !std::has_single_bit(touch->all)) now_.newly_shared.push_back(access.label);
}

}  // namespace reflectdiff::sim::reserve
