#include "reflectdiff/reflect.hpp"

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {
namespace {

const reflect::Schema& party_schema() {
    static const reflect::Schema schema = reflect::Schema::parse(R"(
root: Party
types:
  Party: {struct: {units: {type: Vec<Unit>, key: id, defines: entities}, gold: 'Map<u32, Coins>'}}
  Unit: {struct: {id: Entity, hp: u8, target: Option<Entity>, state: State, name: {type: String, default: ""}}}
  State: {enum: {Idle: null, Hurt: [f32], Going: {x: i32}}}
  Coins: {tuple_struct: [u64]}
)",
                                                                 "party.yaml");
    return schema;
}

const std::string party_json = R"({"units": [
  {"id": 1, "hp": 10, "target": 2, "state": {"Hurt": 0.5}, "name": "007"},
  {"id": 2, "hp": 20, "target": null, "state": {"Going": {"x": -3}}}
], "gold": {"7": 18446744073709551615}}
)";
const std::string party_yaml = R"(units:
  - id: 1  # the hero
    hp: 10
    target: 2
    state: !Hurt 0.5
    name: 007
  - {id: 2, hp: 20, target: ~, state: !Going {x: -3}}
gold:
  7: 18446744073709551615
)";
const std::string party_ron = R"(Party(
    units: [
        (id: 1, hp: 10, target: Some(2), state: Hurt(0.5), name: "007"), // the hero
        (id: 2, hp: 20, target: None, state: Going(x: -3)),
    ],
    gold: {7: Coins(18446744073709551615)},
)
)";

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(reflection, Sandbox)

BOOST_AUTO_TEST_CASE(one_piece_of_code_reads_every_syntax) {
    for (const std::string& text : {party_json, party_yaml, party_ron}) {
        const reflect::Value party = reflect::read(Snapshot::parse(text), party_schema());
        BOOST_TEST(name_of(party.kind()) == "struct");
        const reflect::Value hero = party["units"][0];
        BOOST_TEST(hero["target"].as<int>() == 2);
        BOOST_TEST(hero["name"].as<std::string>() == "007");
        BOOST_TEST(hero["state"].variant() == "Hurt");
        BOOST_TEST(hero["state"].payload().as<float>() == 0.5F);
        BOOST_TEST(party.at("units[id=2].target").is_null());
        BOOST_TEST(party.at("units[1].state").payload()["x"].as<std::int8_t>() == -3);
        BOOST_TEST(party.at("units[1].hp").path() == "units[id=2].hp");
        BOOST_TEST(!party.find_at("units[id=3]"));
        const reflect::Value purse = *party["gold"].begin();
        BOOST_TEST(purse.key().as<unsigned>() == 7U);
        BOOST_TEST(purse.as<std::uint64_t>() == UINT64_MAX);
        BOOST_TEST(purse.type()->name() == "Coins");
    }
    static_assert(std::ranges::forward_range<reflect::Value>);
}

BOOST_AUTO_TEST_CASE(a_read_is_exact_or_is_an_error_with_its_place) {
    const reflect::Value root =
        reflect::read(Snapshot::parse(R"({"n": 300, "f": 2.5, "w": 2e1, "s": "7", "big": 1e40})", "a.json"));
    BOOST_TEST(root["w"].as<int>() == 20);
    BOOST_TEST(root["big"].digits() == "1e40");
    BOOST_TEST(error_of([&] { std::ignore = root["n"].as<std::uint8_t>(); }) ==
               "a.json:1:7: error: expected a whole number that fits u8, found 300\n"
               R"(    1 | {"n": 300, "f": 2.5, "w": 2e1, "s": "7", "big": 1e40})"
               "\n      |       ^~~\n  at: n\n");
    BOOST_CHECK_THROW(std::ignore = root["f"].as<int>(), Error);
    BOOST_CHECK_THROW(std::ignore = root["s"].as<int>(), Error);
    BOOST_CHECK_THROW(std::ignore = root["n"].as<std::string>(), Error);
    BOOST_CHECK_THROW(std::ignore = root["big"].as<float>(), Error);
    BOOST_CHECK_THROW(std::ignore = root["n"][0], Error);
    BOOST_CHECK_THROW(std::ignore = root[5], Error);
    BOOST_CHECK_THROW(std::ignore = root.at("*"), Error);
    BOOST_TEST(contains(error_of([&] { std::ignore = root.at("bgi.x"); }), "did you mean 'big'?"));
}

