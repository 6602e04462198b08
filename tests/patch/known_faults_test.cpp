// One test for each kind of fault that other diff and patch tools have been reported to have.
#include <boost/test/unit_test.hpp>

#include "patch/standard.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(known_faults)

/// The changes, after checking that both kinds of patch give the new text, and ours the old.
std::string round_trip(const std::string& before, const std::string& after) {
    const Comparison comparison = compared(document(before), document(after));
    BOOST_TEST(patched(before, patch_of(comparison)) == after);
    BOOST_TEST(patched(after, inverse(patch_of(comparison))) == before);
    if (before.starts_with('{') || before.starts_with('['))
        BOOST_TEST(values_of(apply_json_patch(document(write_json_patch(comparison)), document(before))) ==
                   values_of(document(after)));
    return changes_of(comparison);
}

BOOST_AUTO_TEST_CASE(appended_elements_keep_their_order) {
    BOOST_TEST(round_trip(R"({"bag":[]})", R"({"bag":["axe","rope"]})") ==
               "insert bag[0] \"axe\"\ninsert bag[0] \"rope\"\n");
}

BOOST_AUTO_TEST_CASE(the_length_of_a_list_does_not_change_the_result) {
    for (const int size : {2, 5, 12, 600, 9000, 20'000}) {
        std::string start = "[";
        for (int i = 0; i < size - 1; ++i) start += std::to_string(i) + ',';
        BOOST_TEST(round_trip(start + "-1]", start + "99]") == "modify [" + std::to_string(size - 1) + "] -1 99\n");
    }
}

BOOST_AUTO_TEST_CASE(an_index_counts_the_removals_before_it) {
    BOOST_TEST(round_trip(R"(["x",["gem","key"]])", R"(["gem",["key"]])") ==
               "modify [0] \"x\" \"gem\"\ndelete [1][0] \"gem\"\n");
}

BOOST_AUTO_TEST_CASE(values_that_pass_from_list_to_list_do_not_depend_on_each_other) {
    BOOST_TEST(round_trip(R"({"a":[7],"b":[8],"c":[]})", R"({"a":[],"b":[7],"c":[8]})") ==
               "delete a[0] 7\nmodify b[0] 8 7\ninsert c[0] 8\n");
}

BOOST_AUTO_TEST_CASE(several_moves_are_exported_one_after_the_other) {
    BOOST_TEST(!round_trip(R"(["n","e","s","w"])", R"(["w","s","e","n"])").empty());
}

BOOST_AUTO_TEST_CASE(a_map_is_not_a_list) {
    BOOST_TEST(round_trip(R"({"slots":{"0":"bow"}})", R"({"slots":["bow"]})") ==
               "replace slots {\"0\":\"bow\"} [\"bow\"]\n");
}

BOOST_AUTO_TEST_CASE(false_is_not_zero) {
    BOOST_TEST(round_trip(R"({"open":false})", R"({"open":0})") == "replace open false 0\n");
}

BOOST_AUTO_TEST_CASE(keys_with_underscores_count) {
    BOOST_TEST(round_trip(R"({"_parent":{"__id__":2}})", R"({"_parent":{"__id__":5}})") ==
               "modify _parent.__id__ 2 5\n");
}

BOOST_AUTO_TEST_CASE(one_insertion_is_one_change) {
    BOOST_TEST(round_trip(R"(["b","c","d"])", R"(["a","b","c","d"])") == "insert [0] \"a\"\n");
}

BOOST_AUTO_TEST_CASE(a_list_with_no_key_keeps_its_detail) {
    BOOST_TEST(round_trip("[{x: 1, y: 2, z: 3}, {w: 0}]", "[{x: 1, y: 2, z: 4}, {w: 0}]") == "modify [0].z 3 4\n");
}

BOOST_AUTO_TEST_CASE(documents_are_not_paired_by_position) {
    BOOST_TEST(round_trip("name: cave\n---\nname: town\n", "name: town\n---\nname: cave\n") ==
               "move [name=town] to 0\n");
}

BOOST_AUTO_TEST_CASE(long_integers_keep_every_digit) {
    BOOST_TEST(round_trip(R"({"Id":18446744073709551557,"hp":1})", R"({"Id":18446744073709551556,"hp":1})") ==
               "modify Id 18446744073709551557 18446744073709551556\n");
    BOOST_TEST(round_trip(R"({"Id":18446744073709551557,"hp":1})", R"({"Id":18446744073709551557,"hp":2})") ==
               "modify hp 1 2\n");
}

BOOST_AUTO_TEST_CASE(an_integer_is_not_respelled) {
    BOOST_TEST(text_of(apply_json_patch(document(R"([{"op":"replace","path":"/gold","value":25000000}])"),
                                        document("gold: 1\n"))) == "gold: 25000000\n");
}

BOOST_AUTO_TEST_CASE(blank_lines_and_comments_stay) {
    BOOST_TEST(round_trip("# hero\nhp: 3  # max 9\n\nmp: 1\n", "# hero\nhp: 3  # max 9\n\nmp: 2\n") ==
               "modify mp 1 2\n");
}

BOOST_AUTO_TEST_CASE(an_alias_in_a_list_survives) {
    BOOST_TEST(round_trip("d: &d [fire]\nall: [*d, [ice]]\n", "d: &d [fire]\nall: [*d, [wind]]\n") ==
               "modify all[1][0] \"ice\" \"wind\"\n");
}

BOOST_AUTO_TEST_CASE(each_of_two_equal_keys_can_be_reached) {
    BOOST_TEST(round_trip("data: 1\ndata: 2\n", "data: 5\ndata: 2\n") == "modify data 1 5\n");
    BOOST_TEST(round_trip("data: 1\ndata: 2\n", "data: 1\ndata: 5\ndata: 6\n") ==
               "modify data#1 2 5\ninsert data#2 6\n");
}

BOOST_AUTO_TEST_CASE(a_long_list_that_differs_at_both_ends_has_two_changes) {
    std::string middle;
    for (int id = 1; id < 50'000; ++id) middle += "{\"id\":" + std::to_string(id) + "},";
    BOOST_TEST(changes("[{\"id\":0}," + middle + "]", '[' + middle + "{\"id\":50000}]") ==
               "delete [id=0] {\"id\":0}\ninsert [id=50000] {\"id\":50000}\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
