#include <boost/test/unit_test.hpp>

#include "support/reading.hpp"
#include "support/shorthand.hpp"
#include "syntax/json/lenient_dialect.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(lenient_json)

std::string read(std::string text) {
    return read_or_refuse(std::move(text), Syntax::json);
}

PatchScript json_patch_of(std::string before, std::string after) {
    return patch_of(
        compared(document_of(std::move(before), Syntax::json), document_of(std::move(after), Syntax::json)));
}

BOOST_AUTO_TEST_CASE(json5_is_read) {
    BOOST_TEST(read("// a\n{a: 1, $b_2: 'it\\'s \"x\"', é\\u0041: [1,], 'c d': null,\u00A0true: true,}") ==
               R"({"a":1,"$b_2":"it's \"x\"","éA":[1],"c d":null,"true":true})");
    BOOST_TEST(read("[0xFF, -0Xa, +1, .5, -.5e1, 5., +Infinity, -NaN]") ==
               R"([255,-10,1,0.5,-0.5e1,5.0,"Infinity","NaN"])");
    BOOST_TEST(read("['a\\\nb\\\r\nc', '\\x41\\v\\0\\q']") == R"(["abc","A\u000b\u0000q"])");
}

BOOST_AUTO_TEST_CASE(strings_may_hold_line_breaks_tabs_and_half_a_pair) {
    BOOST_TEST(read("[\"a\n b\r\nc\td\"]") == R"(["a\n b\nc\td"])");
    BOOST_TEST(read(R"(["Ab\uD83D", "\udc00\ud83d\ude00"])") == R"(["Ab\ud83d","\udc00😀"])");
    BOOST_TEST(changes(R"(["\ud83d"])", R"(["\ud83e"])") != "");
}

BOOST_AUTO_TEST_CASE(a_file_that_neither_reading_takes_gets_the_strict_error) {
    for (const char* rest :
         {"", "01}", "0x}", "b}", "'b}", "1 b: 2}", ",}", "'\\1'}", "'\\u12'}", "1} 2", "'\r'}", "+}"})
        BOOST_TEST(read(std::string("{a: ") + rest) == "a.json:1:2: expected a key in double quotes, found 'a'");
}

BOOST_AUTO_TEST_CASE(it_gives_the_values_of_the_strict_reading_wherever_that_succeeds) {
    TextDice dice(8);
    for (int round = 0; round < 500; ++round) {
        const std::string text = dice.value(Syntax::json, 3);
        BOOST_TEST_REQUIRE(!document_of(text, Syntax::json).dialect().is_lenient);
        BOOST_TEST_REQUIRE(to_json(Document::parse_in(json::lenient_dialect, Source("a", text)).root()) == read(text));
    }
}

BOOST_AUTO_TEST_CASE(with_no_extension_it_wins_over_yaml_only_where_they_disagree) {
    BOOST_CHECK(document("{hp: 1}").syntax() == Syntax::yaml);
    BOOST_TEST(read_or_refuse("{hp:1}") == R"({"hp":1})");
    BOOST_TEST(read_or_refuse("{hp: 1 // low\n}") == R"({"hp":1})");
    BOOST_TEST(values_of(document("{hp:1}", "a.yaml")) == R"({"hp:1":null})");
}

BOOST_AUTO_TEST_CASE(a_patch_gives_the_new_file_and_back) {
    const std::string before = "{\n  name: 'axe', // a\n  about: 'one\n two',\n  nick: '\\ud83d',\n  mask: 0xF,\n}\n";
    const std::string after =
        "{\n  name: \"pick\", // a\n  about: 'one\n three',\n  nick: '\\ud83e',\n  mask: 0xFF,\n"
        "  'a b': {\n    c: [+1, .5],\n    d: 'x\n  y',\n  },\n}\n";
    const PatchScript patch = json_patch_of(before, after);
    BOOST_TEST(patched(before, patch) == after);
    BOOST_TEST(patched(after, stored(inverse(patch))) == before);
}

BOOST_AUTO_TEST_CASE(a_bare_key_among_quoted_ones_is_deleted_and_comes_back_in_quotes) {
    for (const std::string key : {"hp", "true", "NaN", "$a"}) {
        const std::string before = R"({"a": .5, "b": 1, )" + key + ": 2}";
        const std::string after = R"({"a": .5, "b": 1})";
        const PatchScript patch = json_patch_of(before, after);
        BOOST_TEST(patched(before, patch) == after);
        BOOST_TEST(patched(after, stored(inverse(patch))) == R"({"a": .5, "b": 1, ")" + key + R"(": 2})");
    }
}

BOOST_AUTO_TEST_CASE(new_values_take_the_style_of_their_file) {
    const std::string strict = "{\n  \"a\": \"x\"\n}";
    const std::string strict_after = "{\n  \"a\": \"it's\",\n  \"b\": {\n    \"c d\": 255,\n    \"e\": \"y\"\n  }\n}";
    const std::string json5 = "// a\n{\n  a: 'x',\n}";
    const std::string json5_after = "// a\n{\n  a: 'it\\'s',\n  b: {\n    'c d': 255,\n    e: 'y',\n  },\n}";
    BOOST_TEST(patched(json5, json_patch_of(strict, strict_after)) == json5_after);
    BOOST_TEST(patched(strict, json_patch_of(json5, replace_all(json5_after, "255", "0xFF"))) == strict_after);
}

BOOST_AUTO_TEST_CASE(a_string_of_several_lines_keeps_its_value_at_another_depth) {
    const PatchScript patch = json_patch_of("{\n  \"a\": 1\n}", "{\n  \"a\": [\n    \"x\n  y\"\n  ]\n}");
    BOOST_TEST(read(patched("  {\n    \"a\": 1,\n    \"b\": \"\t\"\n  }", patch)) == R"({"a":["x\n  y"],"b":"\t"})");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
