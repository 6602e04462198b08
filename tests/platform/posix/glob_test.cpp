#include "base/glob.hpp"

#include <array>
#include <fnmatch.h>

#include <boost/test/unit_test.hpp>

#include "support/samples.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(globs)

BOOST_AUTO_TEST_CASE(random_patterns_match_what_they_do_in_the_c_library) {
    constexpr std::array parts{
        "a",     "B",    "1",     "-",    "]",    "é",   "*",           "*",    "?",     "\\*",
        "\\a",   "[ab]", "[A-C]", "[!a]", "[^1]", "[]]", "[[:digit:]]", "[a-]", "[\\]]", "[![:alpha:]-]",
        "[0-9_]"};
    constexpr std::array letters{"a", "A", "b", "c", "1", "-", "]", "*", "é"};
    Dice dice(1);
    std::size_t matches = 0;
    for (int round = 0; round < 50'000; ++round) {
        std::string pattern;
        std::string name;
        for (auto count = dice.below(5); count > 0; --count) pattern += parts.at(dice.below(parts.size()));
        for (auto count = dice.below(5); count > 0; --count) name += letters.at(dice.below(letters.size()));
        const bool expected = ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
        BOOST_REQUIRE_MESSAGE(file_name_matches(pattern, name) == expected, pattern << " on " << name);
        matches += expected ? 1 : 0;
    }
    BOOST_TEST(matches > 2000U);
}

BOOST_AUTO_TEST_CASE(a_bracket_that_is_never_closed_stands_for_itself) {
    BOOST_TEST(file_name_matches("save[1*", "Save[1.json"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
