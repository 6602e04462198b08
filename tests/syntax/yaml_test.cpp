#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "support/reading.hpp"
#include "support/shorthand.hpp"
#include "syntax/equality.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(yaml_reader)

std::string read(std::string text) {
    return read_or_refuse(std::move(text), Syntax::yaml);
}

BOOST_AUTO_TEST_CASE(scalars_follow_the_core_schema) {
    BOOST_TEST(read("[~, Null, TRUE, no, 0x1F, 0o17, +1, .5, -.inf, 1_000, '1', 1:30]") ==
               R"([null,null,true,"no",31,15,1,0.5,"-Infinity","1_000","1","1:30"])");
    BOOST_TEST(read("[007, 0000e000, !!int 007, !!str 1, ! 2, !!float '3']") == R"(["007","0000e000",7,"1","2",3])");
}

BOOST_AUTO_TEST_CASE(aliases_and_merge_keys_are_resolved) {
    BOOST_TEST(read("a: &a {x: 1, y: 2}\nb: *a\nc: {y: 3, <<: [*a, {x: 4, z: 5}]}\n'<<': 6") ==
               R"({"a":{"x":1,"y":2},"b":{"x":1,"y":2},"c":{"y":3,"x":1,"z":5},"<<":6})");
}

BOOST_AUTO_TEST_CASE(documents_complex_keys_and_repeated_keys_are_kept) {
    BOOST_TEST(read("--- 1\n---\n? [1, 2]\n: a\nk: 1\nk: 2\n...\n") == R"([1,{"[1,2]":"a","k":1,"k":2}])");
}

BOOST_AUTO_TEST_CASE(a_source_is_just_its_value) {
    const Document document =
        document_of("é: &x !t 'ü' # a\nb:\n  - 1  # b\n\n# c\nc: |\n  text\n\nd:\n", Syntax::yaml);
    const Node& root = document.root();
    BOOST_TEST(root.value(0).source() == "&x !t 'ü'");
    BOOST_TEST(root.value(0).content() == "'ü'");
    BOOST_TEST(root.value(1).source() == "- 1");
    BOOST_TEST(root.value(2).source() == "|\n  text");
    BOOST_TEST(document.place_of(root.value(3)).column == 3U);
}

BOOST_AUTO_TEST_CASE(unity_headers_give_tags_and_identities) {
    const Document scene = document_of(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &-12\nGameObject:\n  m_Name: \n"
        "--- !u!4 &9223372036854775807 stripped\r\nTransform: {fileID: 0}\n--- !u!1 &-12\nGameObject: {}\n");
    BOOST_TEST(to_json(scene.root()) ==
               R"([{"GameObject":{"m_Name":null}},{"Transform":{"fileID":0}},{"GameObject":{}}])");
    BOOST_TEST(scene.root().value(0).identity() == "-12");
    BOOST_TEST(scene.root().value(1).identity() == "9223372036854775807");
    BOOST_TEST(scene.root().value(1).tag() == "!u!4 stripped");
    BOOST_TEST(scene.root().value(2).identity() == "-12");
    BOOST_TEST(read("--- !u!21 &2100000\nMaterial: 1\n") == R"([{"Material":1}])");
    // Only the whole word, right after the anchor, belongs to the header.
    BOOST_TEST(read("--- !u!a&b &1 stripped\n") == "[null]");
    BOOST_TEST(read("--- !u!4 &1\tnot stripped\n") == R"(["not stripped"])");
    BOOST_TEST(read("--- !u!4 &1 strippedness\n") == R"(["strippedness"])");
}

BOOST_AUTO_TEST_CASE(tags_count_only_between_yaml_files) {
    const Document tagged = document_of("!type:Box {a: 1}", Syntax::yaml);
    BOOST_TEST(!same_value(tagged.root(), document_of("{a: 1}", Syntax::yaml).root()));
    BOOST_TEST(same_value(tagged.root(), document_of(R"({"a": 1.0})", Syntax::json).root()));
}

BOOST_AUTO_TEST_CASE(only_lf_and_crlf_end_a_line) {
    BOOST_TEST(document_of("a: b\u2028c\u0085d", Syntax::yaml).root().value(0).text() == "b\u2028c\u0085d");
}

BOOST_AUTO_TEST_CASE(a_spelled_string_reads_back) {
    TextDice dice(1);
    for (int round = 0; round < 1500; ++round) {
        const std::string text = dice.mutate(dice.one_of({"", "a", "1", "null", "a b"}),
                                             {":", " ", "#", "-", "'", "\"", "\\", "\n", "[", ",", "?", "\uFEFF", "é"});
        for (const Form form : {Form::plain, Form::single_quoted}) {
            const std::string in_flow = '[' + yaml::spell_string(text, form, true) + ']';
            const std::string in_block = "- " + yaml::spell_string(text, form, false);
            for (const std::string& list : {in_flow, in_block})
                BOOST_TEST_REQUIRE(read(list) == '[' + json_string(text) + ']');
        }
    }
}

