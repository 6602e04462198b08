// Shows how much of a schedule can run in parallel, by sorting its steps into batches that run one after the other.
// Each step, in the schedule's order, goes into the first batch that comes after all that it must follow and holds
// nothing that it conflicts with. If `input` runs before `movement`, and `audio` shares no data with either:
//
//     batch 1: input, audio
//     batch 2: movement
//
// Finding the fewest batches is graph colouring, which is NP-hard, so this greedy answer may have more than are needed.
#include "ecs/access/plan.hpp"

#include <algorithm>

namespace reflectdiff::access {
namespace {

/// What the executor locks for each step.
class StepLocks {
public:
    StepLocks(const Analysis& analysis, const Schedule& schedule)
        : schedule_(schedule), detector_(analysis.detector()) {
        for (NodeId id = 0; id < schedule.systems.size(); ++id) {
            std::vector<Claim>& claims = claims_.emplace_back(schedule.systems[id].claims);
            const auto add_conditions = [&](NodeId node) {
                const std::vector<Claim>& conditions = schedule.node(node).condition_claims;
                claims.insert(claims.end(), conditions.begin(), conditions.end());
            };
            add_conditions(id);
            analysis.order_of(schedule).structure().sets_around(id).for_each(add_conditions);
            totals_.push_back(total_access(claims));
        }
    }

    /// With a world, only conflicts on its archetypes count.
    [[nodiscard]] bool conflict(std::size_t a, std::size_t b, const World* world) const {
        if (runs_alone(a) || runs_alone(b)) return true;
        if (clashes(totals_[a], totals_[b])) {
            const std::vector<Clash> found = detector_.between_systems(claims_[a], claims_[b]);
            return !found.empty() && (!world || world->evidence_for(found).is_factual);
        }
        const ComponentSet* listed = schedule_.listed_conflict(a, b);
        return listed && (!world || world->evidence_for(*listed).is_factual);
    }

    [[nodiscard]] bool both_need_main_thread(std::size_t a, std::size_t b) const {
        return !runs_alone(a) && !runs_alone(b) && schedule_.systems[a].needs_main_thread &&
               schedule_.systems[b].needs_main_thread;
    }

    [[nodiscard]] bool is_deferred(std::size_t step) const {
        return !runs_alone(step) && schedule_.systems[step].is_deferred;
    }

private:
    [[nodiscard]] bool runs_alone(std::size_t step) const {
        return !schedule_.is_system(step) || schedule_.systems[step].is_exclusive;
    }

    const Schedule& schedule_;
    ConflictDetector detector_;
    std::vector<std::vector<Claim>> claims_;
    std::vector<Access> totals_;
};

Batches fill_batches(const NodeList& sequence, const Order& order, const StepLocks& locks, const World* world) {
    Batches result;
    std::vector<NodeList>& batches = result.batches;
    NodeList held_back_by(sequence.size());
    for (const std::size_t step : sequence) {
        // A weak ordering binds only systems that could conflict, whatever the world.
        const auto must_follow = [&](std::size_t other) {
            return order.firmly_precedes(other, step) ||
                   (order.precedes(other, step) && (locks.is_deferred(other) || locks.conflict(other, step, nullptr)));
        };
        const auto cannot_overlap = [&](std::size_t other) {
            return locks.both_need_main_thread(other, step) || locks.conflict(other, step, world);
        };
        const auto is_held_back = [&](std::size_t batch, const auto& test) {
            const auto found = std::ranges::find_if(batches[batch], test);
            if (found != batches[batch].end()) held_back_by[step] = *found;
            return found != batches[batch].end();
        };
        std::size_t batch = batches.size();
        while (batch > 0 && !is_held_back(batch - 1, must_follow)) --batch;
        while (batch < batches.size() && is_held_back(batch, cannot_overlap)) ++batch;
        if (batch == batches.size()) batches.emplace_back();
        batches[batch].push_back(step);
    }
    result.longest_chain.resize(batches.size());
    for (std::size_t batch = batches.size(); batch-- > 0;) {
        const bool is_last = batch + 1 == batches.size();
        result.longest_chain[batch] = is_last ? batches[batch].front() : held_back_by[result.longest_chain[batch + 1]];
    }
    return result;
}

}  // namespace

Plan make_plan(const Analysis& analysis, const Schedule& schedule) {
    const Order& order = analysis.order_of(schedule);
    const StepLocks locks(analysis, schedule);
    Plan plan{&schedule, fill_batches(order.sequence(), order, locks, nullptr)};
    if (!analysis.options.world) return plan;
    // Taken in the order of the first plan, no step can land in a later batch than it has there.
    NodeList sequence;
    for (const NodeList& batch : plan.hypothetical.batches) sequence.insert(sequence.end(), batch.begin(), batch.end());
    plan.factual = fill_batches(sequence, order, locks, analysis.options.world);
    return plan;
}

}  // namespace reflectdiff::access
