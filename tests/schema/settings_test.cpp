#include "schema/settings.hpp"

#include <map>

#include <boost/test/unit_test.hpp>

#include "support/folders.hpp"
#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(settings, Sandbox)

std::string preset_for(const Document& document, const Settings& given = {}) {
    return make_reflector(given, {&document, 1})->name;
}

BOOST_AUTO_TEST_CASE(a_preset_is_recognised_from_the_content) {
    BOOST_TEST(preset_for(document_of("(resources: {}, entities: {1: (components: {})})")) == "bevy");
    BOOST_TEST(preset_for(document_of("--- !u!1 &5\nGameObject: {}\n")) == "unity");
    BOOST_TEST(preset_for(document_of("apiVersion: v1\nkind: Pod\n")) == "kubernetes");
    BOOST_TEST(preset_for(document_of("apiVersion: v1\nkind: Pod\n"), {.options = {.schema = "none"}}) == "");
    BOOST_TEST(preset_for(document_of(R"({"entities": [1]})")) == "");
}

BOOST_AUTO_TEST_CASE(each_corpus_pair_gets_the_preset_of_its_engine) {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    const std::map<std::string, std::string> presets{
        {"bevy", "bevy"}, {"cocos", "cocos"}, {"gltf", "gltf"},   {"k8s", "kubernetes"}, {"ldtk", "ldtk"},
        {"o3de", "o3de"}, {"ss14", "ss14"},   {"tiled", "tiled"}, {"unity", "unity"},    {"flecs", "flecs"}};
    for (const auto& folder : std::filesystem::directory_iterator(*corpus / "pairs")) {
        if (!folder.is_directory()) continue;
        std::vector<Document> pair;
        for (const auto& file : std::filesystem::directory_iterator(folder))
            pair.push_back(Document::parse(Source::open(file)));
        const auto expected = presets.find(std::string(split(folder.path().filename().string(), '-')[0]));
        BOOST_TEST_INFO(folder.path());
        BOOST_TEST(make_reflector({}, pair)->name == (expected == presets.end() ? "" : expected->second));
    }
}

BOOST_AUTO_TEST_CASE(a_schema_with_no_root_takes_the_one_that_an_included_preset_recognises) {
    write("game.yaml", "include: bevy");
    const Document rows = document_of(R"([{"entity": 1, "components": {}}])");
    BOOST_TEST(make_reflector({.options = {.schema = path("game.yaml").string()}}, {&rows, 1})->root_type->name ==
               "QueryRows");
}

BOOST_AUTO_TEST_CASE(the_nearest_project_file_completes_the_options) {
    write(".rdiff.yaml", "files: {'*': {match: id}}");
    write("game/save.yaml", "");
    write("game/.rdiff.yaml", R"(
files:
  "saves/**/*.sav": {schema: save.yaml, syntax: ron, ignore: clock, key: units=id, tolerance: 0.5}
  "*.sav": {schema: bevy, ignore: [a, b]}
)");
    Settings found{.options = {.tolerance = "1"}};
    BOOST_TEST(apply_project_settings(found, path("game/saves/1/A.SAV")));
    BOOST_TEST(found.options.schema == path_text(whole_path(path("game/save.yaml"))));
    BOOST_TEST(join(found.options.ignore, " ") == "clock a b");
    BOOST_TEST(join(found.options.keys, " ") == "units=id");
    BOOST_TEST(found.options.tolerance == "1");
    BOOST_CHECK(found.syntax == Syntax::ron && !found.options.match);

    Settings other;
    BOOST_TEST(!apply_project_settings(other, path("game/notes.json")));
    Settings named{.options = {.schema = "none"}};
    BOOST_TEST(!apply_project_settings(named, path("game/a.sav")));
}

BOOST_AUTO_TEST_CASE(a_project_adds_an_engine) {
    write(".rdiff.yaml", "presets: [mine.yaml]");
    write("mine.yaml", "recognize: {has: 'actors[*].guid', text: MINE}\nrules: [{path: actors, key: guid}]");
    Settings found;
    apply_project_settings(found, path("a.json"));
    BOOST_TEST(preset_for(document_of("# MINE\nactors: [{guid: 1}]"), found) ==
               path_text(whole_path(path("mine.yaml"))));
    BOOST_TEST(preset_for(document_of("actors: [{guid: 1}]"), found) == "");
}

