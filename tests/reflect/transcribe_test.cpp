#include "reflect/transcribe.hpp"

#include <boost/test/unit_test.hpp>

#include "support/reading.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(transcription)

const std::string schema = R"~(
root: Unit
types:
  Unit:
    struct: {hp: Hp, tag: Marker, one: "(u8,)", pos: [f32; 2], path: "Vec<Option<u8>>", mark: char,
             states: Vec<State>, by_id: "Map<u8, Hp>", by_side: "Map<Side, u8>", parts: TypeMap}
  Hp: {tuple_struct: [u32]}
  Marker: {struct: {}}
  Side: {enum: [Left, None]}
  State: {enum: {Idle: null, Px: [f32], Move: [u8, u8], Hit: {dmg: u8}, Rgb: [Rgb]}}
  Rgb: {struct: {r: f32}}
  a::Kids: {tuple_struct: [Vec<u8>]}
)~";
const std::string as_ron = R"((hp: (7), tag: (), one: (1), pos: (1.0, 2.0), path: [Some(1), None], mark: 'c',
    states: [Idle, Px(4.0), Move(1, 2), Hit(dmg: 3), Rgb((r: 1.0))], by_id: {5: (6)}, by_side: {Left: 1, None: 2},
    parts: {"a::Kids": ([8])}))";
const std::string as_json =
    R"({"hp":7,"tag":{},"one":[1],"pos":[1.0,2.0],"path":[1,null],"mark":"c",)"
    R"("states":["Idle",{"Px":4.0},{"Move":[1,2]},{"Hit":{"dmg":3}},{"Rgb":{"r":1.0}}],"by_id":{"5":6},)"
    R"("by_side":{"Left":1,"None":2},"parts":{"a::Kids":[8]}})";

BOOST_AUTO_TEST_CASE(a_schema_decides_what_serde_would_write) {
    const auto reflector = reflector_of(schema);
    const Node nothing;
    BOOST_TEST(ron_to_json(document_of(as_ron), *reflector, nothing).source().text() == as_json);
    const Document ron = json_to_ron(document_of(as_json), *reflector, nothing);
    BOOST_TEST(same_value(ron.root(), document_of(as_ron).root()), ron.source().text());
}

BOOST_AUTO_TEST_CASE(without_a_schema_the_other_file_decides) {
    const Reflector none;
    const Document ron = document_of(as_ron);
    const Document json = document_of(as_json);
    BOOST_TEST(ron_to_json(ron, none, json.root()).source().text() == as_json);
    const Document back = json_to_ron(json, none, ron.root());
    BOOST_TEST(same_value(back.root(), ron.root()), back.source().text());
}

BOOST_AUTO_TEST_CASE(where_neither_decides_a_schema_is_asked_for) {
    BOOST_TEST(error_of([] { return ron_to_json(document_of("(a: (7))"), Reflector(), document_of("{}").root()); }) ==
               "a:1:5: error: comparing RON with another syntax takes a schema here: this may be a newtype or a tuple "
               "of one\n"
               "    1 | (a: (7))\n"
               "      |     ^~~\n"
               "  hint: name one with --schema; 'rschema infer' writes one from the RON file\n");
}

BOOST_AUTO_TEST_CASE(any_two_files_are_transcribed_or_refused_with_a_place) {
    TextDice dice(1);
    const auto typed = reflector_of(schema);
    const Reflector none;
    int transcribed = 0;
    for (int round = 0; round < 1500; ++round) {
        const Document ron = document_of(dice.value(Syntax::ron, 3), Syntax::ron);
        const Document json = document_of(dice.value(Syntax::json, 3), Syntax::json);
        typed->root_type = &typed->types.parse(dice.one_of({"State", "Vec<State>", "Hp", "Option<Marker>", "TypeMap"}));
        const Reflector& reflector = round % 2 == 0 ? *typed : none;
        const std::string errors = error_of([&] { return ron_to_json(ron, reflector, json.root()); }) +
                                   error_of([&] { return json_to_ron(json, reflector, ron.root()); });
        // An error about the text that was written, rather than about the user's, would be a fault of ours.
        BOOST_TEST_REQUIRE(!contains(errors, ", found "), errors << ron.source().text() << '\n'
                                                                 << json.source().text());
        transcribed += errors.empty() ? 1 : 0;
    }
    BOOST_TEST(transcribed > 300);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
