#include "ecs/sim/reserve/explore/subjects.hpp"

#include "ecs/sim/reserve/explore/controlled_sync.hpp"
#include "reflectdiff/allocators.hpp"

namespace reflectdiff::sim::reserve {
namespace {

namespace detail = allocators::detail;
using detail::StackWord;
using SoundStack = detail::FreeStack<ControlledSync>;

// Each of these replaces only what its hazard breaks, so that the shipped stack carries no switch for it.

struct ClaimBeforeReadStack : SoundStack {
    std::size_t pop_remote(std::span<Entity> out) {
        while (true) {
            std::uint64_t seen = word().wait_while(StackWord::is_busy);
            const std::uint64_t length = StackWord::length(seen);
            const std::size_t count = std::min<std::uint64_t>(out.size(), length);
            if (count == 0 || word().compare_exchange_weak(seen, seen - StackWord::pop(count))) {
                return read(out, count, length);
            }
        }
    }
};

struct NoVersionStack : SoundStack {
    std::size_t pop_local(std::span<Entity> out) {
        const std::uint64_t length = StackWord::length(word().fetch_sub(out.size()));
        return read(out, std::min<std::uint64_t>(out.size(), length), length);
    }

    std::size_t pop_remote(std::span<Entity> out) {
        while (true) {
            std::uint64_t seen = word().wait_while(StackWord::is_busy);
            const std::uint64_t length = StackWord::length(seen);
            const std::size_t count = read(out, std::min<std::uint64_t>(out.size(), length), length);
            if (count == 0 || word().compare_exchange_weak(seen, seen - count)) return count;
        }
    }
};

struct NoBusyBitStack : SoundStack {
    void push(std::span<const Entity> ids) {
        if (ids.empty()) return;
        const std::uint64_t seen = word().load();
        make_room(StackWord::length(seen) + ids.size());
        word().store(StackWord::with_length(seen, write(ids, StackWord::length(seen))));
    }
};

template <class... Designs>
std::vector<Design> drive() {
    return {DriverOf<detail::BasicAllocator<Designs>>::design()...};
}

template <class Stack>
std::vector<Design> drive_with() {
    return drive<detail::AtomicDesign<ControlledSync, Stack>, detail::BatchedDesign<ControlledSync, Stack>>();
}

}  // namespace

std::vector<std::string> hazard_names() {
    return {"claim-before-read", "no-version", "no-busy-bit"};
}

std::vector<Design> controlled_designs(std::optional<Hazard> hazard) {
    if (hazard == Hazard::claim_before_read) return drive_with<ClaimBeforeReadStack>();
    if (hazard == Hazard::no_version) return drive_with<NoVersionStack>();
    if (hazard == Hazard::no_busy_bit) return drive_with<NoBusyBitStack>();
    using Sync = ControlledSync;
    return drive<detail::FlushDesign<Sync>, detail::TwoSidedDesign<Sync>, detail::LockedDesign<Sync>,
                 detail::PagedDesign<Sync>, detail::AtomicDesign<Sync>, detail::BatchedDesign<Sync>>();
}

}  // namespace reflectdiff::sim::reserve
