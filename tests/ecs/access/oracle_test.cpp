#include <bit>
#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "ecs/access/fixes.hpp"
#include "random_query.hpp"
#include "verdict.hpp"

namespace reflectdiff::access::oracle {

BOOST_AUTO_TEST_SUITE(against_all_archetypes)

/// Each round is a manifest of 29 unordered systems: 406 pairs.
constexpr std::size_t systems_per_round = 29;
#ifdef NDEBUG
constexpr unsigned rounds = 250;
#else
constexpr unsigned rounds = 5;
#endif

/// The oracle's answer for one pair.
struct Truth {
    Truth(const RandomQuery& a, const RandomQuery& b, const RandomInvariants& invariants) {
        for (Bits entity = 0; entity < archetype_count; ++entity) {
            contested_on[entity] = clash_of(a.use_on[entity], b.use_on[entity]);
            possible |= contested_on[entity];
            if (!invariants.is_legal[entity] || contested_on[entity] == 0) continue;
            legal |= contested_on[entity];
            fewest = std::min(fewest, std::popcount(entity));
        }
    }

    std::array<Bits, archetype_count> contested_on{};
    Bits possible = 0;
    Bits legal = 0;
    int fewest = 99;
};

/// As reports put it: a conflict that takes in the unnamed components is over everything.
Bits as_reported(Bits conflict) {
    return (conflict & unnamed_bit) != 0 ? archetype_count - 1 : conflict;
}

Bits bits_of(const ComponentSet& components, const ComponentNames& names) {
    Bits bits = components.is_finite() ? 0 : archetype_count - 1;
    for (const ComponentId component : components.listed()) {
        bits |= 1U << (std::ranges::find(component_names, names.full(component)) - component_names.begin());
    }
    return bits;
}

/// One random manifest, checked under one set of rules against a world of a few legal entities.
struct Round {
    Round(unsigned seed, int invariant_count, Rules rules) : random(seed), invariants(random, invariant_count) {
        std::string yaml = invariants.yaml + "systems:\n";
        for (std::size_t index = 0; index < systems_per_round; ++index) {
            yaml += fmt::format("- {{name: s{}, params: '{}'}}\n", index, queries.emplace_back(random).text());
        }
        manifest = read_manifest(Source("random.yaml", yaml), rules);
        const std::vector<std::string> paths(component_names.begin(), component_names.end());
        const std::vector<ComponentId> ids = manifest.names.bind(paths, "the world");
        for (int attempt = 0; attempt < 6; ++attempt) {
            const Bits entity = random() % archetype_count & ~(attempt == 0 ? 0 : disabled_bit);
            if (!invariants.is_legal[entity]) continue;
            entities.push_back(entity);
            Population& population = world.populations.emplace_back(Population{.count = 1});
            for (std::size_t bit = 0; bit < ids.size(); ++bit) {
                if ((entity >> bit & 1U) != 0) population.components |= {ids[bit]};
            }
        }
        for (Finding& finding : check(manifest, {.world = &world}).findings) {
            if (finding.problem == Problem::ambiguity)
                found.emplace(std::pair(finding.nodes[0], finding.nodes[1]), std::move(finding));
        }
    }

    /// Empty if all is well with this pair.
    [[nodiscard]] std::string fault(std::size_t a, std::size_t b) const {
        const Truth truth(queries[a], queries[b], invariants);
        const auto entry = found.find({a, b});
        const Finding* finding = entry == found.end() ? nullptr : &entry->second;
        const Bits reported = finding ? bits_of(finding->components, manifest.names) : 0;
        if ((truth.legal & ~reported) != 0) return "a conflict is missed";
        if (reported != as_reported(expected(a, b, truth))) return "the components differ";

        const auto factual =
            std::ranges::count_if(entities, [&](Bits entity) { return truth.contested_on[entity] != 0; });
        if (!finding) return factual == 0 ? "" : "a factual conflict is not hypothetical";
        if (std::cmp_not_equal(finding->evidence->entities, factual)) return "the entities are miscounted";
        if (finding->witness.has_value() != (truth.legal != 0)) return "the witness is missing or needless";
        if (!finding->witness) return finding->is_harmless ? "" : "it is not marked harmless";
        const Bits witness = bits_of(finding->witness->components, manifest.names);
        if (!invariants.is_legal[witness] || truth.contested_on[witness] == 0) return "the witness is not real";
        return std::popcount(witness) == truth.fewest ? "" : "the witness is not a smallest";
    }

    [[nodiscard]] Bits expected(std::size_t a, std::size_t b, const Truth& truth) const {
        if (manifest.rules == Rules::exact) return truth.legal;
        const Bits engine = bevy_conflict(queries[a], queries[b]);
        if ((engine & unnamed_bit) == 0) return engine & ~(truth.possible & ~truth.legal);
        return truth.possible != 0 && truth.legal == 0 ? 0 : engine;
    }

