#include "reflectdiff/storage/dispatcher.hpp"

#include <algorithm>
#include <array>
#include <exception>

#include "ecs/storage/schedule.hpp"
#include "ecs/storage/workers.hpp"

namespace reflectdiff::storage {

using Clock = std::chrono::steady_clock;

/// Chooses between two schedules by trying them. Each round opens with a few runs of both in turn; the one with the
/// lower median has the rest of the round. Rounds repeat because a game's load changes.
class ScheduleTrials {
public:
    [[nodiscard]] std::size_t choice() const { return run_ < 2 * tries ? run_ % 2 : winner_; }

    void record(Clock::duration took) {
        if (run_ < 2 * tries) times_[run_ % 2][run_ / 2] = took;
        run_ = (run_ + 1) % round;
        if (run_ != 2 * tries) return;
        for (auto& times : times_) std::ranges::sort(times);
        winner_ = times_[1][tries / 2] < times_[0][tries / 2] ? 1 : 0;
    }

private:
    static constexpr std::size_t tries = 7;
    static constexpr std::size_t round = 128;

    std::array<std::array<Clock::duration, tries>, 2> times_{};
    std::size_t run_ = 0;
    std::size_t winner_ = 0;
};

struct SystemOutcome {
    Clock::time_point end{};
    RunCosts costs{};
    std::exception_ptr failure{};
};

namespace {

void begin_redirection(const std::vector<const Use*>& bases) {
    for (const Use* use : bases) use->begin_redirect(use->base);
}

void end_redirection(const std::vector<const Use*>& bases, RunCosts& costs) {
    if (bases.empty()) return;
    const auto start = Clock::now();
    for (const Use* use : bases) costs.redirected_writes += use->end_redirect(use->base);
    costs.flushing += Clock::now() - start;
}

}  // namespace

struct Dispatcher::State {
    State(Strategy chosen, unsigned count) : strategy(chosen), threads(std::max(1U, count)), workers(threads) {}

    void run_system(std::size_t system, const Schedule& schedule) {
        SystemOutcome& outcome = outcomes[system];
        const auto attempt = [&](const auto& action) {
            try {
                action();
            } catch (...) {
                if (!outcome.failure) outcome.failure = std::current_exception();
                failed = true;
            }
        };
        if (failed) return;
        begin_redirection(schedule.redirected_within[system]);
        attempt(systems[system]);
        attempt([&] { end_redirection(schedule.redirected_within[system], outcome.costs); });
        outcome.end = Clock::now();
    }

    [[nodiscard]] Clock::time_point last_end(const std::vector<std::size_t>& among, Clock::time_point start) const {
        for (const std::size_t system : among) start = std::max(start, outcomes[system].end);
        return start;
    }

    Strategy strategy;
    unsigned threads;
    std::vector<std::vector<Use>> claims;
    std::vector<std::function<void()>> systems;
    std::vector<Schedule> schedules;  ///< Empty until the first run after an `add`.
    ScheduleTrials trials;
    std::vector<SystemOutcome> outcomes;
    std::atomic<bool> failed = false;
    Workers workers;
};

Dispatcher::Dispatcher(Strategy strategy, unsigned threads) : state_(std::make_unique<State>(strategy, threads)) {}
Dispatcher::Dispatcher(Dispatcher&&) noexcept = default;
Dispatcher& Dispatcher::operator=(Dispatcher&&) noexcept = default;
Dispatcher::~Dispatcher() = default;

void Dispatcher::add(const std::vector<Claim>& claims, std::function<void()> system) {
    state_->schedules.clear();
    state_->trials = {};
    std::vector<Use>& uses = state_->claims.emplace_back();
    for (const Claim& claim : claims) uses.push_back(claim.use_);
    state_->systems.push_back(std::move(system));
}

RunCosts Dispatcher::run() {
    State& state = *state_;
    if (state.schedules.empty()) state.schedules = plan_schedules(state.claims, state.strategy, state.threads);
    const Schedule& schedule = state.schedules[state.schedules.size() > 1 ? state.trials.choice() : 0];
    state.outcomes.assign(state.systems.size(), {});
    state.failed = false;

    RunCosts costs;
    const auto start = Clock::now();
    begin_redirection(schedule.redirected);
    state.workers.run(schedule.enforced, [&](std::size_t system) { state.run_system(system, schedule); });
    end_redirection(schedule.redirected, costs);
    state.trials.record(Clock::now() - start);

    for (std::size_t system = 0; system < state.outcomes.size(); ++system) {
        const SystemOutcome& outcome = state.outcomes[system];
        if (outcome.failure) std::rethrow_exception(outcome.failure);
        costs.waiting +=
            state.last_end(schedule.enforced[system], start) - state.last_end(schedule.needed[system], start);
        costs.flushing += outcome.costs.flushing;
        costs.redirected_writes += outcome.costs.redirected_writes;
    }
    return costs;
}

}  // namespace reflectdiff::storage
