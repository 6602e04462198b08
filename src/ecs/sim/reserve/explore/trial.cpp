#include "ecs/sim/reserve/explore/trial.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/reserve/explore/narration.hpp"
#include "ecs/sim/reserve/explore/scheduler.hpp"

namespace reflectdiff::sim::reserve {
namespace {

std::vector<Entity> take_ids(Reserver& source, std::size_t count) {
    std::vector<Entity> ids(count);
    ids.resize(source.reserve(ids, count).count);
    return ids;
}

}  // namespace

Trial::Trial(const Design& design, const Scenario& scenario, Mailbox& mailbox)
    : scenario_(scenario),
      mailbox_(mailbox),
      world_(design.make(allocators::IdSpace(Scenario::index_bits))),
      obtained_(scenario.actors.size()) {
    set_the_stage();
    const std::shared_ptr<Reserver> common = world_->remote();
    for (const Actor& actor : scenario.actors) {
        if (actor.role != Actor::Role::loader) {
            handles_.emplace_back();
        } else {
            handles_.push_back(scenario.one_handle ? common : world_->remote());
        }
    }
}

void Trial::play(std::size_t thread) {
    for (const Act act : scenario_.actors[thread].acts) perform(thread, act);
}

bool Trial::flush_for_waiters() {
    if (!world_ || !world_->remote_waits()) return false;
    world_->flush();
    return true;
}

std::string Trial::verdict() {
    audit();
    return fault_;
}

/// Ids come through a handle where they can, since some designs offer handles only as many as they have asked for.
void Trial::set_the_stage() {
    const std::size_t count = scenario_.recycled + scenario_.unflushed + scenario_.live;
    const std::vector<Entity> loaded =
        world_->remote_waits() ? take_ids(*world_, count) : take_ids(*world_->remote(), count);
    spare_.assign(loaded.end() - static_cast<std::ptrdiff_t>(scenario_.live), loaded.end());
    for (const Entity id : loaded) admit(id);
    for (const Entity id : take_ids(*world_, scenario_.filler)) admit(id);
    for (const Entity id : std::span(loaded).first(scenario_.recycled)) free(id);
    world_->flush();
    for (const Entity id : std::span(loaded).subspan(scenario_.recycled, scenario_.unflushed)) free(id);
}

void Trial::perform(std::size_t thread, Act act) {
    switch (act) {
        case Act::reserve: return reserve(thread, 1);
        case Act::reserve_two: return reserve(thread, 2);
        case Act::free: free(spare_.back()); return spare_.pop_back();
        case Act::flush: world_->flush(); return Scheduler::remark("has flushed");
        case Act::close:
            closing_ = true;
            world_.reset();
            return Scheduler::remark("has closed the world");
        case Act::send:
            if (!obtained_[thread].empty()) mailbox_.put(obtained_[thread].back().bits());
            return;
        case Act::receive: return receive();
        case Act::drop: handles_[thread].reset(); return Scheduler::remark("has dropped its handle");
    }
}

void Trial::reserve(std::size_t thread, std::size_t count) {
    std::array<Entity, 2> buffer;
    Reserver& source = handles_[thread] ? *handles_[thread] : *world_;
    const allocators::Bulk filled = source.reserve(std::span(buffer).first(count), count);
    for (const Entity id : std::span(buffer).first(filled.count)) {
        Scheduler::remark("gets " + show(id));
        obtained_[thread].push_back(id);
        admit(id);
    }
    if (filled) return;
    Scheduler::remark(fmt::format("is refused: {}", describe(filled.refusal)));
    const bool has_cause = filled.refusal == allocators::Refusal::closed ? closing_ : scenario_.filler > 0;
    if (!has_cause) fail(fmt::format("a reservation is refused without cause: {}", describe(filled.refusal)));
}

void Trial::receive() {
    const std::uint64_t bits = mailbox_.take();
    if (bits == 0) return;
    const Entity id = Entity::from_bits(bits);
    if (world_->spawn({&id, 1}) != 0) fail(fmt::format("the owner refuses to spawn {}", show(id)));
    free(id);
}

void Trial::free(Entity id) {
    std::erase(live_, id);
    ledger_.release({&id, 1});
    if (world_->free({&id, 1}) != 0) fail(fmt::format("the owner refuses to free {}", show(id)));
    Scheduler::remark("has freed " + show(id));
}

void Trial::admit(Entity id) {
    const std::uint64_t duplicates = ledger_.duplicates();
    ledger_.admit({&id, 1});
    if (ledger_.duplicates() > duplicates) fail(fmt::format("{} is handed out twice", show(id)));
    live_.push_back(id);
}

void Trial::audit() {
    std::size_t count = 0;
    for (const std::vector<Entity>& ids : obtained_) count += ids.size();
    if (scenario_.obtainable && count != *scenario_.obtainable) {
        fail(fmt::format("the threads get {} of the last {}", count, count_of(*scenario_.obtainable, "id")));
    }
    if (!world_ || !fault_.empty()) return;

    handles_.clear();
    world_->flush();
    const std::size_t capacity = allocators::IdSpace(Scenario::index_bits).capacity();
    for (const Entity id : take_ids(*world_, 2 * capacity)) admit(id);
    if (live_.size() < capacity) fail(count_of(capacity - live_.size(), "index is lost", "indices are lost"));
    if (world_->spawn(live_) != 0) fail("the owner refuses to spawn an id");
    if (!fault_.empty()) fault_ += ", as reserving the rest of the id space shows";
}

void Trial::fail(std::string fault) {
    if (fault_.empty()) fault_ = std::move(fault);
}

}  // namespace reflectdiff::sim::reserve
