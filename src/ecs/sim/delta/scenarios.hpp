#pragma once

#include <memory>

#include "ecs/sim/delta/probe.hpp"

namespace reflectdiff::sim::delta {

/// One scenario's game loop.
class Game {
public:
    /// What a game plays on. All of it must outlive the game.
    struct Stage {
        const Workload& workload;
        Script& script;
        Probe& probe;
        storage::Dispatcher& dispatcher;
    };

    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    /// Asks the script what the tick will touch. Not timed.
    virtual void prepare(std::uint64_t tick) = 0;
    virtual storage::RunCosts play() = 0;
};

/// The game that the workload names, with its systems added to the dispatcher.
[[nodiscard]] std::unique_ptr<Game> make_game(const Game::Stage& stage);

}  // namespace reflectdiff::sim::delta
