#include "base/shared_text.hpp"

#include <boost/test/unit_test.hpp>

#include "base/block_list.hpp"
#include "base/platform/digit_runs.hpp"
#include "support/samples.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(long_sequences)

BOOST_AUTO_TEST_CASE(shared_stretches_are_equal_in_order_and_leave_out_little) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Dice dice(seed);
        std::string before;
        while (before.size() < 100'000) before += "the same words, then " + std::to_string(dice.below(1'000'000)) + '\n';
        std::string after = before;
        for (std::size_t at = 90'000; at > 0; at -= 10'000) after.replace(at, dice.below(300), dice.below(300), 'x');
        SharedStretch last;
        std::size_t shared = 0;
        for (const SharedStretch& next : find_shared_stretches(before, after)) {
            BOOST_TEST_REQUIRE((next.old_begin >= last.old_end() && next.new_begin >= last.new_end()));
            BOOST_TEST_REQUIRE((before.substr(next.old_begin, next.size) == after.substr(next.new_begin, next.size)));
            shared += next.size;
            last = next;
        }
        BOOST_TEST(shared > before.size() - 3000);
    }
}

BOOST_AUTO_TEST_CASE(a_run_of_digits_is_found_as_a_plain_search_finds_it) {
    Dice dice(1);
    for (int round = 0; round < 5000; ++round) {
        std::string text;
        for (std::size_t runs = dice.below(12); runs > 0; --runs)
            text.append(dice.below(dice.one_in(8) ? 80 : 12), '7').append(dice.below(20), dice.pick({'/', ':', '\xC3'}));
        const std::size_t fewest = 1 + dice.below(32);
        const std::size_t begin = std::min(text.find(std::string(fewest, '7')), text.size());
        const std::string_view run = platform::find_digit_run(text, fewest);
        BOOST_TEST_REQUIRE(run == text.substr(begin, text.find_first_not_of('7', begin) - begin));
        BOOST_TEST_REQUIRE((run.empty() || run.data() == text.data() + begin));
    }
}

BOOST_AUTO_TEST_CASE(a_block_list_acts_as_a_vector_does) {
    Dice dice(1);
    BlockList<int> list;
    std::vector<int> vector;
    for (int round = 0; round < 8000; ++round) {
        const std::size_t index = dice.below(vector.size() + 1);
        if (index == vector.size() || dice.below(8000) > static_cast<std::size_t>(round)) {
            list.insert(index, round);
            vector.insert(vector.begin() + static_cast<std::ptrdiff_t>(index), round);
        } else {
            BOOST_TEST_REQUIRE(list.take(index) == vector[index]);
            vector.erase(vector.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    BOOST_TEST_REQUIRE(list.size() == vector.size());
    for (std::size_t i = 0; i < vector.size(); ++i) BOOST_TEST_REQUIRE(list[i] == vector[i]);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
