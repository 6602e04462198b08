#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(rschema, Sandbox)

const std::string unit_schema = "root: Unit\ntypes: {Unit: {struct: {hp: u8, name: String}}}\n";

BOOST_AUTO_TEST_CASE(validate_lists_every_mismatch_and_exits_1) {
    write("s.yaml", unit_schema);
    write("good.ron", R"((hp: 1, name: "a"))");
    write("bad.json", R"({"hp": 300, "nmae": "a"})");
    const Outcome outcome = run("rschema validate bad.json good.ron --schema s.yaml");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(outcome.out == R"(bad.json:1:8: error: expected u8, found 300, which is out of range
    1 | {"hp": 300, "nmae": "a"}
      |        ^~~
  at: hp
bad.json:1:13: error: unknown field 'nmae' of Unit
    1 | {"hp": 300, "nmae": "a"}
      |             ^~~~~~
  at: nmae
  hint: did you mean 'name'?
bad.json: 2 mismatches (s.yaml)
good.ron: valid (s.yaml)
)");
    BOOST_TEST(run("rschema validate -q bad.json --schema s.yaml; echo $?").out == "1\n");
    BOOST_TEST(run("echo 7 | rschema validate - --schema s.yaml --type u8; echo $?").out ==
               "<stdin>: valid (s.yaml)\n0\n");
}

BOOST_AUTO_TEST_CASE(validate_goes_on_past_a_file_that_it_cannot_read_and_exits_2) {
    write("a.json", "1");
    const Outcome outcome = run("rschema validate missing.json a.json --schema none");
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(outcome.err == "missing.json: error: cannot open the file: No such file or directory\n");
    BOOST_TEST(outcome.out == "a.json: valid\n");
}

BOOST_AUTO_TEST_CASE(validate_never_passes_a_file_that_it_has_not_checked) {
    write("a.json", "1");
    write("s.yaml", "types: {A: u8}");
    BOOST_TEST(run("rschema validate a.json 2>&1; echo $?").out ==
               "a.json: error: no schema is named for this file, and no preset recognises it\n"
               "  hint: name one with --schema; '--schema none' checks the syntax alone\n2\n");
    BOOST_TEST(run("rschema validate a.json a.json --schema s.yaml 2>&1; echo $?").out ==
               "s.yaml: error: the schema has no 'root', so it does not say what a file holds\n"
               "  hint: add one, or name a type with --type\n2\n");
}

BOOST_AUTO_TEST_CASE(validate_warns_of_an_empty_file) {
    BOOST_TEST(run("rschema validate - --type u8").err ==
               "<stdin>: warning: the file holds no value, so there is nothing to check\n");
}

BOOST_AUTO_TEST_CASE(validate_takes_the_schema_from_the_project_or_from_a_users_preset) {
    write("saves/a.json", R"({"hp": -1, "name": "a"})");
    write("presets/mine.yaml", "description: My game\nrecognize: {has: hp}\n" + unit_schema);
    BOOST_TEST(run("REFLECTDIFF_PRESETS=presets rschema validate saves/a.json | tail -1").out ==
               "saves/a.json: 1 mismatch (presets/mine.yaml)\n");
    BOOST_TEST(run("REFLECTDIFF_PRESETS=presets rschema show | grep mine").out == "mine        My game\n");
    BOOST_TEST(run("rschema validate $TESTDATA/schemas/camp.scn.ron").out.ends_with("/schemas/registry.json)\n"));
}

BOOST_AUTO_TEST_CASE(validate_reports_entities_that_do_not_hang_together) {
    write("a.scn.ron", R"((resources: {}, entities: {
1: (components: {"bevy_ecs::hierarchy::Children": ([9])}),
2: (components: {"bevy_ecs::hierarchy::ChildOf": (1)}),
2: (components: {})}))");
    BOOST_TEST(run("rschema validate a.scn.ron 2>/dev/null | grep ^a.scn").out ==
               "a.scn.ron:2:53: error: dangling reference: no entity has the id 9\n"
               "a.scn.ron:3:51: error: 2 has the parent 1, which does not list it among its children\n"
               "a.scn.ron:4:1: error: duplicate id: 2 is defined twice\n"
               "a.scn.ron: 3 mismatches (bevy)\n");
}

BOOST_AUTO_TEST_CASE(validate_checks_references_by_index) {
    write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 1}], "meshes": [{}]})");
    BOOST_TEST(run("rschema validate a.gltf | head -1").out ==
               "a.gltf:1:50: error: dangling reference: none of the meshes has the id 1\n");
}

BOOST_AUTO_TEST_CASE(inferred_and_imported_schemas_validate_a_scene) {
    const Outcome outcome = run(
        "cp $TESTDATA/schemas/* . && rschema infer camp.scn.ron -o a.yaml && rschema import registry.json -o b.yaml && "
        "rschema validate camp.scn.ron --schema a.yaml && rschema validate camp.scn.ron --schema b.yaml");
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(outcome.out == "camp.scn.ron: valid (a.yaml)\ncamp.scn.ron: valid (b.yaml)\n");
}

BOOST_AUTO_TEST_CASE(trouble_leaves_the_output_as_it_was) {
    write("a.json", "[1]");
    write("cut.json", "[1");
    write("out.yaml", "kept");
    BOOST_TEST(run("rschema infer a.json cut.json -o out.yaml").status == 2);
    BOOST_TEST(run("rschema import a.json -o out.yaml").err.starts_with("a.json:1:1: error: expected a type registry"));
    BOOST_TEST(
        run("rschema infer a.json -o ./a.json").err.starts_with("rschema: error: -o would overwrite the input a.json"));
    BOOST_TEST(read("out.yaml") + read("a.json") == "kept[1]");
}

BOOST_AUTO_TEST_CASE(show_prints_a_preset_that_can_be_copied) {
    BOOST_TEST(contains(run("rschema show").out, "\ntiled       Tiled maps"));
    BOOST_TEST(run("rschema show tiled | cmp - $TESTDATA/../schemas/tiled.yaml").status == 0);
    BOOST_TEST(run("rschema show tilde").err ==
               "rschema: error: 'tilde' is neither a preset nor a file\n  hint: did you mean 'tiled'?\n");
}

BOOST_AUTO_TEST_CASE(show_prints_a_type_with_those_that_it_uses) {
    write("s.yaml", "types: {a::Unit: {struct: {hp: {type: Hp, default: 5}}}, Hp: u8, Other: u8, b::X: u8, c::X: u8}");
    BOOST_TEST(run("rschema show s.yaml Unit").out ==
               "root: a::Unit\ntypes:\n  a::Unit: {struct: {hp: {type: Hp, default: 5}}}\n  Hp: u8\n");
    BOOST_TEST(run("rschema show s.yaml X").err ==
               "rschema: error: 2 types are called 'X'\n  hint: the choices are b::X, c::X\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
