#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "merge/merged_text.hpp"
#include "merge/shortest_ways.hpp"
#include "support/samples.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merge_pairing)

BOOST_AUTO_TEST_CASE(numbers_and_tuples_go_by_position_while_nobody_changes_their_length) {
    BOOST_TEST(merged_text("[1, 2, 3]", "[2, 3, 3]", "[1, 2, 9]") == "[2, 3, 9]");
    BOOST_TEST(merged_text("[orc, 1, 2]", "[orc, 2, 2]", "[orc, 1, 7]") == "[orc, 2, 7]");
    BOOST_TEST(merged_text("[1, 2, 3]", "[0, 1, 2, 3]", "[1, 2, 9]") == "[0, 1, 2, 9]");
}

BOOST_AUTO_TEST_CASE(an_edit_follows_an_element_that_is_alike_and_has_no_rival) {
    BOOST_TEST(merged_text("[{x: 1, y: 1}, {x: 5, y: 5}]", "[{x: 5, y: 6}]", "[{x: 1, y: 1}, {x: 7, y: 5}]") ==
               "[{x: 7, y: 6}]");
    BOOST_TEST(merge_messages("[{x: 1, y: 0}, {x: 2, y: 0}]", "[{x: 3, y: 0}]", "[{x: 1, y: 9}, {x: 2, y: 0}]") ==
               "[0]: conflict: theirs changed this (y: 0 to 9), and what ours has in its place (x: 1 to 3) is not "
               "surely the same thing");
}

BOOST_AUTO_TEST_CASE(likeness_holds_among_thousands_of_edited_elements) {
    const auto list = [](int hp, int gold) {
        std::string text = "[";
        for (int i = 0; i < 3000; ++i)
            text += fmt::format(R"({{"x": {0}, "y": {0}, "hp": {1}, "gold": {2}}},)", i, hp, gold);
        return text + "0]";
    };
    BOOST_TEST((merged_text(list(1, 1), list(2, 1), list(1, 2)) == list(2, 2)));
}

BOOST_AUTO_TEST_CASE(an_edit_does_not_cross_to_another_name_kind_or_variant) {
    BOOST_TEST(merge_messages("[{k: door, hp: 5, x: 1}]", "[{k: chest, hp: 5, x: 1}]", "[{k: door, hp: 0, x: 1}]") ==
               "[0]: conflict: theirs changed this (hp: 5 to 0), and what ours has in its place (k: \"door\" to "
               "\"chest\") is not surely the same thing");
    BOOST_TEST(
        merge_messages("[{id: 1, name: orc, hp: 5}]", "[{id: 1, name: elf, hp: 5}]", "[{id: 1, name: orc, hp: 0}]")
            .ends_with("(name: \"orc\" to \"elf\") is not surely the same thing"));
    BOOST_TEST(merged_text("[Door(hp: 5), Chest(hp: 5)]", "[Chest(hp: 5), Door(hp: 5)]",
                           "[Door(hp: 5), Chest(hp: 0)]") == "[Chest(hp: 0), Door(hp: 5)]");
}

BOOST_AUTO_TEST_CASE(a_declared_key_is_trusted_through_a_rename) {
    BOOST_TEST(merged_text("[{id: 1, name: orc, hp: 5}]", "[{id: 1, name: elf, hp: 5}]", "[{id: 1, name: orc, hp: 0}]",
                           "rules: [{path: ., key: id}]") == "[{id: 1, name: elf, hp: 0}]");
}

BOOST_AUTO_TEST_CASE(a_guessed_key_that_only_counts_the_elements_is_not_trusted) {
    BOOST_TEST(
        merge_messages("[{id: 1, x: 5}, {id: 2, x: 9}]", "[{id: 1, x: 9}]", "[{id: 1, x: 5, hp: 3}, {id: 2, x: 9}]")
            .ends_with("is not surely the same thing"));
}

BOOST_AUTO_TEST_CASE(twins_are_told_apart_by_place_only_where_that_is_certain) {
    BOOST_TEST(merged_text("[{a: 0, b: 0}, {a: 0, b: 0}]", "[{a: 1, b: 0}, {a: 0, b: 0}]",
                           "[{a: 0, b: 2}, {a: 0, b: 3}]") == "[{a: 1, b: 2}, {a: 0, b: 3}]");
    BOOST_TEST(merge_messages("[{a: 0, b: 0}, {a: 0, b: 0}]", "[{a: 0, b: 0}]", "[{a: 0, b: 2}, {a: 0, b: 0}]")
                   .ends_with("is not surely the same thing"));
    BOOST_TEST(merge_messages("[t, t]", "[t]", "[t, x, t]") ==
               ".: conflict: theirs moved or inserted an element, and its place in ours is not sure");
    BOOST_TEST(
        !merge_messages("[{a: 0, b: 0}, x, {a: 0, b: 0}]", "[x, {a: 0, b: 0}]", "[{a: 0, b: 0}, x, {a: 0, b: 2}]")
             .empty());
    BOOST_TEST(!merge_messages("[sword, null, null]", "[null, null, sword]", "[sword, bow, null]").empty());
}

BOOST_AUTO_TEST_CASE(what_replaces_an_element_that_the_other_side_deleted_is_a_conflict) {
    BOOST_TEST(merge_messages("[a, b]", "[a, x, y]", "[a]") ==
               "[1]: conflict: ours put this in place of an element that theirs deleted");
}

