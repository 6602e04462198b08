#include "schema/validate.hpp"

#include <boost/test/unit_test.hpp>

#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(validation)

const std::string game = R"(
types:
  Unit:
    struct:
      hp: u8
      target: Option<Entity>
      mana: {type: i32, default: 100}
      cache: {ignore: true}
      note: {type: String, optional: true}
  Meters: {tuple_struct: [f32]}
  Open: {struct: {a: u8}, open: true}
  Partial: {struct: {a: u8}, partial: true}
  State: {enum: {Idle: null, Fleeing: [f32], Move: [u8, u8], Patrol: {waypoint: u32}}}
  Size: {one_of: [u8, String]}
  game::Hp: u8
)";

/// A line for each mismatch: the path, then the message.
std::string misfits(const std::string& type, const std::string& text, std::optional<Syntax> syntax = {}) {
    std::vector<std::string> lines;
    for (const Diagnostic& found : validate(document_of(text, syntax), *reflector_of(game, {.root_type = type}), 100))
        lines.push_back(found.path + ' ' + found.message);
    return join(lines, "\n");
}

BOOST_AUTO_TEST_CASE(values_fit_as_serde_writes_them) {
    BOOST_TEST(misfits("Vec<State>", R"(["Idle", {"Fleeing": 1}, {"Move": [1, 2]}, {"Patrol": {"waypoint": 1}}])") ==
               "");
    BOOST_TEST(misfits("Vec<State>", "[Idle, Fleeing(1.0), Move(1, 2), Patrol(waypoint: 1)]") == "");
    BOOST_TEST(misfits("Vec<State>", "- Idle\n- !Fleeing 1\n- !Move [1, 2]\n- !Patrol {waypoint: 1}") == "");
    BOOST_TEST(misfits("Vec<Meters>", "[1.5, [1.5], NaN]") == "");
    BOOST_TEST(misfits("Vec<Option<Meters>>", "[Some((1.5)), None, Meters(2), 3]") == "");
    BOOST_TEST(misfits("Unit", "Unit(hp: 1)") == "");
    BOOST_TEST(misfits("(Open, Partial, Size, Size)", R"([{"a": 1, "b": 2}, {}, 1, "big"])") == "");
    BOOST_TEST(misfits("Map<u8, Map<bool, char>>", R"({"1": {"true": "é"}})") == "");
    BOOST_TEST(misfits("(String, u8)", "- 1.0\n- 007") == "");
}

BOOST_AUTO_TEST_CASE(every_mismatch_is_listed_with_its_path) {
    BOOST_TEST(misfits("Vec<Unit>", R"([{"hp": 300}, {"hp": "1", "target": 1.5}, {}, {"hp": 1.5, "x": 0}, 3])") ==
               "[0].hp expected u8, found 300, which is out of range\n"
               "[1].hp expected u8, found the string \"1\"\n"
               "[1].target expected Entity, found 1.5\n"
               "[2] expected the field 'hp' of Unit (a struct), found none\n"
               "[3].hp expected u8, found 1.5\n"
               "[3].x unknown field 'x' of Unit\n"
               "[4] expected Unit (a struct), found 3");
}

BOOST_AUTO_TEST_CASE(a_wrong_variant_is_named) {
    BOOST_TEST(misfits("Vec<State>", R"(["Idel", "Move", {"Idle": 1}, {"Move": [1]}, 4])") ==
               "[0] unknown variant 'Idel' of State\n"
               "[1] expected the variant Move of State to hold 2 values, found the string \"Move\"\n"
               "[2] expected the variant Idle of State to hold no value, found a map\n"
               "[3].Move expected Move (a list of 2), found a list of 1\n"
               "[4] expected State (an enum), found 4");
}

BOOST_AUTO_TEST_CASE(scalars_lengths_and_keys_are_checked) {
    BOOST_TEST(misfits("f32", "1e39") == ". expected f32, found 1e39, which is out of range");
    BOOST_TEST(misfits("char", R"("ab")") == R"(. expected char, found the string "ab")");
    BOOST_TEST(misfits("[u8; 2]", "[1]") == ". expected [u8; 2], found a list of 1");
    BOOST_TEST(misfits("Size", "[]") == ". expected Size (u8 or String), found a list of 0");
    BOOST_TEST(misfits("Map<u8, u8>", R"({"x": 1, "256": 1})") ==
               "x expected u8, found the string \"x\"\n256 expected u8, found 256, which is out of range");
}

BOOST_AUTO_TEST_CASE(a_type_map_checks_the_types_that_it_knows_and_warns_of_others_once) {
    BOOST_TEST(misfits("Vec<TypeMap>", R"([{"game::Hp": -1, "game::Xp": 1}, {"game::Xp": 2}])") ==
               "[0][\"game::Hp\"] expected u8, found -1, which is out of range\n"
               "[0][\"game::Xp\"] the schema has no type 'game::Xp', so its values are not checked");
}

BOOST_AUTO_TEST_CASE(the_root_type_of_a_stream_is_that_of_each_document) {
    BOOST_TEST(misfits("Unit", "hp: 1\n---\nhp: x\n") == R"([1].hp expected u8, found the string "x")");
    BOOST_TEST(misfits("Vec<Unit>", "hp: 1\n---\nhp: 2\n") == "");
}

BOOST_AUTO_TEST_CASE(a_rule_can_give_a_type) {
    const auto reflector = reflector_of("rules: [{path: '**.hp', type: u8}]");
    BOOST_TEST(validate(document_of(R"({"a": [{"hp": 256}]})"), *reflector, 9).at(0).path == "a[0].hp");
}

BOOST_AUTO_TEST_CASE(a_misspelt_field_is_reported_once) {
    BOOST_TEST(error_of([] { enforce(document_of("hpp: 1"), *reflector_of(game, {.root_type = "Unit"})); }) ==
               "a:1:1: error: unknown field 'hpp' of Unit\n"
               "    1 | hpp: 1\n"
               "      | ^~~\n"
               "  at: hpp\n"
               "  hint: did you mean 'hp'?\n");
}

BOOST_AUTO_TEST_CASE(a_recognised_schema_refuses_nothing) {
    BOOST_CHECK_NO_THROW(enforce(document_of("1"), *reflector_of(game, {.root_type = "Unit", .recognized = true})));
}

BOOST_AUTO_TEST_CASE(a_repeated_key_is_warned_of) {
    const auto warnings = find_repeated_keys(document_of("a: 1\nb: {a: 1}\na: 2\n"));
    BOOST_TEST_REQUIRE(warnings.size() == 1U);
    BOOST_TEST(warnings[0].message == "the key a is repeated; all its entries are kept, and matched in order");
    BOOST_TEST(warnings[0].place.line == 3U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
