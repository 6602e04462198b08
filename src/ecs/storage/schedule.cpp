// Each claimed object is a component to access/. A base whose writers are to be kept apart from its deltas gets a
// second one, its ground, which those writers write and every user of a delta reads. The clash test does the rest.

#include "ecs/storage/schedule.hpp"

#include <algorithm>
#include <map>

#include "ecs/access/access.hpp"

namespace reflectdiff::storage {
namespace {

using Systems = std::span<const std::vector<Use>>;

enum class Treatment { kept_apart, redirected, left_alone, undecided };

/// A base that some system writes while some system uses a delta of its type.
struct Contest {
    const Use* base = nullptr;
    Treatment treatment = Treatment::kept_apart;
};

bool writes_base(const std::vector<Use>& claims, const Use& base) {
    return std::ranges::any_of(claims, [&](const Use& claim) { return claim.writes && claim.object == base.object; });
}

bool uses_delta_of(const std::vector<Use>& claims, const Use& base) {
    return std::ranges::any_of(
        claims, [&](const Use& claim) { return claim.role == Use::Role::delta && claim.family == base.family; });
}

Treatment treatment_of(Systems systems, const Use& base, Strategy strategy, unsigned threads) {
    if (strategy == Strategy::serialize) return Treatment::kept_apart;
    const auto does_both = [&](const auto& claims) { return writes_base(claims, base) && uses_delta_of(claims, base); };
    if (strategy == Strategy::redirect || std::ranges::any_of(systems, does_both)) return Treatment::redirected;
    if (!base.deltas_read_base || threads == 1) return Treatment::left_alone;
    return Treatment::undecided;
}

std::vector<Contest> find_contests(Systems systems, Strategy strategy, unsigned threads) {
    std::vector<Contest> contests;
    for (const auto& claims : systems) {
        for (const Use& claim : claims) {
            const auto is_known = [&](const Contest& contest) { return contest.base->object == claim.object; };
            if (claim.role != Use::Role::written_base || std::ranges::any_of(contests, is_known)) continue;
            if (std::ranges::none_of(systems, [&](const auto& other) { return uses_delta_of(other, claim); })) continue;
            contests.push_back({&claim, treatment_of(systems, claim, strategy, threads)});
        }
    }
    return contests;
}

Prerequisites order_clashes(const std::vector<access::Access>& accesses) {
    Prerequisites prerequisites(accesses.size());
    for (std::size_t later = 0; later < accesses.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (access::clashes(accesses[earlier], accesses[later])) prerequisites[later].push_back(earlier);
        }
    }
    return prerequisites;
}

Schedule make_schedule(Systems systems, const std::vector<Contest>& contests, Treatment if_undecided) {
    std::map<const void*, access::ComponentId> ids;
    const auto component = [&ids](const void* object) {
        return access::ComponentSet{
            ids.try_emplace(object, static_cast<access::ComponentId>(ids.size())).first->second};
    };
    std::vector<access::Access> accesses(systems.size());
    for (std::size_t system = 0; system < systems.size(); ++system) {
        for (const Use& claim : systems[system]) {
            claim.writes ? accesses[system].write(component(claim.object))
                         : accesses[system].read(component(claim.object));
        }
    }
    Schedule schedule{.needed = order_clashes(accesses)};
    schedule.redirected_within.resize(systems.size());
    for (const Contest& contest : contests) {
        const Treatment treatment = contest.treatment == Treatment::undecided ? if_undecided : contest.treatment;
        if (treatment == Treatment::redirected) schedule.redirected.push_back(contest.base);
        if (treatment != Treatment::kept_apart) continue;
        const access::ComponentSet ground = component(&contest);
        for (std::size_t system = 0; system < systems.size(); ++system) {
            const bool writer = writes_base(systems[system], *contest.base);
            const bool reader = uses_delta_of(systems[system], *contest.base);
            if (writer) accesses[system].write(ground);
            if (reader) accesses[system].read(ground);
            if (writer && reader) schedule.redirected_within[system].push_back(contest.base);
        }
    }
    schedule.enforced = order_clashes(accesses);
    return schedule;
}

}  // namespace

std::vector<Schedule> plan_schedules(Systems systems, Strategy strategy, unsigned threads) {
    const std::vector<Contest> contests = find_contests(systems, strategy, threads);
    std::vector schedules{make_schedule(systems, contests, Treatment::kept_apart)};
    if (std::ranges::count(contests, Treatment::undecided, &Contest::treatment) > 0) {
        schedules.push_back(make_schedule(systems, contests, Treatment::redirected));
    }
    return schedules;
}

}  // namespace reflectdiff::storage
