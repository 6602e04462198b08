#include "schema/loader.hpp"

#include <boost/test/unit_test.hpp>

#include "schema/presets.hpp"
#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(schema_files, Sandbox)

std::string fault_in(const std::string& schema) {
    const std::string text = error_of([&] { reflector_of(schema); });
    return text.substr(0, text.find('\n'));
}

BOOST_AUTO_TEST_CASE(an_unknown_type_is_marked_inside_its_expression) {
    BOOST_TEST(error_of([] { reflector_of("root: Vec<Unti>\ntypes: {Unit: u8}"); }) ==
               "s.yaml:1:11: error: unknown type 'Unti'\n"
               "    1 | root: Vec<Unti>\n"
               "      |           ^~~~\n"
               "  hint: did you mean 'Unit'?\n");
}

BOOST_AUTO_TEST_CASE(each_fault_is_named) {
    BOOST_TEST(fault_in("version: 2") ==
               "s.yaml:1:10: error: this schema has version 2, and this release reads up to version 1");
    BOOST_TEST(fault_in("[1]") == "s.yaml:1:1: error: expected a map, found a list");
    BOOST_TEST(fault_in("typse: {}") == "s.yaml:1:1: error: unknown key 'typse'");
    BOOST_TEST(fault_in("types: {A: u8, A: u8}") == "s.yaml:1:16: error: the key 'A' is repeated");
    BOOST_TEST(fault_in("types: {A: B, B: A}") == "s.yaml:1:12: error: the type 'A' is defined by nothing but itself");
    BOOST_TEST(fault_in("types: {A: {one_of: []}}") == "s.yaml:1:21: error: expected at least one type");
    BOOST_TEST(fault_in("types: {A: {type: u8, enum: [B]}}") ==
               "s.yaml:1:23: error: expected only one of type, struct, tuple_struct, tuple, enum and one_of");
    BOOST_TEST(fault_in("types: {A: {tolerance: -1}}") ==
               "s.yaml:1:24: error: expected a number of 0 or more, found '-1'");
    BOOST_TEST(fault_in("types: {A: {ignore: maybe}}") == "s.yaml:1:21: error: expected true or false, found 'maybe'");
    BOOST_TEST(fault_in("types: {A: }") == "s.yaml:1:11: error: expected a type, found nothing");
    BOOST_TEST(fault_in("rules: [{key: id}]") == "s.yaml:1:9: error: expected the key 'path' here");
    BOOST_TEST(fault_in("rules: [{path: a..b}]") == "s.yaml:1:18: error: expected a key, found '.b'");
    BOOST_TEST(fault_in("rules: [{path: a, key: id, positional: true}]") ==
               "s.yaml:1:9: error: a positional list can have neither a key nor be unordered");
    BOOST_TEST(fault_in("recognize: {hass: a}") == "s.yaml:1:13: error: unknown key 'hass'");
    BOOST_TEST(fault_in("recognize: {has: a.**}") ==
               "s.yaml:1:18: error: expected a pattern without '**', which would have to read a whole file");
    BOOST_TEST(fault_in("include: bevvy") == "s.yaml:1:10: error: 'bevvy' is neither a preset nor a file");
}

BOOST_AUTO_TEST_CASE(what_could_have_no_effect_is_refused) {
    BOOST_TEST(fault_in("types: {A: {type: B, open: true}, B: {struct: {}}}") ==
               "s.yaml:1:28: error: 'open' needs 'struct' beside it");
    BOOST_TEST(fault_in("types: {A: {partial: true}}") ==
               "s.yaml:1:22: error: 'partial' needs 'struct', 'tuple_struct' or 'enum' beside it");
    BOOST_TEST(fault_in("types: {A: {enum: [B, B]}}") == "s.yaml:1:23: error: the variant 'B' is repeated");
    BOOST_TEST(fault_in("rules: [{path: []}]") == "s.yaml:1:16: error: expected at least one path");
    BOOST_TEST(fault_in("rules: [{path: a, grid: 0}]") ==
               "s.yaml:1:25: error: expected a whole number from 1 to 4,294,967,295, found '0'");
    BOOST_TEST(fault_in("rules: [{path: a, refers: ''}]") == "s.yaml:1:27: error: expected a name, found empty text");
    BOOST_TEST(fault_in("description: [a]") == "s.yaml:1:14: error: expected text, found a list");
    BOOST_TEST(fault_in("include: '-'") == "s.yaml:1:10: error: a schema cannot include standard input");
    BOOST_TEST(fault_in("recognize: {root: u8}") ==
               "s.yaml:1:12: error: expected 'has', 'text' or 'extension': every file would show this sign");
}