BOOST_AUTO_TEST_CASE(handles_outlive_all_that_they_came_from) {
    const auto [value, type, change] = [] {
        const reflect::Schema schema = reflect::Schema::parse(party_schema().text());
        const Snapshot before = Snapshot::parse(party_ron);
        const Diff changes = diff(before, Snapshot::parse(replace_all(party_ron, "hp: 20", "hp: 21")), schema);
        return std::tuple(reflect::read(before, schema).at("units[0].name"), schema.type("Vec<Unit>"),
                          reflect::changes_of(changes).leaves().at(0));
    }();
    BOOST_TEST(value.parent()->at("hp").as<int>() == 10);
    BOOST_TEST(type.parts().at(0).fields().at(1).type.bits() == 8U);
    BOOST_TEST(change.new_value()->as<int>() == 21);
}

BOOST_AUTO_TEST_CASE(types_show_their_kinds_parts_and_attributes) {
    const reflect::Type party = party_schema().root().value();
    const reflect::Type units = party.find_field("units")->type;
    BOOST_TEST(name_of(units.kind()) == "list");
    BOOST_TEST(units.attribute("key").value() == R"("id")");
    BOOST_TEST((units.parts().at(0) == party_schema().type("Unit")));
    BOOST_TEST(party_schema().type("Unit").find_field("name")->may_be_absent);
    const std::vector<reflect::Variant> states = party_schema().type("State").variants();
    BOOST_TEST(!states.at(0).payload);
    BOOST_TEST(name_of(states.at(2).payload->kind()) == "struct");
    BOOST_TEST(join(party_schema().type_names(), " ") == "Coins Party State Unit");
    BOOST_CHECK_THROW(std::ignore = party_schema().type("Vec<Unti>"), Error);
}

BOOST_AUTO_TEST_CASE(a_loaded_schema_reads_no_file_again) {
    write("base.yaml", "types: {Unit: {struct: {hp: u8, clock: u32}}}");
    write("game.yaml", "include: base.yaml\nroot: Unit");
    const reflect::Schema schema = reflect::Schema::load(path("game.yaml"));
    run("rm base.yaml game.yaml");
    const Snapshot before = Snapshot::parse("{hp: 1, clock: 1}");
    const Snapshot after = Snapshot::parse("{hp: 2, clock: 2}");
    BOOST_TEST(diff(before, after, schema.options({.ignore = {"clock"}})).size() == 1U);
    BOOST_TEST(diff(before, after, schema).size() == 2U);
    BOOST_TEST(validate(Snapshot::parse("{hp: 256, clock: 1}"), schema).mismatches.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_schema_is_built_in_code) {
    using reflect::Definition;
    const reflect::Schema schema =
        reflect::SchemaBuilder()
            .root(Definition("Vec<Unit>").with("key", "id"))
            .type("Unit", Definition::structure({{"id", "u32"}, {"hp", Definition("u8").with("default", 100)}}))
            .type("State", Definition::enumeration(
                               {{"Idle"}, {"Hurt", "f32", {"Hit"}}, {"At", Definition::structure({{"x", "i8"}})}}))
            .rule("**.speed", "tolerance", 0.5)
            .build();
    BOOST_TEST(schema.text() == R"(version: 1
root:
  type: Vec<Unit>
  key: id
types:
  Unit: {struct: {id: u32, hp: {type: u8, default: 100}}}
  State:
    enum: {Idle: ~, Hurt: {was: [Hit], tuple_struct: [f32]}, At: {x: i8}}
rules: [{path: "**.speed", tolerance: 0.5}]
)");
    BOOST_TEST(diff(Snapshot::parse("[{id: 1}]"), Snapshot::parse("[{id: 1, hp: 100}]"), schema).empty());
    BOOST_TEST(
        contains(error_of([] { std::ignore = reflect::SchemaBuilder().root("Unti").build(); }), "unknown type 'Unti'"));
}

BOOST_AUTO_TEST_CASE(a_diff_is_walked_kind_by_kind_in_any_syntax) {
    for (const std::string& text : {party_json, party_ron}) {
        const Snapshot before = Snapshot::parse(text);
        const Snapshot after = reflect::Editor(before, party_schema())
                                   .set("units[0].target", 1)
                                   .set("units[0].state", "Idle")
                                   .append("units", reflect::Literal::parse(R"({"id": 5, "hp": 1, "state": "Idle"})"))
                                   .set("gold.7", 3)
                                   .result();
        std::string seen;
        for (const reflect::Change& change : reflect::changes_of(diff(before, after, party_schema())).leaves()) {
            const bool is_number = change.new_value()->shape() == reflect::Shape::number;
            seen.append(change.path()).append(" ").append(name_of(change.kind())).append(" ");
            seen.append(is_number ? change.new_value()->digits() : change.new_value()->variant());
            seen.append(change.op() == reflect::Change::Op::inserted ? std::to_string(*change.new_index()) : "")
                .append("\n");
        }
        BOOST_TEST(seen ==
                   "units[id=1].target value 1\nunits[id=1].state enum Idle\nunits[id=5] struct 2\ngold.7 value 3\n");
        BOOST_TEST(reflect::changes_of(diff(before, before)).leaves().empty());
    }
}

BOOST_AUTO_TEST_CASE(edits_keep_every_other_byte) {
    const auto edited = [](const std::string& text) {
        reflect::Editor editor(Snapshot::parse(text), party_schema());
        for (const reflect::Value unit : editor.root()["units"]) editor.set(unit["hp"], unit["hp"].as<int>() + 1);
        editor.erase("units[0].name").set("units[1].target", 1).insert("units[1]", "name", "Orc");
        return editor.rename("gold.7", "8").insert("gold", "9", 5).result().bytes();
    };
    BOOST_TEST(edited(party_yaml) == R"(units:
  - id: 1  # the hero
    hp: 11
    target: 2
    state: !Hurt 0.5
  - {id: 2, hp: 21, target: 1, state: !Going {x: -3}, name: Orc}
gold:
  8: 18446744073709551615
  9: 5
)");
    BOOST_TEST(edited(party_ron) == R"(Party(
    units: [
        (id: 1, hp: 11, target: Some(2), state: Hurt(0.5)), // the hero
        (id: 2, hp: 21, target: Some(1), state: Going(x: -3), name: "Orc"),
    ],
    gold: {8: Coins(18446744073709551615), 9: Coins(5)},
)
)");
    BOOST_TEST(contains(edited(party_json), R"("gold": {"8": 18446744073709551615, "9": 5}})"));
}