BOOST_AUTO_TEST_CASE(a_fault_in_the_project_file_is_placed_there) {
    const auto fault_in = [&](const char* project) {
        write(".rdiff.yaml", project);
        Settings found;
        const std::string text = error_of([&] { apply_project_settings(found, path("a.json")); });
        return replace_all(text.substr(0, text.find('\n')), path_text(whole_path(path())), "");
    };
    BOOST_TEST(fault_in("files: {'*': {ignor: a}}") == ".rdiff.yaml:1:15: error: unknown key 'ignor'");
    BOOST_TEST(fault_in("files: {'*': {key: id}}") == ".rdiff.yaml:1:20: error: expected PATH=FIELD, found 'id'");
    BOOST_TEST(fault_in("files: {'*.sav': {ignor: a}}") == ".rdiff.yaml:1:19: error: unknown key 'ignor'");
    BOOST_TEST(fault_in("files: {'*': {match: id}, '*.json': {match: name}}") ==
               ".rdiff.yaml:1:45: error: expected one of auto, id, content, found 'name'");
    BOOST_TEST(fault_in("files: {'*': bevvy}") == ".rdiff.yaml:1:14: error: 'bevvy' is neither a preset nor a file");
    BOOST_TEST(fault_in("files: {'*': gone.yaml}") == ".rdiff.yaml:1:14: error: there is no file 'gone.yaml'");
    BOOST_TEST(fault_in("files: {'*.sav': gone.yaml}") == "");
    BOOST_TEST(fault_in("presets: gone.yaml") == ".rdiff.yaml:1:10: error: there is no file 'gone.yaml'");
    BOOST_TEST(fault_in("{version: 2, later: 1}") ==
               ".rdiff.yaml:1:11: error: this settings file has version 2, and this release reads up to version 1");
}

BOOST_AUTO_TEST_CASE(a_schema_file_needs_no_extension) {
    write(".rdiff.yaml", "files: {'*': types}");
    write("types", "root: u8");
    Settings found;
    apply_project_settings(found, path("saves/a.json"));
    BOOST_TEST(found.options.schema == path_text(whole_path(path("types"))));
}

BOOST_AUTO_TEST_CASE(a_sign_takes_any_of_its_extensions) {
    write("mine.yaml", "recognize: {extension: [lvl, map]}");
    const auto preset_of = [&](const char* name) {
        return preset_for(Document::parse(Source(name, "{}")), {.options = {.presets = {path("mine.yaml")}}});
    };
    BOOST_TEST(preset_of("a.lvl") == path_text(path("mine.yaml")));
    BOOST_TEST(preset_of("a.MAP") == path_text(path("mine.yaml")));
    BOOST_TEST(preset_of("a.json") == "");
}

BOOST_AUTO_TEST_CASE(a_preset_of_a_later_version_is_refused_as_such) {
    write("mine.yaml", "version: 2\nrecognize: {later: a}");
    BOOST_TEST(
        contains(error_of([&] { return preset_for(document_of("{}"), {.options = {.presets = {path("mine.yaml")}}}); }),
                 "mine.yaml:1:10: error: this schema has version 2, and this release reads up to version 1\n"));
}

BOOST_AUTO_TEST_CASE(a_faulty_option_is_named) {
    const auto fault_in = [](const Options& options) {
        return error_of([&] { return make_reflector({options}, {}); });
    };
    BOOST_TEST(fault_in({.keys = {"units[id=7]"}}) ==
               "test: error: --key: expected PATH=FIELD, found 'units[id=7]'\n"
               "  hint: for example 'units=id' or 'doors=x,y'\n");
    BOOST_TEST(fault_in({.tolerance = "x"}) == "test: error: --tolerance: expected a number of 0 or more, found 'x'\n");
    BOOST_TEST(fault_in({.type = "Unit"}).starts_with("test: error: --type: unknown type 'Unit'\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
