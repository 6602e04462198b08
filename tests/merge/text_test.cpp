#include <boost/test/unit_test.hpp>

#include "merge/merged_text.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

// The two sides mostly change neighbouring lines here, so that a merge by lines could not do the work.
BOOST_AUTO_TEST_SUITE(merge_text)

BOOST_AUTO_TEST_CASE(what_one_side_changed_arrives_as_its_text) {
    const auto beside_our_edit = [](const std::string& before, const std::string& after) {
        BOOST_TEST(merged_text("a: 1\n" + before, "a: 2\n" + before, "a: 1\n" + after) == "a: 2\n" + after);
    };
    beside_our_edit("v: 1.1\n", "v: 1.10\n");
    beside_our_edit("v: no\n", "v: \"no\"\n");
    beside_our_edit("y: 1\n", "\"y\": 1\n");
    beside_our_edit("v: x\nw: 1\n", "v: \nw: 1\n");
    beside_our_edit("v: \nw: 1\n", "v: x\nw: 1\n");
    beside_our_edit("v: {p: 1}\n", "v: {p: 1,\n  q: 2}\n");
    beside_our_edit("v: []\n", "v:\n- p: \n  q: 2\n");
    beside_our_edit("v:\n  p: 1\n  q: 2\n", "v:\n  q: 2\n\n  p: 0x10\n");
    BOOST_TEST(merged_text(R"({"a": 1, "v": 1.5, "s": "/"})", R"({"a": 2, "v": 1.5, "s": "/"})",
                           R"({"a": 1, "v": 1.50, "s": "\/"})") == R"({"a": 2, "v": 1.50, "s": "\/"})");
}

BOOST_AUTO_TEST_CASE(so_does_what_stands_round_a_value_that_the_other_side_changed) {
    BOOST_TEST(merged_text("on: 1\n", "on: 2\n", "\"on\": 1\n") == "\"on\": 2\n");
    BOOST_TEST(merged_text("a: 1\n", "a: 7\n", "a: &x 1\nc: *x\n") == "a: &x 7\nc: *x\n");
    BOOST_TEST(merged_text("a: 1\n---\nb: 1\n", "a: 1\n---\nb: 2\n", "a: 1\n---\nb: 1\n---\n") ==
               "a: 1\n---\nb: 2\n---\n");
    BOOST_TEST(merged_text("(a: 1, b: Some(2))", "(a: 2, b: Some(2))", "#![enable(implicit_some)]\n(a: 1, b: 2)") ==
               "#![enable(implicit_some)]\n(a: 2, b: 2)");
}

BOOST_AUTO_TEST_CASE(a_respelling_gives_way_to_a_change_unless_it_may_be_one) {
    BOOST_TEST(merged_text(R"({"v": 1.1})", R"({"v": 1.10})", R"({"v": 1.2})") == R"({"v": 1.2})");
    BOOST_TEST(merged_text("v: orc\n", "v: 'orc'\n", "v: elf\n") == "v: elf\n");
    BOOST_TEST(merge_messages("v: 1.1\n", "v: 1.10\n", "v: 1.2\n") ==
               "v: conflict: both sides changed 1.1: ours to 1.10, theirs to 1.2");
}

BOOST_AUTO_TEST_CASE(aliases_arrive_as_aliases_and_follow_their_anchors) {
    BOOST_TEST(merged_text("a: &a {hp: 1}\n", "a: &a {hp: 2}\n", "a: &a {hp: 1}\nb: *a\nc: {<<: *a, n: 1}\n") ==
               "a: &a {hp: 2}\nb: *a\nc: {<<: *a, n: 1}\n");
    BOOST_TEST(merged_text("a:\n  hp: 1\n", "a:\n  hp: 2\n", "a: &new\n  hp: 1\nb: *new\n") ==
               "a: &new\n  hp: 2\nb: *new\n");
    BOOST_TEST(merged_text("a: 1\n", "a: &new 1\nb: *new\n", "a: 2\n") == "a: &new 2\nb: *new\n");
}

BOOST_AUTO_TEST_CASE(an_alias_is_written_out_rather_than_given_another_anchor_or_none) {
    BOOST_TEST(
        merged_text("a: &id1 [1]\nb: *id1\n", "n: &id1 [7]\na: &id2 [1]\nb: *id2\n", "a: &id1 [1]\nb: *id1\nc: *id1\n")
            .starts_with("n: &id1 [7]\na: &id2 [1]\nb: *id2\nc: [1]\n\n! : the files do not use their anchors alike"));
    BOOST_TEST(merged_text("a: &a 1\nb: 2\n", "b: 2\n", "a: &a 1\nb: 2\nc: *a\n")
                   .starts_with("b: 2\nc: 1\n\n! : an alias would have lost"));
}