    std::mt19937 random;
    RandomInvariants invariants;
    std::vector<RandomQuery> queries;
    Manifest manifest;
    std::vector<Bits> entities;
    World world;
    std::map<std::pair<NodeId, NodeId>, Finding> found;
};

void compare_all_pairs(Rules rules, bool has_invariants) {
    std::size_t pairs = 0;
    std::size_t conflicts = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        const Round round(seed, has_invariants ? static_cast<int>(1 + seed % 3) : 0, rules);
        conflicts += round.found.size();
        for (std::size_t a = 0; a < systems_per_round; ++a) {
            for (std::size_t b = a + 1; b < systems_per_round; ++b, ++pairs) {
                const std::string fault = round.fault(a, b);
                if (fault.empty()) continue;
                BOOST_FAIL(fmt::format("seed {}: {}\n{}\n{}\n{}", seed, fault, round.queries[a].text(),
                                       round.queries[b].text(), round.invariants.yaml));
            }
        }
    }
    BOOST_TEST_MESSAGE(pairs << " pairs, " << conflicts << " conflicts");
    BOOST_TEST((conflicts > pairs / 20 && conflicts < pairs * 3 / 4));
}

BOOST_AUTO_TEST_CASE(exact_is_the_truth) {
    compare_all_pairs(Rules::exact, false);
}

BOOST_AUTO_TEST_CASE(exact_is_the_truth_with_invariants) {
    compare_all_pairs(Rules::exact, true);
}

BOOST_AUTO_TEST_CASE(bevy_misses_nothing_and_equals_the_multiplied_out_test) {
    compare_all_pairs(newest_release, false);
}

BOOST_AUTO_TEST_CASE(bevy_misses_nothing_with_invariants) {
    compare_all_pairs(newest_release, true);
}

/// The manifest of two queries with `fix` made in its text.
std::string with_fix(const RandomQuery& a, const RandomQuery& b, bool is_one_system, const Fix& fix,
                     const Checked& before) {
    const std::vector<std::string> names = before.manifest.names.full(fix.components);
    std::array texts{a.text(), b.text()};
    if (fix.kind == Fix::Kind::param_set)
        return one_system(fmt::format("ParamSet<({}, {})>", texts[0], texts[1])) + "invariants:\n";
    if (fix.kind == Fix::Kind::without) {
        const bool is_first = fix.claims[0] == before.manifest.schedules[0].systems[0].claims.data();
        texts.at(is_first ? 0 : 1) = (is_first ? a : b).text("(Without<" + join(names, ">, Without<") + ">)");
    }
    std::string yaml = is_one_system ? one_system(texts[0] + ", " + texts[1]) : two_systems(texts[0], texts[1]);
    if (fix.kind == Fix::Kind::ordering) yaml += fix.systems[0] == 1 ? "chains: [[a, b]]\n" : "chains: [[b, a]]\n";
    return yaml + "invariants:\n" +
           (fix.kind == Fix::Kind::invariant ? "- disjoint: [" + join(names, ", ") + "]\n" : "");
}

BOOST_AUTO_TEST_CASE(every_offered_fix_removes_its_finding) {
    const auto is_between_queries = [](const Finding& f) {
        return f.problem == Problem::ambiguity || f.problem == Problem::query_conflict;
    };
    std::map<Fix::Kind, int> tried;
    for (unsigned seed = 0; seed < 16 * rounds; ++seed) {
        std::mt19937 random(seed);
        const RandomQuery a(random);
        const RandomQuery b(random);
        const bool is_one_system = seed % 2 == 0;
        const auto rules = static_cast<Rules>(seed % 5);
        const Checked before(is_one_system ? one_system(a.text() + ", " + b.text()) : two_systems(a.text(), b.text()),
                             rules);
        const auto finding = std::ranges::find_if(before.analysis.findings, is_between_queries);
        if (is_one_system && rules == newest_release)
            BOOST_REQUIRE((finding != before.analysis.findings.end()) == (bevy_conflict(a, b) != 0));
        if (finding == before.analysis.findings.end()) continue;
        for (const Fix& fix : find_fixes(before.analysis, *finding)) {
            const std::string yaml = with_fix(a, b, is_one_system, fix, before);
            const Checked after(yaml, rules);
            BOOST_TEST_REQUIRE(std::ranges::none_of(after.analysis.findings, is_between_queries), yaml);
            BOOST_TEST_REQUIRE(after.analysis.warnings.size() == before.analysis.warnings.size(), yaml);
            ++tried[fix.kind];
        }
    }
    BOOST_TEST(tried.size() >= (rounds > 100 ? 4U : 3U));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access::oracle
