#include "ecs/sim/reserve/ledger.hpp"

#include <algorithm>
#include <utility>

namespace reflectdiff::sim::reserve {

std::uint64_t Ledger::admit(std::span<const Entity> ids) {
    std::uint64_t recycled = 0;
    for (const Entity id : ids) {
        Entry& known = entry(id.index);
        if (known.generation != 0) ++recycled;
        if (known.live || id.generation <= known.generation) ++duplicates_;
        if (!known.live) ++live_;
        known = {id.generation, true};
    }
    return recycled;
}

void Ledger::release(std::span<const Entity> ids) {
    for (const Entity id : ids) {
        if (std::exchange(entry(id.index).live, false)) --live_;
    }
}

std::uint64_t Ledger::count_leaks(std::span<const Entity> free_ids, std::uint64_t indices) {
    admit(free_ids);
    return indices - std::min(indices, live_);
}

Ledger::Entry& Ledger::entry(std::uint32_t index) {
    const bool is_high = index > top_ / 2;
    std::vector<Entry>& entries = is_high ? high_ : low_;
    const std::size_t position = is_high ? top_ - index : index;
    if (position >= entries.size()) entries.resize(position + 1);
    return entries[position];
}

}  // namespace reflectdiff::sim::reserve
