#include "ecs/sim/delta/scenarios.hpp"

#include <algorithm>

namespace reflectdiff::sim::delta {
namespace {

using storage::Claim;
using storage::RunCosts;

bool is_due(std::uint64_t tick, std::uint64_t every) {
    return every != 0 && tick % every == every - 1;
}

/// Keeps a ring of the states before each of the last ticks. While one system steps the world, the other threads read
/// the oldest state, as a renderer or lag compensation would.
class RingGame : public Game {
public:
    explicit RingGame(const Stage& stage) : stage_(stage), steps_(stage.workload.versions + 1) {}

    void prepare(std::uint64_t tick) override {
        tick_ = tick;
        steps_[tick % steps_.size()] = stage_.script.next_step();
        reads_ = stage_.script.pick_reads(step(tick).size());
    }

    RunCosts play() override {
        probe().fork(live, before(tick_));
        return stage_.dispatcher.run();
    }

protected:
    [[nodiscard]] Probe& probe() const { return stage_.probe; }
    [[nodiscard]] const Workload& workload() const { return stage_.workload; }
    [[nodiscard]] std::uint64_t tick() const { return tick_; }
    [[nodiscard]] Version before(std::uint64_t tick) const { return 1 + tick % workload().versions; }
    [[nodiscard]] std::span<const Write> step(std::uint64_t tick) const { return steps_[tick % steps_.size()]; }
    [[nodiscard]] Hash input(std::uint64_t tick) const { return combine(workload().seed, tick); }

    [[nodiscard]] std::vector<Claim> reading_the_ring() const {
        std::vector<Claim> claims;
        for (Version version = 1; version <= workload().versions; ++version) claims.push_back(probe().reads(version));
        return claims;
    }

    void add_systems(std::vector<Claim> also_claimed, std::function<void()> stepper) {
        also_claimed.push_back(probe().writes(live));
        stage_.dispatcher.add(also_claimed, std::move(stepper));
        const std::size_t readers = std::max<std::size_t>(1, workload().threads - 1);
        for (std::size_t reader = 0; reader < readers; ++reader) {
            stage_.dispatcher.add(reading_the_ring(), [this, reader, readers] {
                const Version oldest = before(tick_ + 1);
                const std::size_t first = reads_.size() * reader / readers;
                probe().read(oldest, std::span(reads_).subspan(first, reads_.size() * (reader + 1) / readers - first));
                if (reader == 0 && is_due(tick_, workload().iterate_every)) probe().scan(oldest);
            });
        }
    }

private:
    Stage stage_;
    std::uint64_t tick_ = 0;
    std::vector<Writes> steps_;
    std::vector<Entity> reads_;
};

/// Now and then an input arrives late: the world goes back to the tick it was meant for, and plays on from there.
class RollbackGame final : public RingGame {
public:
    explicit RollbackGame(const Stage& stage) : RingGame(stage), lateness_(stage.workload.seed, 1) {
        add_systems({}, [this] { probe().write(live, step(tick()), input(tick())); });
    }

    RunCosts play() override {
        if (tick() > 0 && is_due(tick(), workload().rollback_every)) {
            const std::uint64_t late = tick() - 1 - lateness_.below(std::min(tick(), workload().versions));
            probe().restore(before(late));
            for (std::uint64_t again = late; again < tick(); ++again) {
                if (again != late) probe().fork(live, before(again));
                probe().write(live, step(again), combine(input(again), tick()));
            }
        }
        return RingGame::play();
    }

private:
    Random lateness_;
};

/// Every active entity takes its next state from the last state of itself and its neighbours, so the order in which
/// they act cannot matter. The one system asks for both the delta and its base.
class DiscreteEventGame final : public RingGame {
public:
    explicit DiscreteEventGame(const Stage& stage) : RingGame(stage) {
        add_systems(reading_the_ring(), [this] {
            const std::span<const Write> writes = step(tick());
            const auto modifications = std::ranges::find(writes, storage::Change::modification, &Write::change);
            probe().write(live, {writes.begin(), modifications}, input(tick()));
            probe().evolve(before(tick()), {modifications, writes.end()}, input(tick()));
        });
    }
};

/// While the world moves on, planners try moves in possible futures and score them. Futures come in pairs: an odd one
/// on the world, and the next, a move deeper, on that. The best is committed, and the world wins conflicts.
class LookaheadGame final : public Game {
public:
    explicit LookaheadGame(const Stage& stage) : stage_(stage), futures_(stage.workload.versions + 1) {
        Probe& probe = stage.probe;
        stage.dispatcher.add({probe.writes(live)}, [this] { stage_.probe.write(live, futures_[live].moves, input_); });
        for (Version first = 1; first < futures_.size(); first += 2) {
            const Version last = std::min(first + 1, futures_.size() - 1);
            stage.dispatcher.add({probe.writes(first), probe.writes(last)}, [this, first, last] {
                explore(first);
                if (last == first) return;
                stage_.probe.fork(first, last);
                explore(last);
            });
        }
    }

    void prepare(std::uint64_t tick) override {
        input_ = combine(stage_.workload.seed, tick);
        iterating_ = is_due(tick, stage_.workload.iterate_every);
        for (Future& future : std::span(futures_).subspan(1)) {
            future.moves = stage_.script.possible_moves();
            future.reads = stage_.script.pick_reads(future.moves.size());
        }
        futures_[live].moves = stage_.script.next_step();
    }

    RunCosts play() override {
        Probe& probe = stage_.probe;
        for (Version first = 1; first < futures_.size(); first += 2) probe.fork(live, first);
        const RunCosts costs = stage_.dispatcher.run();
        Version best =
            std::ranges::max_element(futures_.begin() + 1, futures_.end(), {}, &Future::score) - futures_.begin();
        if (best % 2 == 0) {
            probe.commit(best, best - 1);
            --best;
        }
        probe.commit(best, live);
        return costs;
    }

private:
    struct Future {
        Writes moves;
        std::vector<Entity> reads;
        Hash score = 0;
    };

    void explore(Version version) {
        Future& future = futures_[version];
        stage_.probe.write(version, future.moves, input_ + version);
        future.score = stage_.probe.read(version, future.reads);
        if (iterating_) stage_.probe.scan(version);
    }

    Stage stage_;
    std::vector<Future> futures_;  ///< By version; the first holds the world's own moves.
    Hash input_ = 0;
    bool iterating_ = false;
};

}  // namespace

std::unique_ptr<Game> make_game(const Game::Stage& stage) {
    switch (stage.workload.scenario) {
        case Scenario::discrete_event: return std::make_unique<DiscreteEventGame>(stage);
        case Scenario::lookahead: return std::make_unique<LookaheadGame>(stage);
        case Scenario::rollback: break;
    }
    return std::make_unique<RollbackGame>(stage);
}

}  // namespace reflectdiff::sim::delta
