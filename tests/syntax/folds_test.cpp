// However a container came to count as checked, the file reads as it does with no folding at all.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "support/anatomy.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(folds)

struct Workload {
    Syntax syntax;
    std::string_view head;
    std::string_view entry;  ///< With a place for its number. Its strings look like containers, to mislead a scout.
    std::string_view tail;

    [[nodiscard]] std::string text(std::size_t bytes) const {
        std::string all(head);
        for (int k = 0; all.size() < bytes; ++k) all += replace_all(entry, "@", std::to_string(k));
        return all.append(tail);
    }
};

constexpr std::array workloads{
    Workload{Syntax::json, "[", "{\"id\": @, \"s\": \"[1, {}]\", /* [ */ \"at\": [1, 2]},\n", "]"},
    Workload{Syntax::ron, "[", "Unit(id: @, s: \"(a: [1])\", at: (1, 2)),\n", "]"},
    Workload{Syntax::yaml, "all:\n", "- id: @\n  s: |\n    a:\n      b: 1\n  t: !x\n    at: one\n      two\n", ""},
    Workload{Syntax::yaml, "", "--- !u!4 &@\nTransform:\n  s: 'a\n    b: 1'\n  l:\n  - {x: 1,\n    y: 2}\n", ""}};

std::string reading_by(const std::function<Document()>& parse) {
    std::string reading;
    const std::string error = error_of([&] {
        const Document file = parse();
        reading = anatomy(file.source(), file.root());
    });
    return error + reading;
}

BOOST_AUTO_TEST_CASE(a_file_that_is_read_against_another_is_still_checked_in_full) {
    for (const Workload& workload : workloads) {
        const Document earlier = Document::parse(Source("a", workload.text(3000)), workload.syntax, Folding::always);
        for (std::uint64_t seed = 0; seed < case_count(300); ++seed) {
            Dice dice(seed);
            std::string text(earlier.source().text());
            for (std::size_t edits = 1 + dice.below(2); edits > 0; --edits) {
                text.replace(dice.below(text.size() + 1), dice.one_in(5) ? dice.below(200) : dice.below(2),
                             dice.pick<const char*>({"", "1", " ", "  ", "\n", "\"", "'", "[", "- ", "/*", "x: 1\n"}));
            }
            const Source later("a", text);
            BOOST_TEST_REQUIRE((reading_by([&] { return Document::parse_against(earlier, later, workload.syntax); }) ==
                                reading_by([&] { return Document::parse(later, workload.syntax, Folding::never); })),
                               text);
        }
    }
}

BOOST_AUTO_TEST_CASE(scouts_that_start_anywhere_change_nothing) {
    for (const Workload& workload : workloads) {
        const std::string text = workload.text(600'000);
        for (const Source& source :
             {Source("a", text), Source("a", std::string(text).insert(text.size() / 2, "\x01"))}) {
            BOOST_TEST((reading_by([&] { return Document::parse(source, workload.syntax); }) ==
                        reading_by([&] { return Document::parse(source, workload.syntax, Folding::never); })),
                       workload.entry);
        }
    }
}

BOOST_AUTO_TEST_CASE(containers_that_end_in_a_long_string_have_hashes_of_their_own) {
    const auto holding = [](char letter) {
        return fmt::format(R"({{"a": {{"b": "{}"}}}})", std::string(5000, letter));
    };
    const Source source("a", fmt::format("[{}, {}]", holding('x'), holding('y')));
    BOOST_TEST(hash_value(Document::parse(source, Syntax::json, Folding::always).root()) ==
               hash_value(Document::parse(source, Syntax::json, Folding::never).root()));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