BOOST_AUTO_TEST_CASE(the_forms_that_the_manual_lists_are_refused_and_their_substitutes_read) {
    for (const char* text :
         {"-\ta", "&a'b c", "{a\n: 1}", "[:a]", "[?a]", "{a:}", "--- >\ntext", "a\n...\nb", "...", "%FOO\n--- a"}) {
        BOOST_TEST(contains(read(text), ": expected "), text << " gives " << read(text));
    }
    BOOST_TEST(read(R"({a: , "": "\U0001F600"})") == R"({"a":null,"":"😀"})");
}

BOOST_AUTO_TEST_CASE(surrogate_escapes_are_decoded_only_in_double_quotes) {
    BOOST_TEST(read(R"(["é\uD83C\uDF89!", "\\uD83C", '\uD83C', \uDF89, "\ud83d"])") ==
               R"(["é🎉!","\\uD83C","\\uD83C","\\uDF89","\ud83d"])");
}

BOOST_AUTO_TEST_CASE(anchors_may_hold_punctuation) {
    BOOST_TEST(read("a: &role:boss {hp: 1}\nb: &role.boss 2\nc: &é/1 3\nd: [*role:boss, *role.boss, *é/1]\n"
                    "e: 'x *a.b'\nf: |\n  &c.d\n") ==
               R"({"a":{"hp":1},"b":2,"c":3,"d":[{"hp":1},2,3],"e":"x *a.b","f":"&c.d\n"})");
    const std::string before = "base: &role:boss\n  hp: 1\nx: *role:boss\n";
    const std::string after = replace_all(before, "1", "2");
    BOOST_TEST(patched(before, patch_of(before, after)) == after);
}

BOOST_AUTO_TEST_CASE(an_empty_key_is_null) {
    BOOST_TEST(read("é: 1\n: 2\nb:\n- : 3\n- {: 4}\n? c\n: 5\nd: |\n  : 6\n") ==
               R"({"é":1,"null":2,"b":[{"null":3},{"null":4}],"c":5,"d":": 6\n"})");
    BOOST_TEST(read(": 1\nb: ]").starts_with("a.yaml:2:4: expected a value"));
}

BOOST_AUTO_TEST_CASE(documents_that_hold_only_comments_are_no_changes) {
    for (const std::string_view keyed_by : {"", "apiVersion: v1\n"}) {
        // A document for each letter, and an empty one for each dot.
        const auto stream = [&](std::string_view kinds) {
            std::string text;
            for (const char kind : kinds)
                text += kind == '.' ? "---\n# Source: a\n" : fmt::format("---\n{}kind: {}\n", keyed_by, kind);
            return text;
        };
        BOOST_TEST(changes(stream("..AB") + "---\n", stream("AB")) == "");
        BOOST_TEST(changes(stream("..AB"), stream("AB..")) == "");
        BOOST_TEST(changes(stream("A"), stream(".A")) == "");
        BOOST_TEST(patched(stream(".A"), patch_of(stream(".A"), stream("A.B"))) ==
                   stream(keyed_by.empty() ? "A.B" : ".AB"));
    }
    const std::string two = "--- a\n--- b\n";
    BOOST_TEST(changes(two, two + "--- null\n") != "");
    BOOST_TEST(changes(patched(two, patch_of(two, two + "--- null\n")), two + "--- null\n") == "");
}

BOOST_AUTO_TEST_CASE(each_fault_is_named) {
    BOOST_TEST(read("a: *b") == "a.yaml:1:4: expected an anchor '&b' before this alias");
    BOOST_TEST(read("&x [*x]") == "a.yaml:1:5: this alias stands inside its own value");
    BOOST_TEST(read("<<: 1") == "a.yaml:1:5: expected a map, or a list of maps, after '<<'");
    BOOST_TEST(read("!!int x") == "a.yaml:1:1: expected a value that fits !!int, found 'x'");
    BOOST_TEST(read("a: \x01") == R"(a.yaml:1:4: expected printable text, found '\u0001')");
    BOOST_TEST(read("a: 'b") ==
               "a.yaml:1:6: expected a closing quote, found the end of the file (while scanning a "
               "quoted scalar from line 1)");
    BOOST_TEST(error_of([] { document_of("a:\n\tb: 1\n", Syntax::yaml); }) ==
               "a.yaml:2:1: error: expected a key or value, found '\\t'\n"
               "    2 |     b: 1\n"
               "      | ^~~~\n"
               "  hint: YAML is indented with spaces, not tabs\n");
    for (const char* text : {"a:\u00A01\nb: 2\n", "a: 1\nb:\u00A02\nc: 3\n"})
        BOOST_TEST(contains(error_of([&] { document_of(text, Syntax::yaml); }), "has a no-break space (U+00A0)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