BOOST_AUTO_TEST_CASE(runs_inserted_at_one_place_stay_whole) {
    BOOST_TEST(merged_text("[run]", "[run, -v, 1]", "[run, -r, 2]") == "[run, -v, 1, -r, 2]");
    BOOST_TEST(merged_text("[run]", "[run, -v]", "[run, -v, 2]") == "[run, -v, 2]");
    BOOST_TEST(
        merge_messages("[run]", "[run, -e, A]", "[run, -e, B]") ==
        ".: conflict: both sides inserted elements at one place, and nothing says whether those in common count once");
}

BOOST_AUTO_TEST_CASE(rows_do_not_become_ragged) {
    const char* message = ".: conflict: theirs added a row, and ours changed the length of all rows";
    BOOST_TEST(merge_messages("[[1, 2], [3, 4]]", "[[1, 2, 0], [3, 4, 0]]", "[[1, 2], [3, 4], [5, 6]]") == message);
    BOOST_TEST(merge_messages("['#..', '..#']", "['#...', '..#.']", "['#..', '..#', '###']") == message);
}

constexpr std::string_view grid_schema = "rules: [{path: '**.cells', grid: [w, h]}]";

BOOST_AUTO_TEST_CASE(a_grid_goes_by_x_and_y_through_a_resize) {
    const char* base = "{w: 2, h: 2, cells: [1, 2, 3, 4]}";
    const char* painted = "{w: 2, h: 2, cells: [1, 2, 3, 9]}";
    BOOST_TEST(merged_text(base, painted, "{w: 3, h: 2, cells: [1, 2, 0, 3, 4, 0]}", grid_schema) ==
               "{w: 3, h: 2, cells: [1, 2, 0, 3, 9, 0]}");
    BOOST_TEST(merge_messages(base, painted, "{w: 1, h: 2, cells: [1, 3]}", grid_schema) ==
               "cells: conflict: theirs cut this to 1 by 2, and ours changed what was cut off");
    BOOST_TEST(merge_messages(base, painted, "{w: 3, h: 2, cells: [0, 1, 2, 0, 3, 4]}", grid_schema) ==
               "cells: conflict: theirs resized this and seems to have shifted its cells, and ours changed them");
}

BOOST_AUTO_TEST_CASE(a_new_layer_does_not_join_layers_that_were_resized) {
    BOOST_TEST(merge_messages("[{id: 1, w: 1, h: 1, cells: [1]}]", "[{id: 1, w: 2, h: 1, cells: [1, 0]}]",
                              "[{id: 1, w: 1, h: 1, cells: [1]}, {id: 2, w: 1, h: 1, cells: [5]}]", grid_schema) ==
               ".: conflict: misshapen grid: these layers have different sizes, once both sides are merged");
}

/// Every way from `a[i..]` to `b[j..]` that costs exactly `budget`, as the partner of each old element.
void list_ways(const std::string& a, const std::string& b, std::size_t j, std::size_t budget, std::vector<Index>& way,
               std::vector<std::vector<Index>>& ways) {
    const std::size_t i = way.size();
    if (i == a.size() && j == b.size() && budget == 0) ways.push_back(way);
    const auto go_on = [&](Index partner, std::size_t cost) {
        if (cost > budget) return;
        way.push_back(partner);
        list_ways(a, b, partner == no_index ? j : j + 1, budget - cost, way, ways);
        way.pop_back();
    };
    if (i < a.size() && j < b.size()) go_on(static_cast<Index>(j), a[i] == b[j] ? 0 : 1);
    if (i < a.size()) go_on(no_index, 1);
    if (j < b.size() && budget > 0) list_ways(a, b, j + 1, budget - 1, way, ways);
}

BOOST_AUTO_TEST_CASE(a_fate_is_certain_exactly_if_every_shortest_way_agrees) {
    Dice dice(1);
    const auto word = [&] {
        std::string letters(dice.below(9), ' ');
        for (char& letter : letters) letter = dice.pick({'a', 'b', 'c'});
        return letters;
    };
    for (std::uint64_t round = 0; round < case_count(500); ++round) {
        const std::string a = word();
        const std::string b = word();
        std::vector<std::vector<Index>> ways;
        std::vector<Index> way;
        for (std::size_t budget = 0; ways.empty(); ++budget) list_ways(a, b, 0, budget, way, ways);
        const auto becoming = [&](std::size_t i, std::size_t j) {
            return a[i] == b[j] ? Becoming::kept : Becoming::edited;
        };
        const std::vector<ElementFate> fates = fates_on_shortest_ways(a.size(), b.size(), becoming).value();
        for (std::size_t i = 0; i < a.size(); ++i) {
            const bool all_agree = std::ranges::all_of(ways, [&](const auto& other) { return other[i] == ways[0][i]; });
            BOOST_TEST_REQUIRE(fates[i].is_certain == all_agree, a << " to " << b << " at " << i);
            way.push_back(fates[i].partner);
        }
        BOOST_TEST_REQUIRE((std::ranges::find(ways, way) != ways.end()), a << " to " << b);
    }
}

BOOST_AUTO_TEST_CASE(a_rival_that_is_as_few_edits_away_makes_a_pairing_unsure) {
    BOOST_TEST(!merge_messages("[{at: {a: 1, b: 2, c: 3, d: 4}, paint: 1}]",
                               "[{at: {a: 9, b: 2, c: 3, d: 4}, paint: 1}, {at: {a: 1, b: 2, c: 3, d: 4}, paint: 2}]",
                               "[{at: {a: 1, b: 2, c: 3, d: 4}, paint: 3}]")
                    .empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