BOOST_AUTO_TEST_CASE(a_type_may_contain_itself) {
    const auto reflector = reflector_of("types: {Tree: {struct: {kids: Vec<Tree>, next: Option<Box<Tree>>}}}");
    const Type* tree = reflector->types.find("Tree");
    BOOST_TEST(tree->field("kids")->type->parts.at(0) == tree);
}

BOOST_AUTO_TEST_CASE(a_schema_refines_what_it_includes) {
    write("game.yaml", "include: [parts/units.json, bevy]\ntypes: {Hp: u16}");
    write("parts/units.json",
          R"({"include": "base.yaml", /* a comment */ "types": {"Unit": {"struct": {"hp": "Hp"}}}})");
    write("parts/base.yaml", "types: {Hp: u8}");
    const auto reflector = load_schema(read_schema(path("game.yaml").string()));
    BOOST_TEST(reflector->types.find("Unit")->field("hp")->type->resolved().bits == 16U);
    BOOST_TEST(reflector->root_type->name == "Scene");
}

BOOST_AUTO_TEST_CASE(a_cycle_of_includes_is_refused) {
    write("a.yaml", "include: b.yaml");
    write("b.yaml", "include: ./a.yaml");
    BOOST_TEST(contains(error_of([&] { return load_schema(read_schema(path("a.yaml").string())); }),
                        "b.yaml:1:10: error: './a.yaml' includes itself\n"));
}

BOOST_AUTO_TEST_CASE(a_recognised_schema_hides_no_difference) {
    const auto reflector = reflector_of("types: {A: {type: f32, tolerance: 1, default: 0, ignore: true}, B: Set<u8>}",
                                        {.recognized = true});
    const Attributes& a = reflector->types.find("A")->attributes;
    BOOST_TEST((!a.tolerance && !a.default_value && !a.ignore && a.derived && a.optional));
    BOOST_TEST(reflector->types.find("A")->resolved().bits == 0U);
    BOOST_TEST(!reflector->types.find("B")->attributes.unordered);
    BOOST_TEST(!reflector->enforced);
}

BOOST_AUTO_TEST_CASE(every_preset_loads) {
    BOOST_TEST(builtin_presets().size() >= 9U);
    for (const BuiltinPreset& preset : builtin_presets())
        BOOST_TEST(load_schema(read_schema(std::string(preset.name)))->name == preset.name);
}

BOOST_AUTO_TEST_CASE(a_faulty_table_formula_or_layout_is_refused) {
    const auto fault_of = [](const std::string& attribute) {
        const std::string fault = fault_in("rules: [{path: a, " + attribute + "}]");
        return fault.substr(fault.rfind("error: ") + 7);
    };
    BOOST_TEST(fault_of("table: {name: t, ranges: true}") == "a table of `ranges` needs `id` and `by`");
    BOOST_TEST(fault_of("table: {name: t, size: n}") == "`size` is only for a table of `ranges`");
    BOOST_TEST(fault_of("computed: sum") ==
               "expected `uses`, or a map with one of count, least, extent, encloses and rank");
    BOOST_TEST(fault_of("computed: {least: [chunks]}") == "expected a list and a field");
    BOOST_TEST(fault_of("defines: e, new_ids: [1]") == "expected a first id and a last one");
    BOOST_TEST(fault_of("grid: 4, encoded: {bytes: 8, id_bytes: 2}") == "a cell can have at most 4 bytes after its id");
    BOOST_TEST(fault_of("refers: {}") == "expected at least one prefix");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
