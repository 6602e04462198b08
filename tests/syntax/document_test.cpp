#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "schema/config.hpp"
#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(documents)

/// The syntax that is found for a file, or its error.
std::string detected(const std::string& name, std::string text) {
    try {
        return std::string(name_of(Document::parse(Source(name, std::move(text))).syntax()));
    } catch (const Error& error) {
        return error.what();
    }
}

/// All that a reader says about a node.
std::string portrait(const Document& document, const Node& node) {
    const Span span = document.span_of(node);
    std::string text = fmt::format("({} {} {}-{} {} {}", static_cast<int>(node.shape()), static_cast<int>(node.form()),
                                   span.begin, span.end, node.tag(), node.text());
    for (const Node& child : node.children()) text += portrait(document, child);
    return text + ')';
}

/// A folded node that fails to open throws from here, as it must never do.
std::string outcome(const std::string& text, Syntax syntax, Folding folding) {
    std::optional<Document> document;
    const std::string error = error_of([&] { document = document_of(text, syntax, folding); });
    return document ? portrait(*document, document->root()) : error;
}

void check_spans(const Document& document, const Node& node) {
    BOOST_REQUIRE(document.source().holds(node.source()));
    for (const Node& child : node.children()) check_spans(document, child);
}

BOOST_AUTO_TEST_CASE(the_content_gives_the_syntax) {
    BOOST_TEST(detected("a.prefab", R"({"a": 1})") == "json");
    BOOST_TEST(detected("a.prefab", "%YAML 1.1\n--- !u!1 &1\nA: 1\n") == "yaml");
    BOOST_TEST(detected("a", "// note\n[1]") == "json");
    BOOST_TEST(detected("a", "{a: 1}") == "yaml");
    BOOST_TEST(detected("a", "# note\n- 1") == "yaml");
    BOOST_TEST(detected("a", "// note\nWorld (a: 1)") == "ron");
    BOOST_TEST(detected("a", "#![enable(implicit_some)]\n[1]") == "ron");
    BOOST_TEST(detected("a", R"({"a": Some(1)})") == "ron");
    BOOST_TEST(detected("a", "{1: 2}") == "ron");
    BOOST_TEST(detected("a", R"({"a": Idle, "b": None})") == "ron");
    BOOST_TEST(detected("a", R"({"a": [0x1F, 2u8]})") == "ron");
    BOOST_TEST(detected("a", "[Idle, Hit]") == "yaml");
    BOOST_TEST(detected("a", "// note\n[Idle, Hit]") == "ron");
    BOOST_TEST(detected("a", "speed (m/s): 3") == "yaml");
}

BOOST_AUTO_TEST_CASE(the_extension_helps_in_any_letter_case) {
    BOOST_TEST(detected("A.RON", "[1]") == "ron");
    BOOST_TEST(detected("é.Yml", "[1]") == "yaml");
    BOOST_TEST(detected("a.json", "a: 1") == "yaml");
}