BOOST_AUTO_TEST_CASE(distant_lines_of_one_string_merge) {
    BOOST_TEST(merged_text(R"({"s": "a\nb\nc"})", R"({"s": "A\nb\nc"})", R"({"s": "a\nb\nC"})") ==
               R"({"s": "A\nb\nC"})");
    BOOST_TEST(merged_text("n: 1\nm: 1\ns: |\n  a\n  b\n  c\n", "n: 2\nm: 1\ns: |\n  A\n  b\n  c\n",
                           "n: 1\nm: 2\ns: |\n  a\n  b\n  C\n") == "n: 2\nm: 2\ns: |\n  A\n  b\n  C\n");
    BOOST_TEST(merged_text("s: >-\n  a\n  b\n  c\n", "s: >-\n  A\n  b\n  c\n", "s: >-\n  a\n  b\n  C\n") ==
               "s: >-\n  A\n  b\n  C\n");
    BOOST_TEST(merged_text("(s: \"a\nb\nc\")", "(s: \"A\nb\nc\")", "(s: \"a\nb\nC\")") == "(s: \"A\nb\nC\")");
    BOOST_TEST(!merge_messages(R"({"s": "a\nb\nc"})", R"({"s": "A\nb\nc"})", R"({"s": "a\nB\nc"})").empty());
}

BOOST_AUTO_TEST_CASE(only_ignore_and_tolerance_discard_nothing) {
    const std::array files{document("{a: 1, b: 1}"), document("{a: 2, b: 1}"), document("{a: 1, b: 1.5, c: 1}")};
    for (const Options& options : {Options{.only = {"a"}}, Options{.ignore = {"b", "c"}}, Options{.tolerance = "0.6"}})
        BOOST_TEST(merge({files[0], files[1], files[2]}, reflector_for(files, options)).bytes ==
                   "{a: 2, b: 1.5, c: 1}");
    BOOST_TEST(merge_messages("t: 1\n", "t: 2\n", "t: 3\n", "rules: [{path: t, ignore: true}]") ==
               "t: conflict: both sides changed 1: ours to 2, theirs to 3");
}

BOOST_AUTO_TEST_CASE(derived_values_never_conflict) {
    const char* schema =
        "rules: [{path: '**.d', derived: true}, {path: '**.e', derived: true, essential: true}, {path: n, noise: "
        "0.01}]";
    BOOST_TEST(merged_text("{d: 1}", "{d: 2}", "{d: 3}", schema) ==
               "{d: 2}\n! d: both sides changed 1: ours to 2, theirs to 3; kept ours, since it is derived");
    BOOST_TEST(merged_text("{o: {d: 1}, p: 1}", "{o: {d: 2}, p: 1}", "{p: 1}", schema) == "{p: 1}");
    BOOST_TEST(merged_text("{n: 1.0}", "{n: 1.001}", "{n: 5.0}", schema) == "{n: 5.0}");
    BOOST_TEST(merge_messages("{e: 1}", "{e: 2}", "{e: 3}", schema) ==
               "e: conflict: both sides changed 1: ours to 2, theirs to 3");
}

BOOST_AUTO_TEST_CASE(a_message_shows_the_part_that_differs) {
    const std::string lead = "s: Assets/Characters/Enemies/Forest/Goblins/Materials/";
    BOOST_TEST(merge_messages(lead + "skin.mat\n", lead + "red.mat\n", lead + "blue.mat\n") ==
               "s: conflict: both sides changed ...s/Materials/skin.mat\": ours to ...s/Materials/red.mat\", theirs to "
               "...s/Materials/blue.mat\"");
    BOOST_TEST(merge_messages("[]", "[{name: orc, at: {x: 1, y: 2}}]", "[{name: orc, at: {x: 1, y: 3}}]") ==
               "[0]: conflict: orc: both sides inserted this, but at at.y ours has 2 and theirs 3");
}

BOOST_AUTO_TEST_CASE(diff3_markers_show_the_base_of_the_conflict_alone) {
    const auto marked = [](std::string_view base, std::string_view ours, std::string_view theirs) {
        return merge({document(base), document(ours), document(theirs)}, std::make_shared<Reflector>(),
                     {.marker_size = 3, .conflict_style = ConflictStyle::diff3})
            .bytes;
    };
    BOOST_TEST(marked("hp: 1\nmp: 1\n", "hp: 2\nmp: 1\n", "hp: 3\nmp: 2\n") ==
               "<<< ours\nhp: 2\n||| base\nhp: 1\n===\nhp: 3\n>>> theirs\nmp: 2\n");
    BOOST_TEST(marked("a: 1\nb: 1\n", "a: 1\n", "a: 1\nb: 2\n") ==
               "a: 1\n<<< ours\n||| base\nb: 1\n===\nb: 2\n>>> theirs\n");
    BOOST_TEST(marked("a: 1\n", "a: 1\nb: 1\n", "a: 1\nb: 2\n") ==
               "a: 1\n<<< ours\nb: 1\n||| base\n===\nb: 2\n>>> theirs\n");
    BOOST_TEST(marked("- a\n- b\n", "- a\n- x\n- y\n", "- a\n- p\n- q\n") ==
               "- a\n<<< ours\n- x\n- y\n||| base\n- b\n===\n- p\n- q\n>>> theirs\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
