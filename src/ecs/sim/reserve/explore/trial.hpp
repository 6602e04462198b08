#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ecs/sim/reserve/driver.hpp"
#include "ecs/sim/reserve/explore/scenarios.hpp"
#include "ecs/sim/reserve/ledger.hpp"

namespace reflectdiff::sim::reserve {

/// The word through which a loader passes an id to the owner. It must be an atomic of whatever runs the threads.
class Mailbox {
public:
    virtual ~Mailbox() = default;
    virtual void put(std::uint64_t bits) = 0;
    /// Empties it. 0 if it was empty.
    [[nodiscard]] virtual std::uint64_t take() = 0;
};

/// One run of a scenario, on an allocator of its own. Its threads must take turns, and change only within an operation
/// of the allocator's `Sync` or of the mailbox.
class Trial {
public:
    /// The scenario and the mailbox must outlive it.
    Trial(const Design& design, const Scenario& scenario, Mailbox& mailbox);

    /// All that the scenario's actor of this number does.
    void play(std::size_t thread);

    /// Flushes as a next frame would, if remote callers may be waiting for that. Returns whether it did.
    bool flush_for_waiters();

    /// Once all have played: what went wrong, if anything did.
    [[nodiscard]] std::string verdict();

    /// By thread.
    [[nodiscard]] const std::vector<std::vector<Entity>>& obtained() const { return obtained_; }

private:
    void set_the_stage();
    void perform(std::size_t thread, Act act);
    void reserve(std::size_t thread, std::size_t count);
    void receive();
    void free(Entity id);
    void admit(Entity id);
    void audit();
    void fail(std::string fault);

    const Scenario& scenario_;
    Mailbox& mailbox_;
    std::unique_ptr<Driver> world_;
    std::vector<std::shared_ptr<Reserver>> handles_;  ///< By thread; null unless it is a loader.
    std::vector<std::vector<Entity>> obtained_;
    std::vector<Entity> spare_;  ///< For `Act::free`.
    std::vector<Entity> live_;
    Ledger ledger_{allocators::IdSpace(Scenario::index_bits)};
    bool closing_ = false;
    std::string fault_;
};

}  // namespace reflectdiff::sim::reserve
