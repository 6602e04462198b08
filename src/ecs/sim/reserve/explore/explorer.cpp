#include "ecs/sim/reserve/explore/explorer.hpp"

#include "ecs/sim/reserve/explore/controlled_sync.hpp"
#include "ecs/sim/reserve/explore/narration.hpp"
#include "ecs/sim/reserve/explore/trial.hpp"

namespace reflectdiff::sim::reserve {
namespace {

class ControlledMailbox final : public Mailbox {
public:
    void put(std::uint64_t bits) override { word_.store(bits); }
    std::uint64_t take() override { return word_.exchange(0); }

private:
    ControlledSync::Atomic<std::uint64_t, "mailbox"> word_;
};

/// Returns what went wrong, if anything did.
std::string run_in_schedule(Trial& trial, std::size_t actors, Scheduler& scheduler) {
    std::vector<Scheduler::Job> threads;
    threads.reserve(actors);
    for (std::size_t thread = 0; thread < actors; ++thread)
        threads.emplace_back([&trial, thread] { trial.play(thread); });
    const auto next_frame = [&trial] {
        if (trial.flush_for_waiters()) Scheduler::remark("(all were waiting, so the next frame has flushed)");
    };
    return scheduler.run(threads, next_frame) ? trial.verdict() : "a thread waits for ever";
}

}  // namespace

Exploration explore(const Design& design, const Scenario& scenario, Scheduler::Search search) {
    Scheduler scheduler(search);
    Exploration found;
    do {
        ControlledMailbox mailbox;
        Trial trial(design, scenario, mailbox);
        found.fault = run_in_schedule(trial, scenario.actors.size(), scheduler);
        found.outcomes.insert(trial.obtained());
    } while (found.fault.empty() && scheduler.advance());
    found.schedules = scheduler.schedules();
    if (!found.fault.empty()) found.steps = narrate(scheduler.events(), scenario);
    return found;
}

}  // namespace reflectdiff::sim::reserve
