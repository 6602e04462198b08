#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "support/samples.hpp"
#include "support/shorthand.hpp"
#include "syntax/yaml/reader.hpp"
#include "syntax/yaml/skim.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(yaml_fast_path)

/// Everything that a node says, with its children.
std::string anatomy(const Source& source, const Node& node) {
    std::string text =
        fmt::format("({} {} {}+{} @{} '{}'", static_cast<int>(node.shape()), static_cast<int>(node.form()),
                    source.span_of(node.source()).begin, node.source().size(), node.column(), node.text());
    for (const Node& child : node.children()) text += anatomy(source, child);
    return text + ')';
}

BOOST_AUTO_TEST_CASE(whatever_it_accepts_libyaml_reads_to_the_same_nodes) {
    std::size_t accepted = 0;
    const std::uint64_t count = case_count(12'000);
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Dice dice(seed);
        std::string text = text_of(render(random_sample(dice, 2 + static_cast<int>(seed % 2)), Syntax::yaml, seed));
        for (std::size_t damage = dice.below(3); damage > 0; --damage) {
            const char* junk =
                dice.pick<const char*>({"",  " ", "\n", ":", ": ", "- ", "-",  "#",   " #",  ",",    "[",
                                        "}", "'", "\"", "?", "é",  "\t", "\r", "...", "a b", "\n  ", "%"});
            text.replace(dice.below(text.size() + 1), dice.below(2), junk);
        }
        const Source source("sample", text);
        Arena arena;
        const std::optional<Node> fast = yaml::skim(source.body(), arena);
        if (!fast) continue;
        ++accepted;
        std::string slow;
        try {
            slow = anatomy(source, yaml::read(source.body(), arena));
        } catch (const SyntaxFault& fault) {
            slow = fault.message;
        }
        BOOST_TEST_REQUIRE(anatomy(source, *fast) == slow, text << '\n' << anatomy(source, *fast) << '\n' << slow);
    }
    BOOST_TEST(accepted > count / 20);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
