#include "base/text.hpp"

#include <boost/test/unit_test.hpp>

#include "base/unicode.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(text)

BOOST_AUTO_TEST_CASE(what_could_steer_a_terminal_is_escaped) {
    BOOST_TEST(printable("é\x1b[2J\n\xC2\x9B\xFF") == R"(é\u001b[2J\n\u009b\xff)");
    BOOST_TEST(json_string("a\"\\\t\x01") == R"("a\"\\\t\u0001")");
}

BOOST_AUTO_TEST_CASE(text_is_cut_between_characters) {
    BOOST_TEST(abbreviate("éééééé", 6) == "éééééé");
    BOOST_TEST(abbreviate("ééééééé", 6) == "ééé...");
}

BOOST_AUTO_TEST_CASE(only_a_near_word_is_suggested) {
    const std::vector<std::string> fields{"health", "speed"};
    BOOST_TEST(did_you_mean("haelth", fields) == "did you mean 'health'?");
    BOOST_TEST(did_you_mean("mana", fields) == "");
    BOOST_TEST(suggest_one_of("mana", fields) == "the choices are health, speed");
}

BOOST_AUTO_TEST_CASE(characters_survive_utf8_and_utf16) {
    std::string characters(byte_order_mark);
    for (char32_t value = 0; value <= 0x10FFFF; value += value < 0x900 ? 1 : 97) {
        if (value >= 0xD800 && value <= 0xDFFF) continue;
        const std::size_t start = characters.size();
        append_utf8(characters, value);
        BOOST_REQUIRE(first_code_point(std::string_view(characters).substr(start)).value == value);
    }
    BOOST_TEST(!find_invalid_utf8(characters));
    for (const Encoding encoding : {Encoding::utf16_little_endian, Encoding::utf16_big_endian}) {
        const std::string bytes = encode(characters, encoding);
        BOOST_CHECK(decode_utf16(bytes, detect_encoding(bytes)).text == characters);
    }
}

BOOST_AUTO_TEST_CASE(invalid_utf8_is_found_at_any_offset) {
    for (const char* bad : {"\x80", "\xC0\xAF", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"}) {
        for (std::size_t at = 0; at < 70; ++at)
            BOOST_TEST_REQUIRE(find_invalid_utf8(std::string(at, 'a') + bad + std::string(40, 'a')).value() == at);
    }
}

BOOST_AUTO_TEST_CASE(a_character_is_valid_at_any_offset_and_a_byte_after_it_is_not) {
    for (std::size_t at = 0; at < 70; ++at) {
        const std::string text = std::string(at, 'a') + "\xF0\x9F\x8E\xAE";
        BOOST_TEST_REQUIRE(!find_invalid_utf8(text + std::string(40, 'a')));
        BOOST_TEST_REQUIRE(find_invalid_utf8(text + "\x80" + std::string(40, 'a')).value() == at + 4);
    }
}

BOOST_AUTO_TEST_CASE(utf16_is_decoded_up_to_half_a_character) {
    using namespace std::string_literals;
    for (const std::string& half : {"\xD8\x3C"s, "\xD8\x3C\0z"s, "\xDF\xAE\0z"s, "\0"s}) {
        const Decoded decoded = decode_utf16("\0h\0p"s + half, Encoding::utf16_big_endian);
        BOOST_TEST(decoded.text == "hp");
        BOOST_TEST(!decoded.complete);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
