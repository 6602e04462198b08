#include <boost/test/unit_test.hpp>

#include "support/reading.hpp"
#include "support/shorthand.hpp"
#include "syntax/equality.hpp"
#include "syntax/ron/scalars.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(ron_reader)

std::string read(std::string text) {
    return read_or_refuse(std::move(text), Syntax::ron);
}

BOOST_AUTO_TEST_CASE(containers_may_have_names_and_trailing_commas) {
    BOOST_TEST(read("(a: [1, 2,], b: {1: (), (2, 3): X}, c: (4, 5,),)") ==
               R"({"a":[1,2],"b":{"1":[],"[2,3]":"X"},"c":[4,5]})");
    BOOST_TEST(read("[Hit (dmg: 3), Px(4.0), Move(1, 2), Some(Some(5)), None, true, Idle]") ==
               R"([{"Hit":{"dmg":3}},{"Px":4.0},{"Move":[1,2]},5,null,true,"Idle"])");
}

BOOST_AUTO_TEST_CASE(attributes_comments_and_rare_blanks_are_skipped) {
    BOOST_TEST(read("#![enable(implicit_some, unwrap_newtypes,)]\n# ! [ type = \"a::B\" ]\n#![schema = \"s\"] 1") ==
               "1");
    BOOST_TEST(read("/* a /* nested */ b */ (a /* c */ : // d\n 1\v\f\u0085\u200E\u2028) // e") == R"({"a":1})");
}

BOOST_AUTO_TEST_CASE(numbers_take_every_spelling) {
    BOOST_TEST(read("[+1, -0x1F, 0o17, 0b1_01, 1_000, 7u8, -7i128, 0xffu8, 0x1f32, b'a', 007]") ==
               "[1,-31,15,5,1000,7,-7,255,7986,97,7]");
    BOOST_TEST(read("[1., .5, -1.5e-3, 1E+2, 1_0.0_1, 2f32, 2.5f64]") == "[1.0,0.5,-1.5e-3,1E+2,10.01,2,2.5]");
    BOOST_TEST(read("[inf, -inf, +inf, NaN, -NaN, inff32, info]") ==
               R"(["Infinity","-Infinity","Infinity","NaN","NaN","Infinity","info"])");
    BOOST_TEST(read("[1..4, 1..=4, 1.., ..4, ..=4, .., -1.5..2.5]") ==
               R"(["1..4","1..=4","1..","..4","..=4","..","-1.5..2.5"])");
}

BOOST_AUTO_TEST_CASE(strings_and_characters_take_every_spelling) {
    BOOST_TEST(read(R"(["\"\'\\\n\r\t\0", "\x41\xC3\xA9\u{1F600}", 'é', '\'', '"'])") ==
               R"(["\"'\\\n\r\t\u0000","Aé😀","é","'","\""])");
    BOOST_TEST(read("[\"a\nb\", '\n']") == R"(["a\nb","\n"])");
    BOOST_TEST(read(R"([r"a\n", r##"b"#c"##, b"\xFFa", br#"d"#])") == R"(["a\\n","b\"#c","ÿa","d"])");
}

BOOST_AUTO_TEST_CASE(names_may_be_raw_or_beyond_ascii) {
    BOOST_TEST(read("(r#type: r#a.b+c-1, größe: Über(1), _1: r#1(2), r: b)") ==
               R"({"type":"a.b+c-1","größe":{"Über":1},"_1":{"1":2},"r":"b"})");
}

BOOST_AUTO_TEST_CASE(names_and_brackets_are_values) {
    const auto same = [](const char* a, const char* b) {
        return same_value(document_of(a, Syntax::ron).root(), document_of(b, Syntax::ron).root());
    };
    BOOST_TEST(same("A(x: 1, y: 0x10)", "A ( y: 16, x: 1.0, )"));
    BOOST_TEST(same(R"(r#"a"#)", R"("\x61")"));
    BOOST_TEST(!same("A(1)", "B(1)"));
    BOOST_TEST(!same("(1, 2)", "[1, 2]"));
    BOOST_TEST(!same("Some(1)", "1"));
    BOOST_TEST(!same("Idle", R"("Idle")"));
}

BOOST_AUTO_TEST_CASE(quoted_text_reads_back) {
    const std::string text("a\"'\\\n\x01\0é", 9);
    BOOST_TEST(document_of(ron::quote(text), Syntax::ron).root().text() == text);
    BOOST_TEST(document_of(ron::quote_bytes("ÿa"), Syntax::ron).root().text() == "ÿa");
}

BOOST_AUTO_TEST_CASE(each_fault_is_named) {
    BOOST_TEST(read("(a: 1 b: 2)") == "a.ron:1:7: expected ',' or ')', found 'b'");
    BOOST_TEST(read("(a: 1, 2)") == "a.ron:1:8: expected a field name or ')', found '2'");
    BOOST_TEST(read("{1 2}") == "a.ron:1:4: expected ':', found '2'");
    BOOST_TEST(read("[1,,]") == "a.ron:1:4: expected a value, found ','");
    BOOST_TEST(read("[0xG]") == "a.ron:1:2: expected a number, found '0xG'");
    BOOST_TEST(read("[1.5u8]") == "a.ron:1:2: expected a number, found '1.5u8'");
    BOOST_TEST(read("'ab'") == "a.ron:1:1: expected one character between single quotes");
    BOOST_TEST(read(R"("\u{d800}")") ==
               R"(a.ron:1:2: expected an escape such as \n, \x7f or \u{e9}, found an invalid one)");
    BOOST_TEST(read(R"("\xFF")") == "a.ron:1:1: invalid UTF-8 in this string");
    BOOST_TEST(read("b\"\xFF\"") == "a.ron:1:3: invalid UTF-8");
    BOOST_TEST(read("1 /* a") == "a.ron:1:3: expected this comment to be closed, found the end of the file");
    BOOST_TEST(read("1 2") == "a.ron:1:3: expected the end of the file, found '2'");
    BOOST_TEST(error_of([] { document_of("#![enable(implicit_som)] 1", Syntax::ron); }) ==
               "a.ron:1:11: error: expected a RON extension, found 'implicit_som'\n"
               "    1 | #![enable(implicit_som)] 1\n"
               "      |           ^\n"
               "  hint: did you mean 'implicit_some'?\n");
}

BOOST_AUTO_TEST_CASE(the_bounds_of_a_range_may_be_bytes) {
    BOOST_TEST(read("[b'A'..=b'Z', ..b'.', b'a'.., b'\\x00']") == R"(["65..=90","..46","97..",0])");
}

BOOST_AUTO_TEST_CASE(a_range_is_a_struct_of_start_and_end_in_other_syntaxes) {
    const std::string schema = "root: R\ntypes: {R: {struct: {r: {struct: {start: u8, end: u8}}}}}";
    const std::string json = R"({"r": {"start": 1, "end": 5}})";
    BOOST_TEST(changes("(r: 1..5)", json) == "");
    BOOST_TEST(changes(json, "(r: 1..=5)", {}, schema) == "");
    BOOST_TEST(changes("(r: 1..)", R"({"r": {"start": 1}})") == "");
    BOOST_TEST(changes("(r: 1..5)", "(r: 1..=5)") != "");
    BOOST_TEST(patched("(r: 1..=4)", patch_of("(r: 1..=4)", json)) == "(r: 1..=5)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
