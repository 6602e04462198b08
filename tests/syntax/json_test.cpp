#include <boost/test/unit_test.hpp>

#include "base/platform/byte_search.hpp"
#include "support/reading.hpp"
#include "syntax/json/skim.hpp"
#include "syntax/scan.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(json_reader)

std::string read(std::string text) {
    return read_or_refuse(std::move(text), Syntax::json);
}

std::string read_strictly(std::string text) {
    try {
        return to_json(Document::parse_in(dialect_of(Syntax::json), Source("a.json", std::move(text))).root());
    } catch (const Error& error) {
        return error.what();
    }
}

BOOST_AUTO_TEST_CASE(comments_trailing_commas_and_special_numbers_are_read) {
    BOOST_TEST(read("// a\n{\"a\": /* b */ [1, 2,], \"c\": {},} // d") == R"({"a":[1,2],"c":{}})");
    BOOST_TEST(read("[NaN, -Infinity, Inf]") == R"(["NaN","-Infinity","Infinity"])");
}

BOOST_AUTO_TEST_CASE(numbers_keep_their_digits) {
    const std::string numbers = "[18446744073709551616,-0,1.50E+03,1e400,0e400," + std::string(400, '9') + ']';
    BOOST_TEST(read(numbers) == numbers);
}

BOOST_AUTO_TEST_CASE(escapes_are_decoded) {
    BOOST_TEST(document_of(R"("\u00e9\ud83d\ude00\/\n")").root().text() == "é😀/\n");
}

BOOST_AUTO_TEST_CASE(lines_of_values_are_a_list) {
    BOOST_TEST(read("{\"a\":1}\n\n{\"a\":2}\r\n3") == R"([{"a":1},{"a":2},3])");
}

BOOST_AUTO_TEST_CASE(an_error_shows_its_place_and_a_hint) {
    BOOST_TEST(error_of([] { document_of("{\n  \"hp\": [1,", Syntax::json); }) ==
               "a.json:2:12: error: expected a value, found the end of the file\n"
               "    2 |   \"hp\": [1,\n"
               "      |            ^\n"
               "  hint: the file seems to be cut off\n");
}

BOOST_AUTO_TEST_CASE(each_fault_is_named) {
    BOOST_TEST(read_strictly("{a: 1}") == "a.json:1:2: expected a key in double quotes, found 'a'");
    BOOST_TEST(read(R"({"a" 1})") == "a.json:1:6: expected ':' after the key, found '1'");
    BOOST_TEST(read(R"({"a": 1 "b": 2})") == R"(a.json:1:9: expected ',' or '}', found '"')");
    BOOST_TEST(read("[1 2]") == "a.json:1:4: expected ',' or ']', found '2'");
    BOOST_TEST(read_strictly("[1.]") == "a.json:1:4: expected a digit, found ']'");
    BOOST_TEST(read("[tru]") == "a.json:1:2: expected a value, found 'tru'");
    BOOST_TEST(read("[NInf]") == "a.json:1:2: expected a value, found 'NInf'");
    BOOST_TEST(read("[1] [2]") == "a.json:1:5: expected the end of the file, found '['");
    BOOST_TEST(read_strictly("[\"a\n\"]") ==
               "a.json:1:4: expected the string's closing quote, found the end of the line");
    BOOST_TEST(read_strictly(R"(["\q"])") ==
               R"(a.json:1:3: expected an escape such as \n, \\ or \u00e9, found an invalid one)");
    BOOST_TEST(read_strictly(R"(["\udc00"])") ==
               "a.json:1:3: expected a whole character, found half of a surrogate pair");
    BOOST_TEST(read("[\"\xFF\"]") == "a.json:1:3: invalid UTF-8");
    BOOST_TEST(read("[1 /* a") == "a.json:1:4: expected a whole comment, found '/'");
    BOOST_TEST(read(std::string("[1]\0x", 5)) == R"(a.json:1:4: expected the end of the file, found '\u0000')");
}

BOOST_AUTO_TEST_CASE(the_vector_scan_stops_where_the_bytewise_one_does) {
    for (int byte = 0; byte < 256; ++byte) {
        for (std::size_t at = 0; at < 35; ++at) {
            const Source source("a", std::string(at, 'a') + static_cast<char>(byte) + "bc");
            const char* const expected = platform::skip_ascii_text_bytewise<'"', '\\'>(source.text().data());
            BOOST_REQUIRE(platform::skip_plain_string(source.text().data()) == expected);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_peek_agrees_with_a_full_parse) {
    TextDice dice(3);
    int found = 0;
    for (int round = 0; round < 2000; ++round) {
        const Document document = document_of(dice.value(Syntax::json, 2), Syntax::json, Folding::always);
        const auto peeked = document.root().is_folded() ? json::peek(document.root(), "id") : std::nullopt;
        if (!peeked) continue;
        BOOST_TEST_REQUIRE(peeked->source().data() == document.root().find("id")->source().data());
        ++found;
    }
    BOOST_TEST(found > 20);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
