#include "schema/config.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "schema/presets.hpp"
#include "syntax/document.hpp"

namespace reflectdiff::test {
namespace {

/// The value in flow style, with quotes round each scalar that is not plain.
std::string shown(const Config& config, bool with_spans) {
    std::vector<std::string> parts;
    std::string text = "~";
    if (config.is_scalar()) {
        text = config.is_plain() ? config.text() : json_string(config.text());
    } else if (config.is_list()) {
        for (const Config& item : config.items()) parts.push_back(shown(item, with_spans));
        text = '[' + join(parts, ", ") + ']';
    } else if (config.is_map()) {
        for (const auto& [key, value] : config.entries())
            parts.push_back(shown(key, with_spans) + ": " + shown(value, with_spans));
        text = '{' + join(parts, ", ") + '}';
    }
    return with_spans ? fmt::format("{}@{}-{}", text, config.span().begin, config.span().end) : text;
}

std::string config_in(std::string text, bool with_spans = false) {
    try {
        return shown(Config::parse(Source("c.yaml", std::move(text))), with_spans);
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics()[0];
        return fmt::format("{}:{}: {}", fault.place.line, fault.place.column, fault.message);
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(config)

BOOST_AUTO_TEST_CASE(scalars_keep_their_spelling_and_a_key_is_never_null) {
    BOOST_TEST(config_in("a: 0x10\nNull: ~\nb: '1'\nc:\nd: !!null \"\"") ==
               R"({a: 0x10, Null: ~, b: "1", c: ~, d: ~})");
}

BOOST_AUTO_TEST_CASE(each_value_knows_where_it_starts_and_ends) {
    BOOST_TEST(config_in("a: [x, 'y']  # note\n", true) == R"({a@0-1: [x@4-5, "y"@7-10]@3-11}@0-11)");
}

BOOST_AUTO_TEST_CASE(a_map_inherits_the_keys_that_it_lacks) {
    BOOST_TEST(config_in("- &a {x: 1, y: 2}\n- &b {<<: *a, y: 3}\n- {<<: [*b, {y: 4, z: 5}], '<<': 6}") ==
               R"([{x: 1, y: 2}, {y: 3, x: 1}, {"<<": 6, y: 3, x: 1, z: 5}])");
}

BOOST_AUTO_TEST_CASE(every_escape_gives_utf8) {
    BOOST_TEST(config_in(R"(["é\_\N\xe9"])") == "[\"é\xC2\xA0\xC2\x85é\"]");
}

BOOST_AUTO_TEST_CASE(folded_text_keeps_its_final_blank_lines) {
    BOOST_TEST(config_in("a: >+\n  x\n\nb: 'y\n\n\n  '\n") == R"({a: "x\n\n", b: "y\n\n"})");
}

BOOST_AUTO_TEST_CASE(what_yaml_cpp_would_let_through_is_refused_with_a_place) {
    BOOST_TEST(config_in("a: 1\na: 2\n") == "2:1: the key 'a' is repeated");
    BOOST_TEST(config_in("[a]: 1\n") == "1:1: expected text, found a list");
    BOOST_TEST(config_in("a: 1\n---\nb: 2\n") == "3:1: expected one document, found a second");
    BOOST_TEST(config_in("a: &a [*a]\n") == "1:8: this alias stands inside its own value");
    BOOST_TEST(config_in("a: \xFF\n") == "1:4: invalid UTF-8");
    BOOST_TEST(contains(config_in("a: \"x\nb: 2\n"), "expected a closing quote"));
    BOOST_TEST(config_in("[1],\n").starts_with("1:4: expected"));
}

BOOST_AUTO_TEST_CASE(the_built_in_presets_read_the_same_without_yaml_cpp) {
    for (const auto& [name, text] : builtin_presets()) {
        const Document document = Document::parse(Source(std::string(name) + ".yaml", std::string(text)));
        BOOST_TEST(shown(Config::of(document), true) == shown(Config::load(document), true));
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
