#include "schema/import.hpp"

#include <boost/test/unit_test.hpp>

#include "schema/validate.hpp"
#include "support/folders.hpp"
#include "support/reading.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(importing)

/// The path of each mismatch in a list of values, each a map from its type path.
std::string misfits(const std::filesystem::path& registry, const Document& values) {
    const auto reflector = load_schema(read_schema(registry.string()), {.root_type = "Vec<TypeMap>"});
    std::vector<std::string> lines;
    for (const Diagnostic& found : validate(values, *reflector, 100)) lines.push_back(found.path + ' ' + found.message);
    return join(lines, "\n");
}

std::string example_misfits(const std::string& values) {
    return misfits(project_folder() / "testdata/schemas/registry.json", document_of(values));
}

BOOST_AUTO_TEST_CASE(types_are_taken_as_they_are_written_not_as_they_are_reflected) {
    BOOST_TEST(example_misfits(R"([
        {"game::Unit": {"hp": 1, "at": [1, 2], "state": "Idle", "slots": [1, 2], "kind": [0], "target": 5}},
        {"game::Unit": {"hp": [1], "at": {"x": 1, "y": 2}, "state": {"Patrol": {"waypoint": 1}}, "target": null}},
        {"game::Seed": "its own serializer", "bevy_ecs::name::Name": "ship"}])") == "");
}

BOOST_AUTO_TEST_CASE(imported_types_still_find_mismatches) {
    BOOST_TEST(example_misfits(R"([{"game::Unit": {"hp": 256, "slots": [1], "at": [1, "2"], "mana": 1}}])") ==
               "[0][\"game::Unit\"].hp expected u8, found 256, which is out of range\n"
               "[0][\"game::Unit\"].slots expected [u8; 2], found a list of 1\n"
               "[0][\"game::Unit\"].at[1] expected f32, found the string \"2\"\n"
               "[0][\"game::Unit\"].mana unknown field 'mana' of game::Unit");
}

BOOST_AUTO_TEST_CASE(serde_may_skip_a_member_or_rename_a_variant) {
    const auto reflector = reflector_of(import_registry(document_of(R"({
        "a::Pair": {"typePath": "a::Pair", "kind": "TupleStruct", "prefixItems": [
            {"type": {"$ref": "#/$defs/u8"}}, {"type": {"$ref": "#/$defs/u8"}}, {"type": {"$ref": "#/$defs/u8"}}]},
        "a::Own": {"typePath": "a::Own", "kind": "Enum", "oneOf": ["FullScreen"], "reflectTypes": ["Serialize"]},
        "a::Plain": {"typePath": "a::Plain", "kind": "Enum", "oneOf": ["FullScreen"]}})")) +
                                        "\nroot: TypeMap\n");
    const auto fits = [&](const char* text) { return validate(document_of(text), *reflector, 1).empty(); };
    BOOST_TEST(fits(R"({"a::Pair": [1, 2], "a::Own": "full_screen"})"));
    BOOST_TEST(!fits(R"({"a::Pair": [1, 2, 3, 4]})"));
    BOOST_TEST(!fits(R"({"a::Plain": "full_screen"})"));
}

BOOST_AUTO_TEST_CASE(blenvys_dialect_gives_the_same_schema) {
    const auto imported = [](const char* text) { return import_registry(document_of(text)); };
    BOOST_TEST(
        imported(R"({"$defs": {"a::S": {"long_name": "a::S", "typeInfo": "Enum", "oneOf": [{"long_name": "On"}]}}})") ==
        imported(R"({"a::S": {"typePath": "a::S", "kind": "Enum", "oneOf": ["On"]}})"));
}

BOOST_AUTO_TEST_CASE(a_damaged_registry_is_imported_or_refused) {
    const std::string text = read_file(project_folder() / "testdata/schemas/registry.json");
    const Document whole = document_of(text);
    std::vector<const Node*> nodes{&whole.root()};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        for (const Node& child : nodes[next]->children()) nodes.push_back(&child);
    }
    TextDice dice(1);
    for (const Node* node : nodes) {
        const Span span = whole.span_of(*node);
        const std::string damaged =
            std::string(text).replace(span.begin, span.size(), dice.one_of({"\"\"", "[1]", "{}", "\"glam::\""}));
        const std::string error = error_of([&] { return import_registry(document_of(damaged, Syntax::json)); });
        BOOST_TEST((error.empty() || error.starts_with("a.json:")), error);
    }
}

BOOST_AUTO_TEST_CASE(the_corpus_registries_import_and_their_values_fit) {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    for (const auto& file : std::filesystem::directory_iterator(*corpus / "bevy/schema"))
        BOOST_TEST(load_schema(read_schema(file.path().string()))->types.names().size() > 400U);
    BOOST_TEST(misfits(*corpus / "bevy/schema/skein_component_tests_registry.json",
                       Document::parse(Source::open(*corpus / "bevy/values/skein_component_values.json"))) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
