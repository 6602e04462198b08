
#include <array>

#include <boost/test/unit_test.hpp>

#include "merge/merged_text.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merging)

BOOST_AUTO_TEST_CASE(different_edits_merge_and_equal_ones_count_once) {
    BOOST_TEST(merged_text("a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 2\n") == "a: 2\nb: 2\n");
    BOOST_TEST(merged_text("[a, b, c]", "[a, x, b, c, o]", "[a, x, b, t]") == "[a, x, b, t, o]");
    BOOST_TEST(merged_text("", "a: 1\nc: 3\n", "b: 2\nc: 3\n") == "a: 1\nc: 3\nb: 2\n");
}

BOOST_AUTO_TEST_CASE(a_move_merges_with_an_edit) {
    BOOST_TEST(merged_text("[{id: 1, n: 0}, {id: 2}, {id: 3}]", "[{id: 1, n: 5}, {id: 2}, {id: 3}]",
                           "[{id: 2}, {id: 3}, {id: 1, n: 0}]") == "[{id: 2}, {id: 3}, {id: 1, n: 5}]");
}

BOOST_AUTO_TEST_CASE(moves_into_one_gap_merge_whichever_side_made_which) {
    const char* base = "[{id: 1}, {id: 2}, {id: 3}]";
    const char* one = "[{id: 3}, {id: 1}, {id: 2}]";
    const char* other = "[{id: 2}, {id: 1}, {id: 3}]";
    BOOST_TEST(merged_text(base, one, other) == "[{id: 3}, {id: 2}, {id: 1}]");
    BOOST_TEST(merged_text(base, other, one) == "[{id: 3}, {id: 2}, {id: 1}]");
}

BOOST_AUTO_TEST_CASE(the_comments_of_both_sides_survive) {
    BOOST_TEST(merged_text("a: 1\n", "a: 2\n", "a: 1\n# metres\nrange: 5\n") == "a: 2\n# metres\nrange: 5\n");
    BOOST_TEST(merged_text("a: 1\n# old\nb:\n  c: 1\n", "a: 2  # ours\n# old\nb:\n  c: 1\n",
                           "# top\na: 1  # theirs\n# new\nb:  # key\n  c: 1  # in\n# end\n") ==
               "# top\na: 2  # ours  # theirs\n# new\nb:  # key\n  c: 1  # in\n# end\n");
    BOOST_TEST(merged_text("(\n  a: 1,\n)", "(\n  a: 2,\n)", "(\n  // why\n  a: 1, // unit\n)") ==
               "(\n  // why\n  a: 2, // unit\n)");
}

BOOST_AUTO_TEST_CASE(each_kind_of_conflict_is_marked_and_named) {
    BOOST_TEST(merged_text("hp: 1\nmp: 1\n", "hp: 2\nmp: 1\n", "hp: 3\nmp: 2\n") ==
               "<<<<<<< ours\nhp: 2\n=======\nhp: 3\n>>>>>>> theirs\nmp: 2\n\n! hp: conflict: both sides changed 1: "
               "ours to 2, theirs to 3");
    BOOST_TEST(
        merged_text("a: 1\nb: 1\n", "a: 1\n", "a: 1\nb: 2\n") ==
        "a: 1\n<<<<<<< ours\n=======\nb: 2\n>>>>>>> theirs\n\n! b: conflict: ours deleted this, and theirs changed it");
    BOOST_TEST(merged_text("{}", "{k: 1}", "{k: 2}", {}, Side::theirs) ==
               "{k: 2}\n! k: conflict: both sides inserted this: ours as 1, theirs as 2; took theirs");
    BOOST_TEST(merged_text("[a, b, c]", "[b, a, c]", "[a, c, b]", {}, Side::ours) ==
               "[b, a, c]\n! .: conflict: the two sides put these elements in orders that contradict; kept ours");
    BOOST_TEST(merged_text("[a, b]", "[a, x, y]", "[a, p, q]", {}, Side::theirs)
                   .starts_with("[a, p, q]\n! [1]: conflict: both sides replaced an element"));
}

constexpr std::string_view unit_schema = R"(
root: {struct: {next: {type: u32, counts: entities}, units: {type: Vec<Unit>, key: id, defines: entities}}}
types:
  Unit: {partial: true, struct: {id: Entity, name: String, hp: u8, target: Entity}}
)";

BOOST_AUTO_TEST_CASE(two_entities_spawned_under_one_id_both_stay) {
    BOOST_TEST(merged_text("{next: 2, units: [{id: 1}]}", "{next: 3, units: [{id: 1}, {id: 2, name: a}]}",
                           "{next: 3, units: [{id: 1, target: 2}, {id: 2, name: b}]}", unit_schema) ==
               "{next: 4, units: [{id: 1, target: 3}, {id: 2, name: a}, {id: 3, name: b}]}\n! : both sides use the id "
               "2, so theirs' new entity (b) becomes 3");
}

BOOST_AUTO_TEST_CASE(a_side_that_was_renumbered_merges_with_one_that_was_edited) {
    const char* base = "{next: 9, units: [{id: 1, name: a, hp: 1}, {id: 2, name: b, target: 1}]}";
    const char* renumbered = "{next: 9, units: [{id: 7, name: a, hp: 1}, {id: 8, name: b, target: 7}]}";
    const char* edited = "{next: 9, units: [{id: 1, name: a, hp: 5, target: 2}, {id: 2, name: b, target: 1}]}";
    const char* both = "{next: 9, units: [{id: 7, name: a, hp: 5, target: 8}, {id: 8, name: b, target: 7}]}";
    BOOST_TEST(merged_text(base, renumbered, edited, unit_schema) == both);
    BOOST_TEST(merged_text(base, edited, renumbered, unit_schema) == both);
}

BOOST_AUTO_TEST_CASE(a_reference_to_what_the_other_side_deleted_is_not_clean) {
    BOOST_TEST(merged_text("{next: 3, units: [{id: 1}, {id: 2, name: b}]}", "{next: 3, units: [{id: 1}]}",
                           "{next: 3, units: [{id: 1, target: 2}, {id: 2, name: b}]}", unit_schema) ==
               "<<<<<<< ours\n{next: 3, units: [{id: 1}]}\n=======\n{next: 3, units: [{id: 1, target: 2}, {id: 2, "
               "name: b}]}\n>>>>>>> theirs\n\n! units[id=1].target: conflict: b: dangling reference: no entity has the "
               "id 2, once both sides are merged");
}

BOOST_AUTO_TEST_CASE(references_by_index_get_the_final_indices) {
    const char* schema = "rules: [{path: meshes, defines: meshes}, {path: uses.*, refers: meshes}]";
    BOOST_TEST(merged_text("{meshes: [{name: a}], uses: {a: 0}}",
                           "{meshes: [{name: o}, {name: a}], uses: {a: 1, o: 0}}",
                           "{meshes: [{name: a}, {name: t}], uses: {a: 0, t: 1}}",
                           schema) == "{meshes: [{name: o}, {name: a}, {name: t}], uses: {a: 1, o: 0, t: 2}}");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
