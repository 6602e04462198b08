#include <boost/test/unit_test.hpp>

#include "patch/compose.hpp"
#include "patch/standard.hpp"
#include "support/reading.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(unity_dialect)

/// An asset of one object with these fields.
std::string asset(const std::string& fields) {
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n" + fields;
}

std::string fields_read(const std::string& fields) {
    return to_json(document(asset(fields)).root().value(0).value(0));
}

std::string changes_of_field(const std::string& before, const std::string& after, const Options& options = {},
                             std::string_view schema = {}) {
    return changes(asset("  v: " + before + '\n'), asset("  v: " + after + '\n'), options, schema);
}

/// The fields of an asset after a JSON Patch has added `v` with this value.
std::string with_new_field(const std::string& json, const std::string& fields = "  a: 1\n") {
    const Document patch = document(R"([{"op":"add","path":"/0/MonoBehaviour/v","value":)" + json + "}]");
    return text_of(apply_json_patch(patch, document(asset(fields)))).substr(asset(fields).size());
}

BOOST_AUTO_TEST_CASE(only_unitys_own_spelling_of_a_number_is_a_number) {
    BOOST_TEST(fields_read("  v: [0, -0, 12, -0.25, 1.5e-10, 1e+10, true]\n") ==
               R"({"v":[0,-0,12,-0.25,1.5e-10,1e+10,true]})");
    BOOST_TEST(fields_read("  v: [1.10, 1.0, 1e000000, 0e000000, 0100000002000000, 0x10, +1, .5, null, ~, True]\n") ==
               R"({"v":["1.10","1.0","1e000000","0e000000","0100000002000000","0x10","+1",".5","null","~","True"]})");
}

BOOST_AUTO_TEST_CASE(an_empty_element_is_kept_in_a_value_that_a_patch_must_print_anew) {
    // Text with an anchor cannot be copied out of its file.
    const std::string file = asset("  names:\n  - &first a\n  - \n  more:\n  - - \n");
    for (const std::string& before : {std::string(), asset("  names: 0\n")})
        BOOST_TEST(to_json(document(patched(before, patch_of(before, file))).root()) == to_json(document(file).root()));
}

BOOST_AUTO_TEST_CASE(scalars_with_other_text_differ) {
    for (const auto& [before, after] : {std::pair("0e000000", "0e00000005000000"),
                                        {"1e000000", "1e00000000000000"},
                                        {"1.10", "1.1"},
                                        {"Door #1", "Door #2"},
                                        {"Door #1", "Door"},
                                        {"null", ""}}) {
        BOOST_TEST(contains(changes_of_field(before, after), "MonoBehaviour.v"), before << " and " << after);
    }
}

BOOST_AUTO_TEST_CASE(a_tolerance_a_type_or_noise_makes_a_decimal_a_number) {
    const Options tolerant{.tolerance = "0.01"};
    BOOST_TEST(changes_of_field("1.10", "1.101", tolerant) == "");
    BOOST_TEST(changes_of_field("1.1", "1.100", tolerant) == "");
    BOOST_TEST(changes_of_field("1.10", "1.20", tolerant) != "");
    BOOST_TEST(changes_of_field("1e000000", "1e00000000000000", tolerant) != "");
    BOOST_TEST(changes_of_field("1.10", "1.1", {}, "rules: [{path: '**.v', type: f32}]") == "");
    BOOST_TEST(changes_of_field("1.10", "1.1001", {}, "rules: [{path: '**.v', noise: 0.01}]").ends_with("(derived)\n"));
}