BOOST_AUTO_TEST_CASE(damaged_json_is_not_taken_for_yaml) {
    BOOST_TEST(detected("a", R"({"a": tru})") == "a:1:7: expected a value, found 'tru'");
    BOOST_TEST(detected("a", R"({"a": 1 "b": 2})") == R"(a:1:9: expected ',' or '}', found '"')");
    BOOST_TEST(detected("a", R"({"a": True})") == "a:1:7: expected a value, found 'True'");
    BOOST_TEST(detected("a.JSON", "{a: b}") == "a.JSON:1:2: expected a key in double quotes, found 'a'");
    BOOST_TEST(detected("a", "(a: 1") == "a:1:6: expected ',' or ')', found the end of the file");
}

BOOST_AUTO_TEST_CASE(an_empty_file_is_absent) {
    for (const char* text : {"", " \n", "\xEF\xBB\xBF", "# note\n", "// note"})
        BOOST_CHECK(document_of(text).root().shape() == Shape::absent);
}

BOOST_AUTO_TEST_CASE(line_ends_and_encodings_change_no_value) {
    for (const std::string text :
         {"{\n\"é\": [1, // a\n\"😀\"]\n}\n", "é:\n- 1 # a\n- >-\n  😀\n", "(\né: [1, // a\n\"😀\"])\n"}) {
        for (const std::string& variant : {text, replace_all(text, "\n", "\r\n"), text.substr(0, text.size() - 1)}) {
            const std::string marked = std::string(byte_order_mark) + variant;
            for (const std::string& bytes : {variant, marked, encode(marked, Encoding::utf16_little_endian),
                                             encode(marked, Encoding::utf16_big_endian)}) {
                BOOST_TEST(read_or_refuse(bytes) == R"({"é":[1,"😀"]})");
                BOOST_TEST(document_of(bytes).source().bytes() == bytes);
            }
        }
    }
    BOOST_TEST(read_or_refuse("\xFF\xFE\x31") == "a:1:1: invalid UTF-16: half of a character is missing");
}

BOOST_AUTO_TEST_CASE(a_bare_carriage_return_never_hides_values) {
    const std::string refusal = "expected a line to end with LF or CRLF, found a CR alone";
    BOOST_TEST(read_or_refuse("# a\rb: 1\r") == "a:1:4: " + refusal);
    BOOST_TEST(read_or_refuse("// a\r[1]\r") == "a:1:5: " + refusal);
    BOOST_TEST(read_or_refuse("[1, // a\r2\n]", Syntax::json) == "a.json:1:9: " + refusal);
    BOOST_TEST(read_or_refuse("// a\r(b: 1)\r", Syntax::ron) == "a.ron:1:5: " + refusal);
    BOOST_CHECK_THROW(static_cast<void>(Config::parse(Source("m.yaml", "# a\rb: 1\r"))), Error);
    BOOST_TEST(read_or_refuse("[1,\r2]\r") == "[1,2]");
    BOOST_TEST(read_or_refuse("/* // */\r[1]", Syntax::json) == "[1]");
}

BOOST_AUTO_TEST_CASE(zeros_that_a_crash_left_do_not_pass_for_a_comment) {
    BOOST_TEST(read_or_refuse(std::string("1 // a\0\0", 8), Syntax::json) ==
               R"(a.json:1:7: expected the text of a comment, found '\u0000')");
}

BOOST_AUTO_TEST_CASE(a_byte_order_mark_is_not_taken_for_indentation) {
    BOOST_TEST(read_or_refuse("a:\n\uFEFFb: 1\n", Syntax::yaml) ==
               "a.yaml:2:1: expected a byte order mark only at the start of the file, found one here");
}

BOOST_AUTO_TEST_CASE(conflict_markers_are_named) {
    for (const Syntax syntax : {Syntax::json, Syntax::yaml, Syntax::ron}) {
        BOOST_TEST(read_or_refuse("[\n<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n]", syntax)
                       .ends_with(":2:1: expected a value, found a conflict marker left by a merge"));
    }
}

BOOST_AUTO_TEST_CASE(nesting_stops_at_512) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    for (const Syntax syntax : {Syntax::json, Syntax::yaml, Syntax::ron}) {
        for (const Folding folding : {Folding::never, Folding::always}) {
            BOOST_TEST(to_json(document_of(nested(512), syntax, folding).root()) == nested(512));
            for (const std::size_t depth : {513U, 100'000U}) {
                BOOST_TEST(contains(outcome(nested(depth), syntax, folding),
                                    ":1:513: error: the nesting limit is reached: values may be nested 512 deep\n"));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(aliases_may_not_explode) {
    std::string text = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (int level = 1; level < 30; ++level)
        text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
    BOOST_TEST(
        read_or_refuse(text).ends_with("the alias expansion limit is reached: aliases may not expand a file more than "
                                       "100-fold and past 1,000,000 nodes"));
}

BOOST_AUTO_TEST_CASE(json_or_ron_cut_at_any_byte_is_refused) {
    for (const std::string text :
         {R"({"a": [1.5e-3, true, null, "é\u00e9\ud83d\ude00"], /* b */ "c": {"d": -Infinity}})",
          R"~((a: [0x1F, 'é', r#"b"#, "\u{e9}"], /* c */ d: {1: Some(E(f: 1..=2))}))~"}) {
        const Syntax syntax = document_of(text).syntax();
        for (std::size_t size = 1; size < text.size(); ++size) {
            const std::string cut = text.substr(0, size);
            BOOST_TEST(read_or_refuse(cut).starts_with("a:1:"), cut);
            BOOST_TEST(contains(outcome(cut, syntax, Folding::always), ": error: "), cut);
        }
    }
}

BOOST_AUTO_TEST_CASE(yaml_that_is_cut_or_damaged_is_read_or_refused_with_a_place) {
    const std::string text =
        "%TAG !u! tag:x,1:\n--- !u!1 &1 stripped\né: &a {b: [1, c: 2, ? d], e: }\nf: !t |+\n  g\n\n? - h\n: *a\n"
        "i:\n  <<: *a\n  j: \"k\\n\"\nl:\n- &m\n- >\n  n\n...\n";
    const auto check = [](const std::string& variant) {
        BOOST_TEST_INFO(variant);
        try {
            const Document document = document_of(variant, Syntax::yaml);
            check_spans(document, document.root());
        } catch (const Error& error) {
            BOOST_TEST_REQUIRE(error.diagnostics()[0].place.line > 0U);
        }
    };
    for (std::size_t size = 0; size <= text.size(); ++size) check(text.substr(0, size));
    TextDice dice(1);
    for (int round = 0; round < 1500; ++round)
        check(dice.mutate(text,
                          {"\n", " ", ":", "- ", "? ", "[", "}", ",", "&a", "*a", "!", "|", "#", "'", "\t", "\uFEFF"}));
}

BOOST_AUTO_TEST_CASE(skimming_gives_the_verdict_and_the_nodes_of_a_full_parse) {
    TextDice dice(2);
    for (const Syntax syntax : {Syntax::json, Syntax::ron}) {
        int refused = 0;
        constexpr int rounds = 2500;
        for (int round = 0; round < rounds; ++round) {
            std::string text = dice.value(syntax, 3);
            // Some containers must be too large to stay folded.
            if (round % 50 == 0) text = fmt::format("[{0},{1}{{\"a\":{1}{0}}}]", text, std::string(fold_below, ' '));
            text = dice.mutate(
                text, {",", ":", "\"",   "\\",   "[",       "]",       "{",  "}",  "(",    ")", "\n", "0",  "-",
                       ".", "e", "\xC3", "\x01", "\\u00e9", "\\ud800", "/*", "//", "/**/", "'", "t",  "r#", {"\0", 1}});
            const std::string expected = outcome(text, syntax, Folding::never);
            BOOST_TEST_INFO(text);
            BOOST_TEST_REQUIRE(outcome(text, syntax, Folding::always) == expected);
            refused += expected.starts_with('(') ? 0 : 1;
        }
        BOOST_TEST(refused > rounds / 4);
        BOOST_TEST(refused < rounds * 3 / 4);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
