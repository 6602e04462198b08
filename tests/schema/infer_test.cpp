#include "schema/infer.hpp"

#include <boost/test/unit_test.hpp>

#include "schema/integrity.hpp"
#include "schema/validate.hpp"
#include "support/folders.hpp"
#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(inferring)

/// What is wrong with the samples under their own schema, and then that schema; empty if nothing is.
std::string faults_of(std::span<const Document> samples, const std::string& schema) {
    std::string faults = error_of([&] {
        const auto reflector = reflector_of(schema);
        for (const Document& sample : samples) {
            for (const Diagnostic& found : validate(sample, *reflector, 1)) throw Error(found);
            for (const Defect& found : check_integrity(sample, *reflector)) throw Error(found.diagnostic);
        }
    });
    return faults.empty() ? faults : faults + schema.substr(0, 2000);
}

/// The schema below its heading and version.
std::string inferred(std::initializer_list<const char*> texts) {
    std::vector<Document> samples;
    for (const char* text : texts) samples.push_back(document_of(text));
    const std::string schema = infer_schema(samples);
    BOOST_TEST(faults_of(samples, schema) == "");
    return schema.substr(schema.find("\nroot:"));
}

BOOST_AUTO_TEST_CASE(a_save_gives_structs_options_enums_keys_and_entities) {
    BOOST_TEST(inferred({R"({"tick": 4, "scores": {"1": 2.5}, "units": [
                   {"id": 1, "pos": [0.5, 1], "target": null, "state": "Idle", "bag": [["gem", 1], ["key", 2]]},
                   {"id": 2, "pos": [2, 3], "target": 1, "state": {"Patrol": {"waypoint": 3}}, "bag": []}]})",
                         R"({"tick": 5, "scores": {}, "units": [
                   {"id": 7, "pos": [0, 0], "state": {"Fleeing": 0.5}, "bag": [["gem", 3]], "boss": true}]})"}) == R"(
root: Root
types:
  Root:
    struct:
      tick: i64
      scores: "Map<i64, f64>"
      units: {type: Vec<Unit>, key: id, defines: entities}
  Unit:
    struct:
      id: Entity
      pos: "[f64; 2]"
      target: Option<Entity>
      state: State
      bag: "Vec<(String, i64)>"
      boss: {type: bool, optional: true}
  State: {enum: {Idle: ~, Patrol: {waypoint: i64}, Fleeing: [f64]}}
)");
}

BOOST_AUTO_TEST_CASE(a_ron_scene_gives_a_type_for_each_component) {
    BOOST_TEST(inferred({R"((entities: {
        4294967296: (components: {"a::Hp": (7), "a::Player": (), "a::State": Hit(dmg: 3)}),
        4294967297: (components: {"a::Follows": (Some(4294967296)), "a::State": Idle})}))"}) == R"(
root: Root
types:
  Root:
    struct: {entities: {type: "Map<Entity, EntityData>", defines: entities}}
  EntityData: {struct: {components: TypeMap}}
  a::Hp: {tuple_struct: [i64]}
  a::Player: {struct: {}}
  a::State: {enum: {Hit: {dmg: i64}, Idle: ~}}
  a::Follows: {tuple_struct: [Option<Entity>]}
)");
}

BOOST_AUTO_TEST_CASE(a_tree_is_one_type_and_equal_structs_share_one) {
    BOOST_TEST(inferred({"at: {x: 1, y: 2}\nto: {x: 1, y: 2}\nkids:\n"
                         "- {at: {x: 1, y: 2}, to: {x: 1, y: 2}, kids: [{at: {x: 1, y: 2}, to: {x: 1, y: 2}}]}"}) == R"(
root: Root
types:
  Root:
    struct: {at: Vec2, to: Vec2, kids: {type: Vec<Root>, optional: true}}
  Vec2: {struct: {x: i64, y: i64}}
)");
}

BOOST_AUTO_TEST_CASE(a_file_that_names_its_structs_names_their_types) {
    BOOST_TEST(inferred({"Level(boss: Unit(hp: 1), mesh: File(\"a\"), type: (a: 1))"}) == R"(
root: Level
types:
  Level: {struct: {boss: Unit, mesh: Mesh, type: TypeData}}
  Unit: {struct: {hp: i64}}
  Mesh: {enum: {File: [String]}}
  TypeData: {struct: {a: i64}}
)");
}

BOOST_AUTO_TEST_CASE(keys_that_are_data_give_a_map) {
    BOOST_TEST(inferred({R"({"a/b.png": 1, "c/d.png": 2})"}) == "\nroot: \"Map<String, i64>\"\n");
}

BOOST_AUTO_TEST_CASE(a_few_words_used_often_give_an_enum) {
    BOOST_TEST(inferred({"[red, red, blue, red, blue, red, red, blue]"}) ==
               "\nroot: Vec<RootItem>\ntypes:\n  RootItem: {enum: [red, blue]}\n");
    BOOST_TEST(inferred({"[red, blue, 12]"}) == "\nroot: Vec<String>\n");
}

BOOST_AUTO_TEST_CASE(values_of_several_shapes_give_alternatives) {
    BOOST_TEST(inferred({R"([1, "a", [true]])"}) ==
               "\nroot: Vec<RootItem>\ntypes:\n  RootItem: {one_of: [String, i64, Vec<bool>]}\n");
}

BOOST_AUTO_TEST_CASE(empty_and_very_deep_samples_are_no_trouble) {
    BOOST_TEST(inferred({""}) == "\nroot: any\n");
    BOOST_TEST(contains(inferred({(std::string(500, '[') + std::string(500, ']')).c_str()}), "Vec<any>"));
}

BOOST_AUTO_TEST_CASE(random_samples_fit_their_schema) {
    TextDice dice(1);
    for (int round = 0; round < 1200; ++round) {
        std::vector<Document> samples;
        std::string texts;
        for (std::size_t count = 1 + dice.below(3); count > 0; --count) {
            const auto syntax = static_cast<Syntax>(round % 4 == 3 ? dice.below(3) : round % 4);
            std::string text = dice.value(syntax, 3);
            if (syntax == Syntax::json && dice.below(8) == 0) text += '\n' + dice.value(syntax, 3);
            samples.push_back(document_of(text, syntax));
            texts += text + "\n\n";
        }
        BOOST_TEST_INFO(texts);
        BOOST_TEST_REQUIRE(faults_of(samples, infer_schema(samples)) == "");
    }
}

BOOST_AUTO_TEST_CASE(the_corpus_fits_its_schemas) {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    for (const char* group : {"pairs", "bevy/scenes"}) {
        for (const auto& folder : std::filesystem::directory_iterator(*corpus / group)) {
            if (!folder.is_directory()) continue;
            std::vector<Document> samples;
            for (const auto& file : std::filesystem::directory_iterator(folder))
                samples.push_back(Document::parse(Source::open(file)));
            BOOST_TEST(faults_of(samples, infer_schema(samples)) == "");
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
