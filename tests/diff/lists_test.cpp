#include <numeric>

#include <boost/test/unit_test.hpp>

#include "diff/subsequence.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(lists)

std::size_t plain_lcs(const std::vector<Hash>& a, const std::vector<Hash>& b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j)
            table[i + 1][j + 1] = a[i] == b[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
    }
    return table.back().back();
}

std::vector<Hash> random_list(Dice& dice, std::size_t size, std::size_t alphabet) {
    std::vector<Hash> list(size);
    for (Hash& element : list) element = dice.below(alphabet);
    return list;
}

/// The length of a common subsequence, or 0 if it is not one.
std::size_t checked_length(const std::vector<Hash>& a, const std::vector<Hash>& b, const Subsequence& found) {
    std::size_t length = 0;
    for (Index j = 0, floor = 0; j < b.size(); ++j) {
        const Index i = found.partners[j];
        if (i == no_index) continue;
        if (i < floor || a[i] != b[j]) return 0;
        floor = i + 1;
        ++length;
    }
    return length;
}

std::string as_json(const std::vector<Hash>& list) {
    std::string text = "[";
    for (const Hash element : list) text += std::to_string(element) + ',';
    return text + ']';
}

BOOST_AUTO_TEST_CASE(scripts_are_as_short_as_a_plain_lcs_makes_them) {
    Dice dice(1);
    for (std::uint64_t round = 0; round < case_count(4000); ++round) {
        const std::size_t alphabet = 1 + dice.below(8);
        const std::vector<Hash> a = random_list(dice, dice.below(20), alphabet);
        const std::vector<Hash> b = random_list(dice, dice.below(20), alphabet);
        const std::size_t longest = plain_lcs(a, b);
        BOOST_TEST_REQUIRE(checked_length(a, b, common_subsequence(a, b)) == longest, as_json(a) << as_json(b));
        // Numbers in a list that keeps its length go by position.
        if (a.size() == b.size()) continue;
        const std::size_t count =
            compared(document(as_json(a)), document(as_json(b)), {.schema = "none"}).changes().total();
        BOOST_TEST_REQUIRE(count <= a.size() + b.size() - 2 * longest, as_json(a) << as_json(b));
    }
}

BOOST_AUTO_TEST_CASE(the_second_round_is_still_exact_and_the_third_still_correct) {
    Dice dice(2);
    const std::vector<Hash> a = random_list(dice, 900, 40);
    const std::vector<Hash> b = random_list(dice, 700, 60);
    BOOST_TEST(checked_length(a, b, common_subsequence(a, b)) == plain_lcs(a, b));

    const std::vector<Hash> c = random_list(dice, 6000, 50);
    const std::vector<Hash> d = random_list(dice, 6000, 50);
    const Subsequence found = common_subsequence(c, d);
    BOOST_TEST(!found.longest);
    BOOST_TEST(checked_length(c, d, found) > 1000U);
}

BOOST_AUTO_TEST_CASE(indices_are_those_of_the_old_list) {
    BOOST_TEST(changes(R"({"bar":[1,2,3]})", R"({"bar":[1,2,4,5]})") ==
               "delete bar[2] 3\ninsert bar[3] 4\ninsert bar[3] 5\n");
    BOOST_TEST(changes("[a, b, c, d]", "[x, a, c, y, d]") == "insert [0] \"x\"\ndelete [1] \"b\"\ninsert [3] \"y\"\n");
    BOOST_TEST(changes("[1, 2]", "[]") == "delete [0] 1\ndelete [1] 2\n");
}

BOOST_AUTO_TEST_CASE(a_move_is_one_change_but_a_vector_has_none) {
    BOOST_TEST(changes("[a, b, c, d]", "[b, c, d, a]") == "move [0] to 3\n");
    BOOST_TEST(changes("[1, 0, 0]", "[0, 0, 1]") == "modify [0] 1 0\nmodify [2] 0 1\n");
    BOOST_TEST(changes("[0.0, 1.0, 0.0]", "[1.0, 0.0, 0.0]") == "modify [0] 0.0 1.0\nmodify [1] 1.0 0.0\n");
}

BOOST_AUTO_TEST_CASE(a_long_run_of_numbers_that_shifted_is_no_vector) {
    std::vector<Hash> queue(40);
    std::iota(queue.begin(), queue.end(), Hash{0});
    const std::string before = as_json(queue);
    std::iota(queue.begin(), queue.end(), Hash{1});
    BOOST_TEST(changes(before, as_json(queue)) == "delete [0] 0\ninsert [40] 40\n");
}

BOOST_AUTO_TEST_CASE(a_resized_grid_is_compared_by_x_and_y) {
    BOOST_TEST(changes("{w: 2, cells: [1, 2, 3, 4]}", "{w: 3, cells: [1, 2, 0, 3, 9, 0]}", {},
                       "rules: [{path: cells, grid: w}]") ==
               "modify w 2 3\ninsert cells[2] 0\nmodify cells[3] 4 9\ninsert cells[4] 0\n");
}

BOOST_AUTO_TEST_CASE(an_edit_deep_in_unordered_lists_is_one_change) {
    BOOST_TEST(changes("[{n: [{s: {k: v}, m: [{s: {k: v}, t: a}]}]}]", "[{n: [{s: {k: v}, m: [{s: {k: v}, t: b}]}]}]",
                       {.unordered = {"**"}}) == "modify [0].n[0].m[0].t \"a\" \"b\"\n");
}

BOOST_AUTO_TEST_CASE(a_key_is_guessed_unless_it_seems_to_be_what_was_edited) {
    BOOST_TEST(changes("[{id: 1, hp: 5}, {id: 2, hp: 5}]", "[{id: 2, hp: 6}]") ==
               "delete [id=1] {\"id\":1,\"hp\":5}\nmodify [id=2].hp 5 6\n");
    BOOST_TEST(changes("[{name: a, x: 1, y: 2, z: 3}, {name: b}]", "[{name: c, x: 1, y: 2, z: 3}, {name: b}]") ==
               "modify [0].name \"a\" \"c\"\n");
}

BOOST_AUTO_TEST_CASE(options_say_what_counts) {
    const char* before = "{doors: [{x: 1, y: 1, open: false}, {x: 1, y: 2}], tags: [a, b], t: 1.0, cache: 1}";
    const char* after = "{doors: [{x: 1, y: 2}, {x: 1, y: 1, open: true}], tags: [b, a], t: 1.1, cache: 2}";
    BOOST_TEST(
        changes(before, after,
                {.keys = {"doors=x,y"}, .unordered = {"doors", "tags"}, .ignore = {"cache"}, .tolerance = "0.1"}) ==
        "modify doors[x=1,y=1].open false true\n");
    BOOST_TEST(changes(before, after, {.only = {"t"}}) == "modify t 1.0 1.1\n");
    BOOST_TEST(changes("[18446744073709551615]", "[18446744073709551614]", {.tolerance = "0.5"}) ==
               "modify [0] 18446744073709551615 18446744073709551614\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
