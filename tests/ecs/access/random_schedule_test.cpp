#include <map>
#include <random>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "ecs/access/groups.hpp"
#include "ecs/access/plan.hpp"
#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(random_schedules)

using Pairs = std::set<std::pair<std::size_t, std::size_t>>;

#ifdef NDEBUG
constexpr unsigned schedule_count = 3000;
#else
constexpr unsigned schedule_count = 100;
#endif

Pairs closed(Pairs edges) {
    for (std::size_t before = 0; before != edges.size();) {
        before = edges.size();
        for (const auto& [a, b] : Pairs(edges)) {
            for (auto next = edges.lower_bound({b, 0}); next != edges.end() && next->first == b; ++next)
                edges.emplace(a, next->second);
        }
    }
    return edges;
}

/// Seven systems that all write A and four sets, n0 to n10, and the engine's build steps done the slow way.
struct RandomSchedule {
    static constexpr std::size_t systems = 7;
    static constexpr std::size_t nodes = 11;

    explicit RandomSchedule(unsigned seed) {
        std::mt19937 random(seed);
        for (std::size_t node = 0; node < nodes; ++node) {
            std::string keys = node < systems ? ", writes: A" : "";
            if (node < systems && random() % 3 == 0 && deferred.insert(node).second) keys += ", deferred: true";
            const std::size_t set = systems + random() % (nodes - systems);
            if (random() % 3 == 0 && set != node && membership.emplace(node, set).second)
                keys += fmt::format(", in_set: n{}", set);
            const std::size_t later = random() % nodes;
            if (random() % 2 == 0 && later != node && order.emplace(node, later).second)
                keys += fmt::format(", before: n{}", later);
            yaml += fmt::format("{}- {{name: n{}{}}}\n", node == systems ? "sets:\n" : "", node, keys);
        }
        membership = closed(membership);
    }

    [[nodiscard]] bool is_in(std::size_t system, std::size_t node) const {
        return system == node || membership.contains({system, node});
    }

    [[nodiscard]] Pairs flattened() const {
        Pairs edges = order;
        for (std::size_t set = systems; set < nodes; ++set) {
            std::vector<std::size_t> members;
            for (std::size_t system = 0; system < systems; ++system) {
                if (is_in(system, set)) members.push_back(system);
            }
            Pairs next;
            for (const auto& [a, b] : edges) {
                if (a != set && b != set) next.emplace(a, b);
                if (a != set && b != set) continue;
                for (const std::size_t member : members) next.emplace(a == set ? member : a, b == set ? member : b);
                for (const auto& [c, d] : edges) {
                    if (members.empty() && b == set && c == set) next.emplace(a, d);
                }
            }
            edges = next;
        }
        return edges;
    }

    [[nodiscard]] bool builds() const {
        const Pairs before = closed(order);
        const auto loops = [](const Pairs& edges) {
            return std::ranges::any_of(edges, [](auto edge) { return edge.first == edge.second; });
        };
        const auto crosses = [&](auto edge) {
            return before.contains(edge) || before.contains({edge.second, edge.first});
        };
        return !loops(membership) && !loops(before) && std::ranges::none_of(membership, crosses) &&
               !loops(closed(flattened()));
    }

    [[nodiscard]] Pairs unordered_pairs() const {
        const Pairs flat = flattened();
        std::array<std::size_t, systems> level{};
        for (std::size_t pass = 0; pass < systems; ++pass) {
            for (const auto& [a, b] : flat) level.at(b) = std::max(level.at(b), level.at(a) + deferred.count(a));
        }
        Pairs synced;
        for (const auto& [a, b] : flat) {
            const std::size_t via = level.at(a) == level.at(b) ? a : nodes + level.at(b);
            synced.insert({{a, via}, {via, b}});
        }
        synced = closed(synced);
        Pairs result;
        for (std::size_t a = 0; a < systems; ++a) {
            for (std::size_t b = a + 1; b < systems; ++b) {
                if (!synced.contains({a, b}) && !synced.contains({b, a})) result.emplace(a, b);
            }
        }
        return result;
    }

    std::string yaml = "systems:\n";
    Pairs membership;
    Pairs order;
    std::set<std::size_t> deferred;
};

Pairs ambiguous_pairs(const Checked& checked) {
    Pairs pairs;
    for (const Finding& finding : checked.analysis.findings) pairs.emplace(finding.nodes.at(0), finding.nodes.at(1));
    return pairs;
}

BOOST_AUTO_TEST_CASE(errors_and_ambiguities_agree_with_the_slow_build) {
    unsigned built = 0;
    for (unsigned seed = 0; seed < schedule_count; ++seed) {
        const RandomSchedule schedule(seed);
        const Checked checked(schedule.yaml);
        BOOST_TEST_REQUIRE(checked.analysis.orders[0].errors().empty() == schedule.builds(), schedule.yaml);
        if (!schedule.builds()) continue;
        BOOST_TEST_REQUIRE((ambiguous_pairs(checked) == schedule.unordered_pairs()), schedule.yaml);
        ++built;
    }
    BOOST_TEST((built > schedule_count / 4 && built < schedule_count));
}

BOOST_AUTO_TEST_CASE(a_suggested_chain_builds_and_orders_its_group) {
    for (unsigned seed = 0; seed < schedule_count; ++seed) {
        const RandomSchedule schedule(seed);
        const Checked before(schedule.yaml);
        if (!before.analysis.orders[0].errors().empty() || before.analysis.findings.empty()) continue;
        const Group group = group_findings(before.analysis.findings).front();
        std::string chain;
        for (const std::vector<NodeId>& step : find_chain(before.analysis, group)) {
            chain += '[';
            for (const NodeId id : step) chain += fmt::format("n{}, ", id);
            chain += "], ";
        }
        if (chain.empty()) continue;
        const Checked after(schedule.yaml + "chains: [[" + chain + "]]");
        BOOST_TEST_REQUIRE(after.analysis.orders[0].errors().empty(), schedule.yaml << chain);
        const Pairs left = ambiguous_pairs(after);
        for (const Finding* finding : group.findings)
            BOOST_TEST_REQUIRE(!left.contains({finding->nodes[0], finding->nodes[1]}), schedule.yaml << chain);
    }
}

BOOST_AUTO_TEST_CASE(a_plan_keeps_the_order_and_an_empty_world_never_lengthens_it) {
    const World world;
    for (unsigned seed = 0; seed < schedule_count / 4; ++seed) {
        const Manifest manifest = read_manifest(Source("m.yaml", RandomSchedule(seed).yaml));
        const Analysis analysis = check_structure(manifest, {.world = &world});
        if (!analysis.findings.empty()) continue;
        const Order& order = analysis.orders[0];
        const Plan plan = make_plan(analysis, manifest.schedules[0]);
        BOOST_REQUIRE(plan.hypothetical.batches.size() == order.sequence().size());
        std::map<std::size_t, std::size_t> batch_of;
        for (std::size_t batch = 0; batch < plan.factual->batches.size(); ++batch) {
            for (const std::size_t step : plan.factual->batches[batch]) batch_of[step] = batch;
            BOOST_REQUIRE(batch_of.at(plan.factual->longest_chain.at(batch)) == batch);
        }
        BOOST_REQUIRE(batch_of.size() == order.sequence().size());
        for (const auto& [a, first] : batch_of) {
            for (const auto& [b, second] : batch_of) BOOST_REQUIRE(!order.precedes(a, b) || first < second);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
