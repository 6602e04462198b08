#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "support/anatomy.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"
#include "syntax/unity/dialect.hpp"
#include "syntax/yaml/skim.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(yaml_fast_path)

constexpr std::array standard_forms{
    "%YAML 1.1\n---\na: !type:Box\n  w: 1\nb:\n- !t {}\n- !t\n  - 2\n- !t\n...\n---\n# nothing\n--- !t 5\n",
    "base: &b\n  hp: 1\n  at: &p [1, 2]\nx:\n  <<: *b\n  hp: 2\ny: [*p, &s a, *s]\nz: &e\nw: *e\n",
    "a: one\n  two\n\n  three\nb: 'it''s\n\n  so '\nc: \"a\\tb \\u00e9\\\n  c\n  d\"\nd:\n  own line\n",
    "a: |\n  one\n\n    two\nb: >-\n  one\n  two\n\n  three\n   four\n  five\n\nc:\n- |-\n x\n- - >\n    y\n",
    "a: {b: 1,\n  c: [x y, 'z'],\n  d: , e: }\nf: [\n]\n\"g\": -1 # h\n# i\nj:\n  - k: 1\n    l:\n    - m\n",
    "a: 1\n---\n? complex\n: key\n---\nb: !!str 2\n---\nc: é\n"};

constexpr std::array unity_forms{
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &10\nGameObject:\n  m_Name: Door #1\n  m_Tag: \n  "
    "m_Component:\n"
    "  - component: {fileID: 11, guid: 0e00,\n    type: 3}\n--- !u!4 &-11 stripped\nTransform:\n  <Hp>k__Field: 1.10\n"
    "  text: 'Halt: who\n    goes'\n  long: one #2\n    two #3\n  type: {class: A, ns: , asm: B}\n--- !u!4 &12\n"
    "--- !u!114 &13\nScript:\n  : Any\n  emoji: \"\\uD83C\\uDF89\"\n"};

/// What the skimmer reads, if it vouches for the text. That must be what libyaml reads.
bool is_skimmed_right(const yaml::YamlDialect& dialect, const std::string& text) {
    const Source source("sample", text);
    Arena arena;
    Folds folds(source.text());
    const std::optional<Node> fast = yaml::skim(dialect, source.body(), arena, folds);
    if (!fast) return false;
    std::string slow;
    try {
        slow = anatomy(source, dialect.read(source.body(), arena, nullptr));
    } catch (const SyntaxFault& fault) {
        slow = fault.message;
    }
    BOOST_TEST_REQUIRE(anatomy(source, *fast) == slow, text << '\n' << anatomy(source, *fast) << '\n' << slow);
    return true;
}

std::string damaged(std::string text, Dice& dice) {
    for (std::size_t damage = dice.below(4); damage > 0; --damage) {
        const char* junk = dice.pick<const char*>(
            {"",   " ",  "\n", ":",   ": ",  "- ",   "-", "#",     " #",  ",",   "[",  "}",  "'", "\"",   "?",   "é",
             "\t", "\r", "\\", "...", "a b", "\n  ", "%", "\n---", "!t ", "&b ", "*b", "<<", "|", "\n\n", "\x7F"});
        text.replace(dice.below(text.size() + 1), dice.below(3), junk);
    }
    return dice.one_in(4) ? replace_all(text, "\n", "\r\n") : text;
}

BOOST_AUTO_TEST_CASE(it_takes_the_forms_that_programs_write) {
    for (const char* text : standard_forms) BOOST_TEST(is_skimmed_right(yaml::dialect, text), text);
    for (const char* text : unity_forms) BOOST_TEST(is_skimmed_right(unity::dialect, text), text);
}

BOOST_AUTO_TEST_CASE(whatever_it_accepts_libyaml_reads_to_the_same_nodes) {
    std::size_t accepted = 0;
    const std::uint64_t count = case_count(8'000);
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Dice dice(seed);
        const std::string sample =
            text_of(render(random_sample(dice, 2 + static_cast<int>(seed % 2)), Syntax::yaml, seed));
        accepted += is_skimmed_right(yaml::dialect, damaged(sample, dice)) ? 1 : 0;
        const char* form = standard_forms.at(seed % standard_forms.size());
        accepted += is_skimmed_right(yaml::dialect, damaged(form, dice)) ? 1 : 0;
        accepted += is_skimmed_right(unity::dialect, damaged(dice.one_in(3) ? form : unity_forms[0], dice)) ? 1 : 0;
    }
    BOOST_TEST(accepted > count / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
