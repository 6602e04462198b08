#include "ecs/sim/reserve/findings.hpp"

namespace reflectdiff::sim::reserve {
namespace {

void add_side_round(SideRounds& rounds, const Side& side) {
    rounds.per_second.add(static_cast<double>(side.ids) / side.busy_ns * 1e9);
    rounds.p50.add(side.latency.percentile(50));
    rounds.p90.add(side.latency.percentile(90));
    rounds.p99.add(side.latency.percentile(99));
}

}  // namespace

void Candidate::add_round(Run round) {
    add_side_round(local, round.local);
    add_side_round(remote, round.remote);
    spawn.add(round.spawn.median());
    lookup.add(round.lookup.median());
    free.add(round.free.median());
    flush.add(round.flush.median());
    frame.add(round.frame.median());
    contended.add(static_cast<double>(round.contended_frames) / static_cast<double>(round.frames));
    const auto trouble = [](const Run& one) { return std::pair(!one.sound(), one.exhausted); };
    if (frame.count() == 1 || trouble(round) > trouble(run)) run = std::move(round);
}

}  // namespace reflectdiff::sim::reserve
