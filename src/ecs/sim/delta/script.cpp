#include "ecs/sim/delta/script.hpp"

#include <algorithm>
#include <cmath>

namespace reflectdiff::sim::delta {

using storage::Change;

Script::Script(const Workload& workload, const Recording* recording)
    : workload_(workload), recording_(recording), random_(workload.seed) {}

Writes Script::populate() {
    Writes writes;
    if (recording_) {
        writes = recording_->initial;
    } else {
        writes.reserve(workload_.entities);
        for (std::uint32_t index = 0; index < workload_.entities; ++index) {
            writes.push_back({{index}, Change::insertion, index});
        }
    }
    for (const Write& write : writes) track(write);
    return writes;
}

Writes Script::next_step() {
    Writes writes;
    if (recording_) {
        writes = recording_->steps[tick_++ % recording_->steps.size()];
        for (const Write& write : writes) track(write);
    } else {
        writes = invent_step();
    }
    arrange(writes);
    return writes;
}

Writes Script::possible_moves() {
    Writes writes;
    if (recording_) {
        writes = recording_->steps[random_.below(recording_->steps.size())];
        std::erase_if(writes, [](const Write& write) { return write.change != Change::modification; });
    } else {
        add_modifications(writes);
    }
    arrange(writes);
    return writes;
}

std::vector<Entity> Script::pick_reads(std::size_t writes) {
    std::vector<Entity> entities(alive_.empty() ? 0 : workload_.reads.value_or(writes));
    for (Entity& entity : entities) entity = pick();
    return entities;
}

/// A power law over the living: the first tenth of them get 10% of the picks at skew 0, 32% at 0.5 and 79% at 0.9.
Entity Script::pick() {
    if (workload_.skew == 0 || recording_) return alive_[random_.below(alive_.size())];
    const double place = std::pow(random_.fraction(), 1 / (1 - workload_.skew)) * static_cast<double>(alive_.size());
    return alive_[std::min(static_cast<std::size_t>(place), alive_.size() - 1)];
}

Writes Script::invent_step() {
    Writes writes;
    for (std::uint64_t count = 0; count < workload_.despawns && !alive_.empty(); ++count) {
        writes.push_back({alive_[random_.below(alive_.size())], Change::removal});
        dead_.push_back(writes.back().entity);
        track(writes.back());
    }
    for (std::uint64_t count = 0; count < workload_.spawns; ++count) {
        Entity entity{static_cast<std::uint32_t>(places_.size())};
        if (!dead_.empty()) {
            entity = {dead_.back().index, dead_.back().generation + 1};
            dead_.pop_back();
        }
        writes.push_back({entity, Change::insertion, entity.bits()});
        track(writes.back());
    }
    add_modifications(writes);
    return writes;
}

void Script::add_modifications(Writes& writes) {
    const std::uint64_t total = alive_.empty() ? 0 : workload_.modifications();
    for (std::uint64_t count = 0; count < total; ++count) writes.push_back({pick()});
}

/// Shuffles by hash and not with the generator, so that the order has no effect on what is picked later.
void Script::arrange(Writes& writes) const {
    const auto first = std::ranges::find(writes, Change::modification, &Write::change);
    if (workload_.order == Order::shuffled) {
        if (!recording_) return;
        std::ranges::sort(first, writes.end(), {}, [](const Write& write) { return scramble(write.entity.bits()); });
        return;
    }
    std::ranges::sort(first, writes.end(), {}, &Write::entity);
    if (workload_.order == Order::descending) std::reverse(first, writes.end());
}

void Script::track(const Write& write) {
    const std::uint32_t index = write.entity.index;
    if (write.change == Change::insertion) {
        if (index >= places_.size()) places_.resize(std::size_t{index} + 1);
        places_[index] = static_cast<std::uint32_t>(alive_.size());
        alive_.push_back(write.entity);
    } else if (write.change == Change::removal) {
        alive_[places_[index]] = alive_.back();
        places_[alive_.back().index] = places_[index];
        alive_.pop_back();
    }
}

}  // namespace reflectdiff::sim::delta