BOOST_AUTO_TEST_CASE(an_edit_through_an_alias_changes_only_its_own_place) {
    const Snapshot file = Snapshot::parse("base: &b {hp: 1, mp: 2}\nsame: *b\nmore:\n  <<: *b\n  xp: 3\n");
    const Snapshot result = reflect::Editor(file).rename("same", "twin").rename("more.hp", "health").result();
    BOOST_TEST(reflect::read(result).json() ==
               R"({"base":{"hp":1,"mp":2},"twin":{"hp":1,"mp":2},"more":{"health":1,"mp":2,"xp":3}})");
    BOOST_TEST(contains(result.text(), "twin: *b\n"));
}

BOOST_AUTO_TEST_CASE(an_edit_that_does_not_fit_is_refused_and_not_made) {
    reflect::Editor editor(Snapshot::parse(party_yaml, "p.yaml"), party_schema());
    BOOST_TEST(first_line(error_of([&] { editor.set("units[0].hp", 300); })) ==
               "p.yaml:3:9: error: expected u8, found 300, which is out of range");
    BOOST_TEST(contains(error_of([&] { editor.insert("units[1]", "nmae", "x"); }), "did you mean 'name'?"));
    BOOST_TEST(
        contains(error_of([&] { editor.append("units", reflect::Literal::parse("{id: 3, hp: -1, state: Idle}")); }),
                 "at hp in the new value: expected u8"));
    BOOST_CHECK_THROW(editor.insert("gold", "seven", 1), Error);
    BOOST_CHECK_THROW(editor.insert("units", 3, nullptr), Error);
    BOOST_CHECK_THROW(editor.erase("."), Error);
    BOOST_CHECK_THROW(editor.set(reflect::read(Snapshot::parse(party_yaml))["gold"], 1), Error);
    BOOST_TEST(editor.result().text() == party_yaml);
}

BOOST_AUTO_TEST_CASE(the_result_is_checked_as_a_whole) {
    const Snapshot party = Snapshot::parse(party_ron);
    const auto refusal = [&](const std::function<void(reflect::Editor&)>& edit) {
        reflect::Editor editor(party, party_schema());
        return error_of([&] {
            edit(editor);
            std::ignore = editor.result();
        });
    };
    BOOST_TEST(contains(refusal([](auto& editor) { editor.erase("units[0].hp"); }), "expected the field 'hp'"));
    BOOST_TEST(contains(refusal([](auto& editor) { editor.insert("units[0]", "hp", 1); }), "would be here twice"));
    BOOST_TEST(contains(refusal([](auto& editor) { editor.erase("units[1]"); }), "in the result"));
    BOOST_TEST(
        contains(refusal([](auto& editor) { editor.erase("units[0]").set("units[0].hp", 1); }), "has been erased"));
    BOOST_TEST(refusal([](auto& editor) { editor.erase("units[1]").set("units[0].target", nullptr); }) == "");
    BOOST_TEST(refusal([&](auto& editor) { editor.set(reflect::read(party)["units"][0]["hp"], 1); }) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
