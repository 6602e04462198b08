#include "reflectdiff/migrate.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "reflectdiff/schema.hpp"
#include "support/folders.hpp"

namespace reflectdiff::test {
namespace {

/// The migrated text, or else each refusal as `path: message`.
std::string migrated(const std::string& text, const std::string& from, const std::string& to,
                     const std::string& name = "a") {
    try {
        return migrate(Snapshot::parse(text, name), reflect::Schema::parse(from), reflect::Schema::parse(to))
            .snapshot.bytes();
    } catch (const Error& error) {
        std::string refusals;
        for (const Diagnostic& each : error.diagnostics()) refusals += fmt::format("{}: {}\n", each.path, each.message);
        return refusals;
    }
}

/// For a struct with the one field `v`, whose type goes from one definition to another.
std::string retyped(const std::string& text, const std::string& from, const std::string& to,
                    const std::string& name = "a") {
    return migrated(text, "root: {struct: {v: " + from + "}}", "root: {struct: {v: " + to + "}}", name);
}

/// Each change as `effect path: description`.
std::string differences(const std::string& from, const std::string& to) {
    std::string text;
    for (const SchemaChange& change : diff_schemas(reflect::Schema::parse(from), reflect::Schema::parse(to)).changes) {
        constexpr std::array effects{"fits", "migrates", "refuses"};
        text += fmt::format("{} {}: {}\n", effects.at(static_cast<std::size_t>(change.effect)), change.path,
                            change.description);
    }
    return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(migration)

BOOST_AUTO_TEST_CASE(values_are_converted_only_where_nothing_is_lost) {
    BOOST_TEST(retyped(R"({"v": 2.0})", "f32", "u8") == R"({"v": 2})");
    BOOST_TEST(retyped(R"({"v": 12})", "u8", "String") == R"({"v": "12"})");
    BOOST_TEST(retyped(R"({"v": "12"})", "String", "u8") == R"({"v": 12})");
    BOOST_TEST(retyped(R"({"v": 2.5})", "f32", "u8") == "v: cannot convert: expected u8, found 2.5\n");
    BOOST_TEST(retyped(R"({"v": "012"})", "String", "u8") ==
               "v: cannot convert: expected u8, found the string \"012\"\n");
    BOOST_TEST(retyped(R"({"v": [1, 300, 400]})", "Vec<u16>", "Vec<u8>") ==
               "v[1]: cannot convert: expected u8, found 300, which is out of range\n"
               "v[2]: cannot convert: expected u8, found 400, which is out of range\n");
    BOOST_TEST(retyped(R"({"v": null})", "Option<u8>", "{type: u8, fill: 7}") == R"({"v": 7})");
}

BOOST_AUTO_TEST_CASE(ron_gets_the_brackets_and_quotes_of_the_new_type) {
    BOOST_TEST(retyped("(v: [1, /* two */ 2])", "Vec<u8>", "'[u8; 2]'") == "(v: (1, /* two */ 2))");
    BOOST_TEST(retyped("(v: (1, 2))", "'(u8, u8)'", "Vec<String>") == R"((v: ["1", "2"]))");
    BOOST_TEST(retyped("(v: 1)", "u8", "{tuple_struct: [Option<u8>]}") == "(v: (Some(1)))");
    BOOST_TEST(retyped("(v: Some(/* one */ Id(1),))", "{type: 'Option<(u8)>'}", "Vec<u8>") == "(v: /* one */ [1])");
    BOOST_TEST(retyped(R"((v: "Idle"))", "String", "{enum: [Idle]}") == "(v: Idle)");
    BOOST_TEST(retyped("(v: Idle)", "{enum: [Idle]}", "String") == R"((v: "Idle"))");
    BOOST_TEST(retyped("(v: 'c')", "char", "String") == R"((v: "c"))");
    BOOST_TEST(retyped("(v: ())", "{struct: {}}", "{struct: {s: {enum: [Idle], fill: Idle}}}") == "(v: (s: Idle))");
}

BOOST_AUTO_TEST_CASE(a_field_that_was_left_out_keeps_the_default_that_it_had) {
    BOOST_TEST(retyped("{}", "{type: u8, default: 1}", "{type: u8, default: 2}", "a.json") == "{\n  \"v\": 1\n}");
    BOOST_TEST(retyped("{}", "{type: u8, default: 1}", "{type: u8, fill: 2}", "a.json") == "{\n  \"v\": 1\n}");
    BOOST_TEST(retyped("{}", "{type: u8, default: 1}", "{type: u16, default: 1}", "a.json") == "{}");
    BOOST_TEST(retyped("{}", "{type: u8, optional: true}", "u8", "a.json") ==
               ".: cannot fill v: it has no value here\n");
    BOOST_TEST(contains(migrated("a: 1", "root: {struct: {a: u8}}", "root: {struct: {a: u8, b: {type: u8, fill: x}}}"),
                        "cannot fill b with \"x\""));
}

BOOST_AUTO_TEST_CASE(variants_are_renamed_merged_and_followed_into_keys) {
    const std::string from =
        "root: 'Map<State, State>'\ntypes: {State: {enum: {Walk: null, Run: null, Hit: {dmg: u8}}}}";
    const std::string to =
        "root: 'Map<State, State>'\ntypes: {State: {enum: {Move: {was: [Walk, Run]}, Hurt: {was: Hit, damage: {type: "
        "u8, was: dmg}}}}}";
    BOOST_TEST(migrated("{Walk: Hit(dmg: 1)}", from, to, "a.ron") == "{Move: Hurt(damage: 1)}");
    BOOST_TEST(migrated("Run: !Hit {dmg: 1} # ow\n", from, to) == "Move: !Hurt {damage: 1} # ow\n");
    BOOST_TEST(migrated("Run: Run\nWalk: Run\n", from, to) ==
               "Walk: cannot rename: 'Run' and 'Walk' would both be 'Move'\n");
    BOOST_TEST(retyped("v: Gone", "{enum: [Gone, Here]}", "{enum: [Here]}") ==
               "v: cannot convert: there is no variant Gone any more\n");
}

BOOST_AUTO_TEST_CASE(a_variant_still_has_a_field_called_was_where_that_is_a_type) {
    const reflect::Schema schema =
        reflect::Schema::parse("types: {Old: u8, E: {enum: {A: {was: Old}, B: {was: [Old]}}}}");
    BOOST_TEST(schema.type("E").variants().at(0).payload->fields().at(0).name == "was");
    BOOST_TEST(!schema.type("E").variants().at(1).payload);
    BOOST_CHECK_THROW(std::ignore = reflect::Schema::parse("root: {tuple: [{type: u8, was: a}]}"), Error);
}

BOOST_AUTO_TEST_CASE(anchors_aliases_and_merge_keys_stay) {
    const std::string from = "root: Vec<U>\ntypes: {U: {struct: {health: u8, old: u8, id: u8}}}";
    const std::string to =
        "root: Vec<U>\ntypes: {U: {struct: {hp: {type: u8, was: health}, mp: {type: u8, fill: 5}, id: u8}}}";
    BOOST_TEST(migrated("- &base\n  health: 1  # low\n  old: 2\n  id: 1\n- *base\n- <<: *base\n  id: 2\n", from, to) ==
               "- &base\n  hp: 1  # low\n  mp: 5\n  id: 1\n- *base\n- <<: *base\n  id: 2\n");
}

BOOST_AUTO_TEST_CASE(components_follow_their_types_through_a_bevy_scene) {
    const std::string from = "include: bevy\ntypes: {game::Health: {struct: {hp: u8}}, game::Debug: {struct: {}}}";
    const std::string to =
        "include: bevy\ntypes: {rpg::Life: {was: game::Health, struct: {hp: u8, max: {type: Option<u8>, fill: 9}}}}";
    BOOST_TEST(
        migrated(
            R"((resources: {}, entities: {1: (components: {"game::Health": (hp: 1), "game::Debug": (), "x::Y": 1})}))",
            from,
            to) == R"((resources: {}, entities: {1: (components: {"rpg::Life": (hp: 1, max: Some(9)), "x::Y": 1})}))");
    BOOST_TEST(
        contains(migrated(R"((entities: {1: (components: {"game::Health": (hp: -1)})}))", from, to), "fits neither"));
    BOOST_TEST(differences(from, to) ==
               "migrates game::Debug: type removed\nmigrates rpg::Life: type renamed from game::Health\nfits "
               "rpg::Life.max: added, Option<u8>\n");
}

BOOST_AUTO_TEST_CASE(rules_give_types_to_the_scripts_of_a_unity_scene) {
    const std::string head =
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &1\nGameObject:\n  m_Name: Door #1\n--- !u!114 "
        "&2\nMonoBehaviour:\n  m_Name: \n";
    const std::string rule =
        "include: unity\nrules: [{path: '[*].MonoBehaviour', type: Script}]\ntypes: {Script: {open: true, struct: ";
    BOOST_TEST(migrated(head + "  speed: 1.10\n", rule + "{speed: f32}}}",
                        rule + "{pace: {type: f32, was: speed}, to: {fill: {fileID: 0}}}}}") ==
               head + "  pace: 1.10\n  to: {fileID: 0}\n");
}

BOOST_AUTO_TEST_CASE(each_document_of_a_stream_and_json5_keep_their_ways) {
    const std::string from = "root: {struct: {a: u8}}";
    const std::string to = "root: {struct: {b: {type: u8, was: a}, c: {type: String, fill: x}}}";
    BOOST_TEST(migrated("a: 1\n---\na: 2\n", from, to) == "b: 1\nc: x\n---\nb: 2\nc: x\n");
    BOOST_TEST(migrated("{\"a\":1}\n{\"a\":2}\n", from, to) == "{\"b\":1,\"c\":\"x\"}\n{\"b\":2,\"c\":\"x\"}\n");
    BOOST_TEST(migrated("{a: 0x10, /* hex */}", from, to, "a.json5") == "{b: 0x10, c: \"x\", /* hex */}");
}

BOOST_AUTO_TEST_CASE(a_reference_that_the_migration_would_leave_dangling_is_refused) {
    const std::string units = "{type: 'Map<Entity, any>', defines: entities}";
    BOOST_TEST(contains(
        migrated("{a: {1: x}, b: {2: y}, at: 2}", "root: {struct: {a: " + units + ", b: " + units + ", at: Entity}}",
                 "root: {struct: {a: " + units + ", at: Entity}}", "a.yaml"),
        "at: in the result: "));
}

BOOST_AUTO_TEST_CASE(a_change_of_type_breaks_files_exactly_if_some_value_no_longer_fits) {
    const auto effect = [](const std::string& from, const std::string& to) {
        const std::string all = differences("root: " + from, "root: " + to);
        return contains(all, "refuses")    ? "refuses"
               : contains(all, "migrates") ? "migrates"
               : all.empty()               ? "same"
                                           : "fits";
    };
    for (const auto& [from, to, expected] : std::initializer_list<std::array<std::string, 3>>{
             {"u8", "i16", "fits"},
             {"u8", "i8", "refuses"},
             {"i8", "u64", "refuses"},
             {"u64", "f32", "fits"},
             {"f64", "f32", "refuses"},
             {"char", "String", "fits"},
             {"u8", "String", "migrates"},
             {"u8", "any", "fits"},
             {"any", "u8", "refuses"},
             {"u8", "Option<u16>", "fits"},
             {"Option<u8>", "u8", "refuses"},
             {"{tuple_struct: [u8]}", "u8", "migrates"},
             {"'[u8; 2]'", "Vec<u8>", "fits"},
             {"Vec<u8>", "'[u8; 2]'", "refuses"},
             {"'(u8, i8)'", "Vec<u8>", "refuses"},
             {"Box<u8>", "u8", "same"},
             {"'Map<u8, u8>'", "'Map<u16, u8>'", "fits"},
             {"u64", "Entity", "refuses"},
             {"u8", "{one_of: [String, u16]}", "fits"},
             {"{one_of: [String, u8]}", "u8", "refuses"},
             {"{one_of: ['[u8; 2]', '[u8; 3]', any]}", "{one_of: ['[u8; 2]', '[u8; 3]', any]}", "same"},
             {"{one_of: [{tuple_struct: ['[u8; 2]']}, any]}", "{one_of: [{tuple_struct: ['[u8; 2]']}, any]}", "same"},
             {"{enum: [A]}", "{enum: [A, B]}", "fits"},
             {"{enum: [A, B]}", "{enum: [A]}", "refuses"},
             {"{enum: [A]}", "{enum: {A: [u8]}}", "refuses"},
             {"{struct: {a: u8}, open: true}", "{struct: {a: u8}}", "refuses"},
             {"{struct: {a: u8}, partial: true}", "{struct: {a: u8}}", "refuses"},
             {"{struct: {a: u8}}", "{struct: {}, open: true}", "fits"},
             {"Vec<any>", "{type: Vec<any>, key: id}", "fits"},
             {"Vec<any>", "{type: Vec<any>, unique: id}", "refuses"}}) {
        BOOST_TEST(effect(from, to) == expected, from << " -> " << to << ": " << effect(from, to));
    }
}

BOOST_AUTO_TEST_CASE(only_types_that_a_file_can_hold_break_it) {
    BOOST_TEST(differences("root: A\ntypes: {A: {struct: {next: Option<A>}}, Unused: u16}",
                           "root: B\ntypes: {B: {struct: {next: Option<B>}}, Unused: u8}") ==
               "fits (root): A -> B\nfits (root).next: A -> B\nfits A: type removed\nfits B: type added\nfits Unused: "
               "u16 -> u8\n");
    BOOST_TEST(differences("types: {A: u16}", "types: {A: u8}") == "refuses A: u16 -> u8\n");
    BOOST_TEST(differences("rules: [{path: a, type: u16}]", "rules: [{path: a, type: u8, noise: 1}]") ==
               "fits (rule) a: noise: not set -> 1\nrefuses (rule) a: u16 -> u8\n");
}

BOOST_AUTO_TEST_CASE(no_preset_differs_from_itself) {
    for (const PresetSummary& preset : list_presets())
        BOOST_TEST(diff_schemas(reflect::Schema::preset(preset.name), reflect::Schema::preset(preset.name))
                       .write(Format::text) == "");
}

BOOST_AUTO_TEST_CASE(real_registries_differ_from_each_other_and_not_from_themselves) {
    const std::optional<std::filesystem::path> corpus = corpus_or_skip();
    if (!corpus) return;
    std::vector<reflect::Schema> registries;
    for (const auto& file : std::filesystem::directory_iterator(*corpus / "bevy/schema")) {
        registries.push_back(reflect::Schema::load(file));
        BOOST_TEST(diff_schemas(registries.back(), reflect::Schema::load(file)).write(Format::text) == "");
    }
    BOOST_TEST(diff_schemas(registries.at(0), registries.at(1)).breaks_files());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
