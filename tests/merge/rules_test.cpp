// What a schema says of a container or a number holds in the result, or the merge conflicts.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "merge/merged_text.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merge_rules)

BOOST_AUTO_TEST_CASE(a_list_that_both_sides_keep_sorted_stays_sorted) {
    const char* schema = "rules: [{path: ., key: n, sorted: n}]";
    BOOST_TEST(merged_text("[{n: 1}]", "[{n: 1}, {n: 10}]", "[{n: 1}, {n: 9}]", schema) == "[{n: 1}, {n: 9}, {n: 10}]");
    BOOST_TEST(merged_text("[{n: 5}]", "[{n: 5}, {n: 1}]", "[{n: 5}, {n: 9}]", schema) == "[{n: 5}, {n: 1}, {n: 9}]");
}

BOOST_AUTO_TEST_CASE(a_unique_value_goes_to_one_element) {
    const char* schema = "rules: [{path: ., key: id, unique: [[port, protocol]]}]";
    const char* base = "[{id: a, port: 1, protocol: tcp}, {id: b, port: 2, protocol: tcp}]";
    const char* ours = "[{id: a, port: 3, protocol: tcp}, {id: b, port: 2, protocol: tcp}]";
    BOOST_TEST(merge_messages(base, ours, "[{id: a, port: 1, protocol: tcp}, {id: b, port: 3, protocol: tcp}]", schema)
                   .ends_with(", which only one may have"));
    BOOST_TEST(merged_text(base, ours, "[{id: a, port: 1, protocol: tcp}, {id: b, port: 3, protocol: udp}]", schema) ==
               "[{id: a, port: 3, protocol: tcp}, {id: b, port: 3, protocol: udp}]");
}

BOOST_AUTO_TEST_CASE(the_sides_may_not_empty_a_nonempty_list_between_them) {
    const char* schema = "rules: [{path: l, nonempty: true}]";
    BOOST_TEST(merge_messages("l: [a, b]", "l: [a]", "l: [b]", schema) ==
               "l: conflict: each side deleted what the other left of this, and it may not be empty");
    BOOST_TEST(merged_text("l: [a, b, c]", "l: [a, b]", "l: [b, c]", schema) == "l: [b]");
}

BOOST_AUTO_TEST_CASE(a_value_does_not_merge_with_a_change_to_what_it_depends_on) {
    const char* schema = "rules: [{path: size, depends: unit}]";
    const char* base = "{size: 1, unit: m, name: a}";
    const char* ours = "{size: 2, unit: m, name: a}";
    BOOST_TEST(merge_messages(base, ours, "{size: 1, unit: km, name: a}", schema) ==
               ".: conflict: ours changed size, which depends on unit, and theirs changed that");
    BOOST_TEST(merged_text(base, ours, "{size: 1, unit: m, name: b}", schema) == "{size: 2, unit: m, name: b}");
}

BOOST_AUTO_TEST_CASE(operations_that_shift_each_others_places_conflict) {
    const char* schema = "rules: [{path: ., json_patch: true}]";
    const char* ours = "[{op: remove, path: /tags/0}]";
    BOOST_TEST(merge_messages("[]", ours, "[{op: replace, path: /tags/1, value: x}]", schema) ==
               ".: conflict: the operation of ours on /tags/0 may change what theirs means by /tags/1");
    BOOST_TEST(merged_text("[]", ours, "[{op: replace, path: /name, value: x}]", schema) ==
               "[{op: remove, path: /tags/0}, {op: replace, path: /name, value: x}]");
}

/// The merge in which both sides add an entity under `id`.
std::string both_adding(std::string_view id, std::string_view new_ids) {
    return merged_text("[{id: 6}]", fmt::format("[{{id: 6}}, {{id: {}, name: chest}}]", id),
                       fmt::format("[{{id: 6}}, {{id: {}, name: orc}}]", id),
                       fmt::format("rules: [{{path: ., key: id, defines: entities, new_ids: {}}}]", new_ids));
}

BOOST_AUTO_TEST_CASE(a_new_id_comes_from_the_range_that_the_schema_gives) {
    BOOST_TEST(both_adding("7", "[1, 9]").ends_with("becomes 8"));
    BOOST_TEST(both_adding("5", "[9, 1]").ends_with("becomes 4"));
    BOOST_TEST(both_adding("9", "[1, 9]").ends_with("becomes 1"));
    BOOST_TEST(both_adding("21", "[[1, 9], [20, 29]]").ends_with("becomes 22"));
    BOOST_TEST(both_adding("39", "[0, 15], bits: 4").ends_with("becomes 40"));
}

BOOST_AUTO_TEST_CASE(with_no_id_to_give_out_two_new_entities_conflict) {
    BOOST_TEST(both_adding("7", "[6, 7]").starts_with("<<<<<<<"));
    BOOST_TEST(both_adding("7", "[]").starts_with("<<<<<<<"));
}

BOOST_AUTO_TEST_CASE(a_count_is_worked_out_anew_where_it_held_on_both_sides) {
    const char* schema = "rules: [{path: l, key: id, defines: entities}, {path: n, computed: {count: entities}}]";
    const char* base = "{n: 1, l: [{id: a}]}";
    const char* ours = "{n: 2, l: [{id: a}, {id: b}]}";
    BOOST_TEST(merged_text(base, ours, "{n: 2, l: [{id: a}, {id: c}]}", schema) ==
               "{n: 3, l: [{id: a}, {id: b}, {id: c}]}");
    BOOST_TEST(merged_text(base, ours, "{n: 1, l: [{id: a}, {id: c}]}", schema) ==
               "{n: 2, l: [{id: a}, {id: b}, {id: c}]}");
}

BOOST_AUTO_TEST_CASE(bounds_take_in_what_both_sides_added) {
    const char* schema =
        "rules: [{path: l, key: x}, {path: from, computed: {least: [l, x]}}, "
        "{path: size, computed: {extent: [l, x, w]}}]";
    BOOST_TEST(merged_text("{from: 0, size: 4, l: [{x: 0, w: 4}]}",
                           "{from: -4, size: 8, l: [{x: -4, w: 4}, {x: 0, w: 4}]}",
                           "{from: 0, size: 8, l: [{x: 0, w: 4}, {x: 4, w: 4}]}",
                           schema) == "{from: -4, size: 12, l: [{x: -4, w: 4}, {x: 0, w: 4}, {x: 4, w: 4}]}");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
