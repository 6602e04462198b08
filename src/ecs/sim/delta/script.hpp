#pragma once

#include <string>
#include <vector>

#include "ecs/sim/delta/workload.hpp"
#include "ecs/sim/random.hpp"
#include "reflectdiff/storage/concepts.hpp"

namespace reflectdiff::sim::delta {

struct Write {
    Entity entity;
    storage::Change change = storage::Change::modification;
    Hash payload = 0;  ///< Goes into the new value.
};

/// Removals, then insertions, then modifications.
using Writes = std::vector<Write>;

/// A game's real changes, from its snapshots.
struct Recording {
    std::size_t snapshots = 0;
    std::vector<std::string> paths{};  ///< Where the first has its entities.
    std::size_t indices = 0;           ///< The most entities alive at once.
    Writes initial{};
    /// From each snapshot to the next, and then all the way back, so that they can be played round and round.
    std::vector<Writes> steps{};
};

/// Decides what each tick touches: from a recording if there is one, or else from the workload and its seed. It never
/// looks at a storage, so it can work outside the timed part and gives every storage the same work.
class Script {
public:
    /// Both must outlive the script.
    Script(const Workload& workload, const Recording* recording);

    /// The insertions that make the first state. Call this first.
    [[nodiscard]] Writes populate();
    [[nodiscard]] Writes next_step();
    /// Modifications that might happen, as many as a tick makes.
    [[nodiscard]] Writes possible_moves();
    /// What a tick of so many writes reads.
    [[nodiscard]] std::vector<Entity> pick_reads(std::size_t writes);

private:
    [[nodiscard]] Entity pick();
    [[nodiscard]] Writes invent_step();
    void add_modifications(Writes& writes);
    void arrange(Writes& writes) const;
    void track(const Write& write);

    const Workload& workload_;
    const Recording* recording_;
    Random random_;
    std::size_t tick_ = 0;
    std::vector<Entity> alive_;
    std::vector<std::uint32_t> places_;  ///< By index: where in `alive_`.
    std::vector<Entity> dead_;           ///< Their indices are used again.
};

}  // namespace reflectdiff::sim::delta