BOOST_AUTO_TEST_CASE(a_hash_sign_is_text_wherever_it_can_be_a_part_of_a_scalar) {
    BOOST_TEST(fields_read("  a: Door #1 #2\n  b: #fff\n  Key #3: 1\n  c:\n  - Wave #4\n  d: take\n    #5 too\n") ==
               R"({"a":"Door #1 #2","b":"#fff","Key #3":1,"c":["Wave #4"],"d":"take #5 too"})");
    BOOST_TEST(fields_read("  a: é #1\r\n  b: 'x #2'\r\n") == R"({"a":"é #1","b":"x #2"})");
    BOOST_TEST(fields_read("  # note\n  a: {x: 1} # note\n  b: 'x' # note\n  c: # note\n  - 1\n# note\n") ==
               R"({"a":{"x":1},"b":"x","c":[1]})");
}

BOOST_AUTO_TEST_CASE(text_that_starts_with_a_hash_sign_may_follow_an_anchor) {
    const std::string before = asset("  a: &first\n    #1\n  b: &second #2\n  c: 3\n");
    BOOST_TEST(to_json(document(before).root().value(0).value(0)) == R"({"a":"#1","b":"#2","c":3})");
    const std::string result = patched(before, patch_of(before, replace_all(before, "#2", "#4")));
    BOOST_TEST(to_json(document(result).root().value(0).value(0)) == R"({"a":"#1","b":"#4","c":3})");
}

BOOST_AUTO_TEST_CASE(a_meta_file_is_unitys_and_may_have_empty_keys) {
    const std::string meta =
        "fileFormatVersion: 2\nguid: 1e000000000000000000000000000000\nplatforms:\n"
        "- first:\n    : Any\n  second:\n    enabled: 0\nuserData: \n";
    BOOST_TEST(read_or_refuse(std::string(byte_order_mark) + meta) ==
               R"({"fileFormatVersion":2,"guid":"1e000000000000000000000000000000",)"
               R"("platforms":[{"first":{"":"Any"},"second":{"enabled":0}}],"userData":null})");
    for (const auto& [from, to] : {std::pair("enabled: 0", "enabled: 1"),
                                   {": Any", ": Editor"},
                                   {"    : Any", "    Any: "},
                                   {"userData: ", "- first:\n    : OSX\nuserData: x #7"}}) {
        const std::string edited = replace_all(meta, from, to);
        BOOST_TEST(patched(meta, patch_of(meta, edited)) == edited);
        BOOST_TEST(patched(edited, patch_of(edited, meta)) == meta);
    }
}

BOOST_AUTO_TEST_CASE(a_patch_carries_text_that_yaml_would_cut_short) {
    const std::string before = asset("  a: Door #1\n  b: \"\\uD83C\\uDF89\"\n");
    const std::string after =
        asset("  a: Door #2\n  c:\n    d: 1.10 #3\n") + "--- !u!1 &2\nGameObject:\n  e: Gate #4\n";
    const PatchScript patch = patch_of(before, after, {.match = Match::id});
    BOOST_TEST(patched(before, patch) == after);
    BOOST_TEST(patched(after, stored(inverse(patch))) == before);
    BOOST_TEST(patched(before, stored(one_way(patch))) == after);
    BOOST_TEST(patched(before, stored(compose(patch, patch_of(after, after + "  f: x #5\n")))) ==
               after + "  f: x #5\n");
    BOOST_TEST(contains(patched(replace_all(before, "#1", "#9"), patch), R"(expected "Door #1", found "Door #9")"));
}

BOOST_AUTO_TEST_CASE(new_references_and_vectors_are_in_braces_and_all_else_in_blocks) {
    BOOST_TEST(with_new_field(R"({"at":{"x":1,"y":2},"hp":{"min":0,"max":1},"to":[{"fileID":0}],"n":[1,2],"no":[]})") ==
               "  v:\n    at: {x: 1, y: 2}\n    hp:\n      min: 0\n      max: 1\n"
               "    to:\n    - {fileID: 0}\n    n:\n    - 1\n    - 2\n    no: []\n");
}

BOOST_AUTO_TEST_CASE(an_empty_map_that_is_filled_becomes_a_block) {
    const std::string before = asset("  levels: {}\n");
    const std::string after = asset("  levels:\n    PS4: 1\n    WebGL: 2\n");
    BOOST_TEST(patched(before, patch_of(before, after)) == after);
}

BOOST_AUTO_TEST_CASE(a_long_reference_wraps_unless_the_file_shows_otherwise) {
    const std::string json =
        R"([{"target":{"fileID":1234567890123456789,"guid":"0123456789abcdef0123456789abcdef","type":3}}])";
    const std::string start = "  - target: {fileID: 1234567890123456789, guid: 0123456789abcdef0123456789abcdef,";
    BOOST_TEST(with_new_field(json) == "  v:\n" + start + "\n      type: 3}\n");
    BOOST_TEST(with_new_field(json, "  a:\n" + start + " type: 3}\n") == "  v:\n" + start + " type: 3}\n");
}

BOOST_AUTO_TEST_CASE(new_strings_are_quoted_and_wrapped_as_unity_does) {
    BOOST_TEST(with_new_field(R"(["", null, "12", "yes", "Door #1", "#1", "a: b", " it's", "é▲🎉", "a\nb"])") ==
               "  v:\n  - \n  - \n  - 12\n  - yes\n  - Door #1\n  - '#1'\n  - 'a: b'\n  - ' it''s'\n"
               "  - \"\\xE9\\u25B2\\uD83C\\uDF89\"\n  - 'a\n\n    b'\n");
    BOOST_TEST(with_new_field(R"("")") == "  v: \n");
    const std::string line(74, 'w');
    BOOST_TEST(with_new_field('"' + line + " fits #next line\"") == "  v: " + line + " fits\n    #next line\n");
}

BOOST_AUTO_TEST_CASE(any_new_string_reads_back) {
    TextDice dice(5);
    for (int round = 0; round < 400; ++round) {
        const std::string text = dice.mutate(dice.one_of({"a b", "- a", "x: y", "a\nb"}),
                                             {":", " ", "#", " #", "-", "'", "\"", "\\", "\n", "[", "?", "\t", "é"});
        const std::string long_text = std::string(75, 'w').append(text).append(" ").append(text);
        for (const std::string& each : {text, long_text})
            BOOST_TEST_REQUIRE(fields_read(with_new_field(json_string(each))) == R"({"v":)" + json_string(each) + '}');
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
