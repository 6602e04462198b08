#include <numeric>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(entities)

constexpr std::string_view world_schema = R"(
root: {struct: {units: {type: Vec<Unit>, key: id, defines: entities}}}
types:
  Unit:
    partial: true
    struct: {id: Entity, name: String, kind: u8, hp: u32, x: u32, target: Option<Entity>, pack: Vec<Entity>, grudges: "Map<Entity, u8>", note: any}
)";

struct Unit {
    bool alive = true;
    std::string name{};
    std::size_t kind = 0, hp = 0, x = 0;
    std::optional<std::size_t> target{};
    std::vector<std::size_t> pack{};
};
using Units = std::vector<Unit>;

/// With little `variety` most units have identical twins. Targets form chains, trees and cycles.
Units random_units(Dice& dice, bool named, std::size_t variety) {
    Units units(5 + dice.below(120));
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = {.name = named ? fmt::format("unit {}", i) : "",
                    .kind = dice.below(2),
                    .hp = dice.below(variety),
                    .x = dice.below(variety)};
        if (!dice.one_in(4)) units[i].target = dice.one_in(2) ? i / 3 * 3 + (i + 1) % 3 : dice.below(units.size());
        if (units[i].target >= units.size()) units[i].target.reset();
        for (std::size_t size = dice.one_in(6) ? 3 : 0; size > 0; --size)
            units[i].pack.push_back(dice.below(units.size()));
    }
    return units;
}

Units edited(Units units, Dice& dice) {
    for (std::size_t edits = 1 + units.size() / 12; edits > 0; --edits) {
        const std::size_t at = dice.below(units.size());
        switch (dice.below(5)) {
            case 0: units[at].alive = false; break;
            case 1:
                units.push_back({.name = units[0].name.empty() ? "" : fmt::format("new {}", edits),
                                 .hp = 5000 + edits,
                                 .x = 5000 + edits,
                                 .target = at});
                break;
            case 2: units[at].target = dice.below(units.size()); break;
            default: units[at].hp += 1000;
        }
    }
    return units;
}

std::vector<std::size_t> ids_for(const Units& units, Dice* shuffler) {
    std::vector<std::size_t> ids(units.size());
    std::iota(ids.begin(), ids.end(), std::size_t{1});
    if (shuffler) shuffler->shuffle(ids);
    return ids;
}

/// The units in the order of their ids, as an engine saves them.
Document saved(const Units& units, const std::vector<std::size_t>& ids) {
    std::vector<std::string> lines(units.size() + 1);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const Unit& unit = units[i];
        std::vector<std::string> pack;
        for (const std::size_t member : unit.pack) {
            if (units[member].alive) pack.push_back(std::to_string(ids[member]));
        }
        const std::string target =
            unit.target && units[*unit.target].alive ? std::to_string(ids[*unit.target]) : "null";
        if (unit.alive)
            lines[ids[i]] = fmt::format(R"({{"id":{},"name":"{}","kind":{},"hp":{},"x":{},"target":{},"pack":[{}]}})",
                                        ids[i], unit.name, unit.kind, unit.hp, unit.x, target, join(pack, ","));
    }
    std::erase(lines, "");
    return document("{\"units\":[\n" + join(lines, ",\n") + "\n]}\n");
}

Comparison by(Match match, const Document& before, const Document& after) {
    return compared(before, after, {.match = match}, world_schema);
}

BOOST_AUTO_TEST_CASE(a_world_that_was_only_renumbered_is_equal_by_content) {
    for (std::uint64_t seed = 0; seed < case_count(240); ++seed) {
        Dice dice(seed);
        const Units units = random_units(dice, seed % 4 == 0, seed % 2 == 0 ? 1000 : 1);
        const Comparison comparison =
            by(Match::content, saved(units, ids_for(units, nullptr)), saved(units, ids_for(units, &dice)));
        BOOST_TEST(!comparison.differs(), "seed " << seed << '\n' << changes_of(comparison));
    }
}

