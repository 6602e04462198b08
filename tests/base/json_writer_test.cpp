#include "base/json_writer.hpp"

#include <vector>

#include <boost/test/unit_test.hpp>

namespace reflectdiff::test {

namespace {

std::string sample_in(JsonLayout layout) {
    JsonWriter json(layout);
    json.begin_object().key("a").signed_integer(-1).key("b").begin_array().raw("1.50").null().end_array();
    return json.key("c").strings(std::vector<std::string>{"x", "y"}).end_object().take();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(json_writer)

BOOST_AUTO_TEST_CASE(layouts_differ_only_in_blank_space) {
    BOOST_TEST(sample_in(JsonLayout::compact) == R"({"a":-1,"b":[1.50,null],"c":["x","y"]})");
    BOOST_TEST(sample_in(JsonLayout::spaced) == R"({"a": -1, "b": [1.50, null], "c": ["x", "y"]})");
    BOOST_TEST(sample_in(JsonLayout::indented) ==
               "{\n  \"a\": -1,\n  \"b\": [\n    1.50,\n    null\n  ],\n  \"c\": [\"x\", \"y\"]\n}");
}

BOOST_AUTO_TEST_CASE(a_line_break_goes_behind_the_comma) {
    JsonWriter json(JsonLayout::compact);
    json.begin_array().new_line().string(",").new_line().begin_object().end_object().new_line().raw("2");
    BOOST_TEST(json.new_line().end_array().take_file() == "[\n\",\",\n{},\n2\n]\n");
}

BOOST_AUTO_TEST_CASE(a_compact_string_spells_control_characters_as_stored_patches_do) {
    BOOST_TEST(JsonWriter(JsonLayout::compact).string("\b\x1b\n\"").take() == R"("\u0008\u001b\n\"")");
}

BOOST_AUTO_TEST_CASE(nesting_may_outgrow_the_writers_own_buffer) {
    constexpr std::size_t depth = 1000;
    JsonWriter json(JsonLayout::compact);
    for (std::size_t i = 0; i < depth; ++i) json.begin_array();
    for (std::size_t i = 0; i < depth; ++i) json.end_array();
    BOOST_TEST(json.take() == std::string(depth, '[') + std::string(depth, ']'));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
