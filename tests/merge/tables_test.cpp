// After a merge, each number names the entry of its table that its writer meant.
#include <boost/test/unit_test.hpp>

#include "merge/merged_text.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merge_tables)

constexpr std::string_view palette = R"(
rules:
  - {path: "**.kinds", table: {name: kinds, palette: true}}
  - {path: "**.cells", entry_of: kinds}
  - {path: "rooms[*]", scope: kinds}
)";

constexpr std::string_view tilesets = R"(
rules:
  - {path: sets, table: {name: sets, id: first, by: name, ranges: true, size: size}}
  - {path: cells, entry_of: sets, bits: 8, none: 0}
)";

BOOST_AUTO_TEST_CASE(entries_that_both_sides_add_under_one_number_get_two) {
    BOOST_TEST(merged_text("{kinds: [grass], cells: [0, 0]}", "{kinds: [grass, water], cells: [1, 0]}",
                           "{kinds: [grass, lava], cells: [0, 1]}",
                           palette) == "{kinds: [grass, water, lava], cells: [1, 2]}");
}

BOOST_AUTO_TEST_CASE(an_entry_of_a_palette_stays_while_a_side_needs_it) {
    BOOST_TEST(merged_text("{kinds: [water, grass], cells: [0, 1]}", "{kinds: [grass], cells: [0, 0]}",
                           "{kinds: [water, grass], cells: [0, 0]}",
                           palette) == "{kinds: [grass, water], cells: [0, 1]}");
}

BOOST_AUTO_TEST_CASE(each_scope_has_numbers_of_its_own) {
    BOOST_TEST(merged_text("rooms: [{name: a, kinds: [x, y], cells: [0, 1]}, {name: b, kinds: [x, y], cells: [0, 1]}]",
                           "rooms: [{name: a, kinds: [y, x], cells: [1, 0]}, {name: b, kinds: [x, y], cells: [0, 1]}]",
                           "rooms: [{name: a, kinds: [x, y], cells: [1, 1]}, {name: b, kinds: [x, y], cells: [1, 1]}]",
                           palette) ==
               "rooms: [{name: a, kinds: [y, x], cells: [0, 0]}, {name: b, kinds: [x, y], cells: [1, 1]}]");
}

BOOST_AUTO_TEST_CASE(an_offset_follows_its_range_and_keeps_its_flags) {
    const char* base = "{sets: [{first: 1, name: a, size: 4}, {first: 5, name: b, size: 4}], cells: [5, 0, 0]}";
    const char* theirs = "{sets: [{first: 1, name: a, size: 4}, {first: 5, name: b, size: 4}], cells: [5, 263, 0]}";
    BOOST_TEST(merged_text(base, "{sets: [{first: 1, name: b, size: 4}], cells: [1, 0, 0]}", theirs, tilesets) ==
               "{sets: [{first: 1, name: b, size: 4}], cells: [1, 259, 0]}");
}

BOOST_AUTO_TEST_CASE(a_new_use_of_a_range_that_the_other_side_removed_is_a_conflict) {
    const char* base = "{sets: [{first: 1, name: a, size: 4}, {first: 5, name: b, size: 4}], cells: [5, 0]}";
    const char* ours = "{sets: [{first: 1, name: b, size: 4}], cells: [1, 0]}";
    const char* theirs = "{sets: [{first: 1, name: a, size: 4}, {first: 5, name: b, size: 4}], cells: [5, 2]}";
    BOOST_TEST(merged_text(base, ours, theirs, tilesets, Side::ours).starts_with(std::string(ours) + "\n! "));
    BOOST_TEST(merged_text(base, ours, theirs, tilesets, Side::theirs).starts_with(std::string(theirs) + "\n! "));
}

BOOST_AUTO_TEST_CASE(an_encoded_grid_merges_cell_by_cell) {
    const char* schema = "rules: [{path: cells, grid: [3, 1], encoded: {bytes: 1}}]";
    // The cells are 0 0 0, then 1 0 0 and 0 0 2.
    BOOST_TEST(merged_text("cells: AAAA", "cells: AQAA", "cells: AAAC", schema) == "cells: AQAC");
    BOOST_TEST(
        merged_text("cells: AAAA", "cells: AQAA", "cells: AgAC", schema, Side::ours).starts_with("cells: AQAC\n! "));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