BOOST_AUTO_TEST_CASE(with_edits_it_has_hardly_more_changes_than_under_its_true_ids) {
    for (const auto& [named, variety] : {std::pair(true, 1000U), {false, 1000U}, {false, 3U}}) {
        std::size_t by_true_ids = 0;
        std::size_t by_content = 0;
        for (std::uint64_t seed = 0; seed < case_count(60); ++seed) {
            Dice dice(seed);
            const Units units = random_units(dice, named, variety);
            const Units later = edited(units, dice);
            const Document before = saved(units, ids_for(units, nullptr));
            const Document after = saved(later, ids_for(later, &dice));
            const Comparison comparison = by(Match::content, before, after);
            by_true_ids += by(Match::id, before, saved(later, ids_for(later, nullptr))).changes().total();
            by_content += comparison.changes().total();

            const PatchScript script = patch_of(by(Match::automatic, before, after));
            BOOST_TEST_REQUIRE(text_of(apply(script, before)) == text_of(after));
            BOOST_TEST_REQUIRE(text_of(apply(stored(inverse(script)), after)) == text_of(before));
            BOOST_TEST_REQUIRE(compose(script, inverse(script)).stages.empty());
        }
        BOOST_TEST_MESSAGE("by content " << by_content << ", by true ids " << by_true_ids);
        BOOST_TEST(10 * by_content <= 11 * by_true_ids,
                   by_content << " changes against " << by_true_ids << " with variety " << variety);
    }
}

BOOST_AUTO_TEST_CASE(a_reference_that_follows_its_target_is_no_change) {
    const Document before = document(
        "units: [{id: 1, name: a, target: 2, grudges: {3: 9}, note: 3}, {id: 2, name: b, target: 3}, {id: 3, name: "
        "c}]");
    const Document after = document(
        "units: [{id: 7, name: a, target: 8, grudges: {9: 9}, note: 9}, {id: 8, name: b, target: 7}, {id: 9, name: "
        "c}]");
    const Comparison comparison = by(Match::automatic, before, after);
    BOOST_TEST(comparison.renumbered == 3U);
    BOOST_TEST(changes_of(comparison) == "modify units[id=7].note 3 9\nmodify units[id=8].target 9 7\n");
    BOOST_TEST(text_of(apply(patch_of(comparison), before)) == text_of(after));
    BOOST_TEST(by(Match::id, before, after).changes().total() == 6U);
    BOOST_TEST(patched("units: [{id: 1}, {id: 4}]", patch_of(comparison)) ==
               "misfit : this patch renumbers entities, and expected a world with another set of ids\n");
}

BOOST_AUTO_TEST_CASE(an_untyped_value_follows_a_renumbering_only_if_it_is_too_long_for_chance) {
    const auto changes_by_content = [](const std::string& first, const std::string& second,
                                       const std::string& new_note) {
        const auto world = [](const std::string& a, const std::string& b, const std::string& note) {
            return document(
                fmt::format("units: [{{id: 1, note: {}}}, {{id: {}, name: a}}, {{id: {}, name: b}}]", note, a, b));
        };
        return changes_of(by(Match::content, world(first, second, first), world(second, first, new_note)));
    };
    BOOST_TEST(changes_by_content("3", "2", "2") == "modify units[id=1].note 3 2\n");
    BOOST_TEST(changes_by_content("4294967297", "4294967298", "4294967298") == "");
    BOOST_TEST(changes_by_content("4294967297", "4294967298", "4294967297") ==
               "modify units[id=1].note 4294967298 4294967297\n");
}

BOOST_AUTO_TEST_CASE(one_id_under_a_plainly_different_entity_is_a_despawn_and_a_spawn) {
    const Document before = document("units: [{id: 1, name: orc, hp: 5, x: 1}, {id: 2, name: elf}]");
    const Document after = document("units: [{id: 1, name: door, hp: 90, x: 7}, {id: 2, name: elf}]");
    BOOST_TEST(changes_of(by(Match::content, before, after)) ==
               "delete units[id=1] {\"id\":1,\"name\":\"orc\",\"hp\":5,\"x\":1}\ninsert units[id=1] "
               "{\"id\":1,\"name\":\"door\",\"hp\":90,\"x\":7}\n");
}

BOOST_AUTO_TEST_CASE(references_by_index_follow_an_insertion) {
    BOOST_TEST(
        changes(
            R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}, {"mesh": 1}], "meshes": [{"name": "a"}, {"name": "b"}]})",
            R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 1}, {"mesh": 2}], "meshes": [{"name": "new"}, {"name": "a"}, {"name": "b"}]})") ==
        "insert meshes[name=new] {\"name\":\"new\"}\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
