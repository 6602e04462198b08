#include "reflect/path.hpp"

#include <boost/test/unit_test.hpp>

#include "reflect/identity.hpp"
#include "reflect/rules.hpp"
#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(paths)

std::string respelled(std::string_view text) {
    try {
        return to_string(parse_path(text));
    } catch (const Error& error) {
        return error.what();
    }
}

BOOST_AUTO_TEST_CASE(each_kind_of_step_has_one_printed_form) {
    for (const char* path : {".", R"(entities.42.components["game::Health"].current)", "items[3][*]", "[id=7].count",
                             R"(doors[x=1,pos.y="2"]#1)", "**.m_*.&", R"([[1,2]].a#2[{"x":1}])"}) {
        BOOST_TEST(respelled(path) == path);
    }
    BOOST_TEST(respelled(R"(.a.["b"].game::Health[ id = 7.0 ][name="ship"])") ==
               R"(a.b["game::Health"][id=7][name=ship])");
}

BOOST_AUTO_TEST_CASE(each_fault_is_named) {
    BOOST_TEST(respelled("") == "path:1:1: expected a path, found the end");
    BOOST_TEST(respelled("a..b") == "path:1:3: expected a key, found '.b'");
    BOOST_TEST(respelled("a[1") == "path:1:4: expected ']', found the end");
    BOOST_TEST(respelled("a[x]") == "path:1:3: expected an index, '*', a quoted key or field=value, found 'x]'");
    BOOST_TEST(respelled("a[id=]") == "path:1:6: expected a value, found ']'");
    BOOST_TEST(respelled("a#x") == "path:1:3: expected a number, found 'x'");
    BOOST_TEST(respelled("[{*.}=1]") == "path:1:1: expected a key, found '{*.}'");
}

BOOST_AUTO_TEST_CASE(a_printed_path_parses_back) {
    TextDice dice(1);
    const auto word = [&] {
        return dice.mutate(dice.one_of({"", "a", "7", "true", "NaN", "*", "&"}),
                           {".", "[", "]", "\"", "\\", "=", ",", "#", " ", "\n", "é", "*", "{", "-", "\x7F"});
    };
    for (int round = 0; round < 3000; ++round) {
        Path path(dice.below(4));
        for (Step& step : path) {
            step.kind = static_cast<Step::Kind>(dice.below(4));
            if (step.kind == Step::Kind::key) step.name = word();
            if (step.kind == Step::Kind::complex_key) step.name = '[' + json_string(word()) + ']';
            if (step.kind == Step::Kind::index) step.index = dice.below(20);
            if (step.kind != Step::Kind::index) step.nth = dice.below(3);
            for (std::size_t i = step.kind == Step::Kind::where ? 1 + dice.below(2) : 0; i > 0; --i) {
                step.where.push_back(
                    {to_string({{.name = word()}}),
                     canonical_json(
                         document_of(dice.below(2) == 0 ? json_string(word()) : dice.value(Syntax::json, 1)).root())});
            }
        }
        BOOST_TEST_REQUIRE((parse_path(to_string(path)) == path), to_string(path));
    }
}

bool glob_matches_slowly(std::string_view glob, std::string_view text) {
    if (glob.empty()) return text.empty();
    if (glob[0] == '*' && glob_matches_slowly(glob.substr(1), text)) return true;
    return !text.empty() && (glob[0] == '*' || glob[0] == text[0]) &&
           glob_matches_slowly(glob.substr(glob[0] == '*' ? 0 : 1), text.substr(1));
}

BOOST_AUTO_TEST_CASE(globs_agree_with_an_obvious_matcher) {
    TextDice dice(2);
    for (int round = 0; round < 5000; ++round) {
        std::string glob;
        std::string text;
        for (std::size_t i = dice.below(6); i > 0; --i) glob += dice.one_of({"a", "b", "*"});
        for (std::size_t i = dice.below(6); i > 0; --i) text += dice.one_of({"a", "b"});
        BOOST_TEST_REQUIRE(matches_glob(glob, text) == glob_matches_slowly(glob, text), glob << ' ' << text);
    }
}

struct Turn {
    const Node* container;
    std::size_t index;
};

bool pattern_matches_slowly(std::span<const Step> pattern, std::span<const Turn> route) {
    if (pattern.empty()) return route.empty();
    const Step& step = pattern[0];
    if (step.kind == Step::Kind::any_depth) {
        return pattern_matches_slowly(pattern.subspan(1), route) ||
               (!route.empty() && pattern_matches_slowly(pattern, route.subspan(1)));
    }
    if (route.empty()) return false;
    const auto [container, index] = route[0];
    const Node* id = container->value(index).find("id");
    const bool matches = container->is_map()
                             ? !step.name.empty() && glob_matches_slowly(step.name, container->key(index).text())
                             : step.kind == Step::Kind::any_index ||
                                   (step.kind == Step::Kind::index && step.index == index) ||
                                   (step.kind == Step::Kind::where && id && id->text() == "7");
    return matches && pattern_matches_slowly(pattern.subspan(1), route.subspan(1));
}

/// Returns how many values some rule matched.
int check_rules(const RuleSet& rules, const RuleState* state, const Node& node, std::vector<Turn>& route) {
    std::optional<std::string> expected;
    for (const Rule& rule : rules.rules()) {
        if (pattern_matches_slowly(rule.pattern, route)) expected = rule.attributes.grid;
    }
    BOOST_REQUIRE((state ? state->attributes.grid : std::nullopt) == expected);
    int matches = expected ? 1 : 0;
    for (std::size_t i = 0; i < node.size(); ++i) {
        route.push_back({&node, i});
        matches += check_rules(rules, state ? rules.next(*state, node, i, i) : nullptr, node.value(i), route);
        route.pop_back();
    }
    return matches;
}

BOOST_AUTO_TEST_CASE(the_last_rule_that_an_obvious_matcher_accepts_wins) {
    TextDice dice(3);
    int matches = 0;
    for (int round = 0; round < 600; ++round) {
        RuleSet rules;
        for (int rule = 0; rule < 4; ++rule) {
            std::string pattern;
            for (std::size_t i = 1 + dice.below(3); i > 0; --i)
                pattern +=
                    dice.one_of({".**", ".**", ".*", "[*]", "[0]", "[1]", ".id", ".name", ".*e", ".a::*", "[id=7]"});
            rules.add({parse_path(pattern), {.grid = std::to_string(rule)}});
        }
        const Document document = document_of(dice.value(Syntax::json, 4));
        std::vector<Turn> route;
        matches += check_rules(rules, rules.start(), document.root(), route);
    }
    BOOST_TEST(matches > 1000);
}

BOOST_AUTO_TEST_CASE(a_pattern_may_leave_out_the_wrappers_of_ron) {
    const auto reflector = reflector_of("rules: [{path: a.b, ignore: true}]");
    const Document document = document_of("(a: Some(((b: 1, c: 2))))");
    const Value inner = reflector->root(document.root()).child(0).child(0).child(0);
    BOOST_TEST(inner.child(0).is_hidden());
    BOOST_TEST(!inner.child(1).is_hidden());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
