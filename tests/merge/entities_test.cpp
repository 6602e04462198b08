#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "merge/audit.hpp"
#include "merge/merged_text.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merge_entities)

constexpr std::string_view open_world = R"(
rules:
  - {path: ., key: id, defines: entities}
  - {path: "[*].target", refers: entities}
  - {path: "[*].up", refers: entities, parent: true}
  - {path: "[*].down", refers: entities, children: true}
  - {path: "[*].stats", described: true}
)";

BOOST_AUTO_TEST_CASE(a_new_entity_keeps_its_id_if_only_its_side_wrote_what_may_refer_to_it) {
    const char* base = "- {id: 1, name: hero}\n";
    const char* ours = "- {id: 1, name: hero}\n- {id: 2, name: chest}\n";
    BOOST_TEST(merged_text(base, ours, "- {id: 1, name: hero, foe: 2}\n- {id: 2, name: orc}\n", open_world) ==
               "- {id: 1, name: hero, foe: 2}\n- {id: 3, name: chest}\n- {id: 2, name: orc}\n"
               "\n! : both sides use the id 2, so ours' new entity (chest) becomes 3");
    BOOST_TEST(merged_text(base, ours, "- {id: 1, name: hero, stats: [2]}\n- {id: 2, name: orc}\n", open_world)
                   .starts_with("- {id: 1, name: hero, stats: [2]}\n- {id: 2, name: chest}\n- {id: 3, name: orc}\n"));
}

BOOST_AUTO_TEST_CASE(a_short_untyped_value_that_would_have_to_move_is_a_conflict) {
    BOOST_TEST(
        merged_text("- {id: 1, name: hero}\n", "- {id: 1, name: hero}\n- {id: 2, name: chest, lock: 2}\n",
                    "- {id: 1, name: hero, foe: 2}\n- {id: 2, name: orc}\n", open_world) ==
        "<<<<<<< ours\n- {id: 1, name: hero, foe: 3}\n=======\n- {id: 1, name: hero, foe: 2}\n>>>>>>> theirs\n"
        "- {id: 2, name: chest, lock: 2}\n- {id: 3, name: orc}\n"
        "\n! : both sides use the id 2, so theirs' new entity (orc) becomes 3"
        "\n! [id=1].foe: conflict: theirs wrote 2 here, which may be a count or may refer to orc, whose id becomes 3");
}

BOOST_AUTO_TEST_CASE(new_entities_with_no_ids_are_one_only_if_they_refer_to_the_same) {
    const char* schema = "rules: [{path: a, defines: a}, {path: b, defines: b}, {path: 'b[*].of', refers: a}]";
    const char* base = "{a: [{name: x}], b: []}";
    const char* ours = "{a: [{name: x}, {name: y}], b: [{of: 1}]}";
    BOOST_TEST(merged_text(base, ours, "{a: [{name: x}, {name: z}], b: [{of: 1}]}", schema) ==
               "{a: [{name: x}, {name: y}, {name: z}], b: [{of: 1}, {of: 2}]}");
    BOOST_TEST(merged_text(base, ours, "{a: [{name: x}, {name: y}], b: [{of: 1}], c: 1}", schema) ==
               "{a: [{name: x}, {name: y}], b: [{of: 1}], c: 1}");
}

BOOST_AUTO_TEST_CASE(a_conflict_shows_the_line_as_the_users_own_file_has_it) {
    const auto place_of_conflict = [](const char* base, const char* ours, const char* theirs) {
        const std::array files{Document::parse(Source("base.yaml", base)), Document::parse(Source("ours.yaml", ours)),
                               Document::parse(Source("theirs.yaml", theirs))};
        const Place place =
            merge({files[0], files[1], files[2]}, reflector_for(files, {}, open_world), {}).messages.back().place;
        return fmt::format("{}:{}:{}: {}<{}>{}", place.file, place.line, place.column, place.before, place.marked,
                           place.after);
    };
    // Theirs' new entity becomes 10.
    BOOST_TEST(place_of_conflict("- {id: 8}\n", "- {id: 8}\n- {id: 9, name: chest, lock: 9}\n",
                                 "- {id: 8}\n- {id: 9, name: orc, foe: 9}\n") ==
               "theirs.yaml:2:27: - {id: 9, name: orc, foe: <9>}");
    // Ours gets theirs' comment.
    BOOST_TEST(place_of_conflict("- {id: 1}\n- {id: 2, hp: 1}\n", "- {id: 1}\n- {id: 2, hp: 2}\n",
                                 "# Level one.\n- {id: 1}\n- {id: 2, hp: 3}\n") ==
               "ours.yaml:2:15: - {id: 2, hp: <2>}");
}

BOOST_AUTO_TEST_CASE(an_untyped_reference_to_what_the_other_side_deleted_is_a_conflict) {
    BOOST_TEST(
        merge_messages("[{id: 1}, {id: 2, name: orc}]", "[{id: 1}]", "[{id: 1, foe: 2}, {id: 2, name: orc}]",
                       open_world) ==
        "[id=1].foe: conflict: theirs wrote 2 here, which may be a count or may refer to orc, which ours deleted");
    BOOST_TEST(merge_messages("[{id: 1}, {id: 4294967296}]", "[{id: 1}]",
                              "[{id: 1, foe: 4294967296}, {id: 4294967296}]", open_world) ==
               "[id=1].foe: conflict: dangling reference: no entity has the id 4294967296, once both sides are merged");
}

BOOST_AUTO_TEST_CASE(a_new_reference_does_not_pass_to_what_took_over_the_id) {
    const char* base = "[{id: 1}, {id: 2, name: orc}]";
    const char* ours = "[{id: 1}, {id: 2, name: chest}]";
    const char* theirs = "[{id: 1, target: 2}, {id: 2, name: orc}]";
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::ours)
                   .starts_with(std::string(ours) + "\n! : conflict: orc: theirs added a reference"));
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::theirs).starts_with(theirs));
}

BOOST_AUTO_TEST_CASE(a_stable_id_or_a_mere_retyping_is_trusted) {
    const char* base = "[{id: 1, type: door, hp: 5}]";
    const char* ours = "[{id: 1, type: gate, hp: 5}]";
    const char* theirs = "[{id: 1, type: door, hp: 0}]";
    BOOST_TEST(!merge_messages(base, ours, theirs, open_world).empty());
    for (const std::string attribute : {"stable: true", "retype: type"})
        BOOST_TEST(
            merged_text(base, ours, theirs, "rules: [{path: ., key: id, defines: entities, " + attribute + "}]") ==
            "[{id: 1, type: gate, hp: 0}]");
}

BOOST_AUTO_TEST_CASE(a_deleted_subtree_is_one_decision_and_the_rest_merges) {
    const char* base = "[{id: 1, hp: 1, down: [2]}, {id: 2, name: tower, up: 1, down: [3]}, {id: 3, up: 2, hp: 1}]";
    const char* ours =
        "[{id: 1, hp: 1, down: [2]}, {id: 2, name: tower, up: 1, down: [3], lit: yes}, {id: 3, up: 2, hp: 9}]";
    const char* theirs = "[{id: 1, hp: 7, down: []}]";
    const std::string message =
        "\n! [id=2]: conflict: tower: ours changed this (lit: nothing to \"yes\"), and theirs deleted it";
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::ours) ==
               "[{id: 1, hp: 7, down: [2]}, {id: 2, name: tower, up: 1, down: [3], lit: yes}, {id: 3, up: 2, hp: 9}]" +
                   message + "; kept ours");
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::theirs) == theirs + message + "; took theirs");
}

BOOST_AUTO_TEST_CASE(an_entity_that_both_sides_reparent_has_the_winners_parent_alone) {
    const char* base = "[{id: 1, down: []}, {id: 2, down: []}, {id: 3}]";
    const char* ours = "[{id: 1, down: [3]}, {id: 2, down: []}, {id: 3, up: 1}]";
    const char* theirs = "[{id: 1, down: []}, {id: 2, down: [3]}, {id: 3, up: 2}]";
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::ours).starts_with(ours));
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::theirs).starts_with(theirs));
}

BOOST_AUTO_TEST_CASE(no_entity_is_left_without_its_place_in_the_hierarchy) {
    const char* base = "[{id: 1, down: [2]}, {id: 2, up: 1}, {id: 3}]";
    const char* ours = "[{id: 1, down: [2, 3]}, {id: 2, up: 1}, {id: 3, up: 1}]";
    const char* theirs = "[{id: 1}, {id: 3}]";
    BOOST_TEST(merged_text(base, ours, theirs, open_world, Side::theirs).starts_with(theirs));
}

BOOST_AUTO_TEST_CASE(a_move_to_another_list_does_not_undo_a_deletion) {
    const char* schema = "rules: [{path: '*', key: id, defines: entities, stable: true}]";
    const char* base = "{a: [{id: 1, name: key}], b: []}";
    const char* ours = "{a: [], b: [{id: 1, name: key}]}";
    BOOST_TEST(merged_text(base, ours, "{a: [], b: []}", schema, Side::theirs) ==
               "{a: [], b: []}\n! : conflict: key: theirs deleted this, and ours moved it; took theirs");
}

BOOST_AUTO_TEST_CASE(both_sides_may_give_a_parent_its_first_child) {
    BOOST_TEST(merged_text("[{id: 1}]", "[{id: 1, down: [2]}, {id: 2, up: 1}]", "[{id: 1, down: [3]}, {id: 3, up: 1}]",
                           open_world) == "[{id: 1, down: [2, 3]}, {id: 2, up: 1}, {id: 3, up: 1}]");
}

BOOST_AUTO_TEST_CASE(a_reference_with_a_prefix_counts) {
    const char* schema = "rules: [{path: things, defines: entities}, {path: links.*, refers: entities, prefix: ../}]";
    BOOST_TEST(merge_messages("{things: {a: 1, b: 1}, links: {}}", "{things: {b: 1}, links: {}}",
                              "{things: {a: 1, b: 1}, links: {x: ../a, y: z}}", schema) ==
               "links.x: conflict: dangling reference: no entity has the id a, once both sides are merged");
}

BOOST_AUTO_TEST_CASE(the_audit_finds_what_a_wrong_merge_would_do) {
    const auto fault_in = [](std::string_view base, std::string_view own, std::string_view other,
                             std::string_view result) {
        const Reflector plain;
        const std::array files{document(base), document(own), document(other), document(result)};
        const auto root = [&](std::size_t file) { return plain.root(files.at(file).root()); };
        const std::optional<Path> fault = audit({root(0), root(1), root(2), root(3)});
        return fault ? to_string(*fault) : "none";
    };
    BOOST_TEST(fault_in("{a: 1, b: 1}", "{a: 2, b: 1}", "{a: 1, b: 2}", "{a: 2, b: 2}") == "none");
    BOOST_TEST(fault_in("{a: 1, b: 1}", "{a: 2, b: 1}", "{a: 1, b: 2}", "{a: 1, b: 2}") == "a");
    BOOST_TEST(fault_in("{a: 1, b: 1}", "{b: 1}", "{a: 1, b: 2}", "{a: 1, b: 2}") == "a");
    BOOST_TEST(fault_in("{a: 1}", "{a: 2}", "{a: 1, b: 2}", "{a: 2, b: 2, c: 3}") == "c");
    BOOST_TEST(fault_in("[1, 0, 0]", "[1, 5, 0]", "[0, 0, 1]", "[5, 0, 1]") == "[1]");
    BOOST_TEST(fault_in("[a, b, c]", "[b, a, c]", "[a, b, c, d]", "[a, b, c, d]") == ".");
    BOOST_TEST(fault_in("[{type: door, hp: 5}, {type: chest, hp: 5}]", "[{type: door, hp: 5}, {type: chest, hp: 0}]",
                        "[{type: rock}, {type: chest, hp: 5}, {type: door, hp: 5}]",
                        "[{type: rock}, {type: chest, hp: 5}, {type: door, hp: 0}]") == ".");
}

BOOST_AUTO_TEST_CASE(two_new_keyed_lists_of_references_become_one) {
    const char* schema = "rules: [{path: all, defines: entities}, {path: order, refers: entities, key: .}]";
    BOOST_TEST(merged_text("{all: {a: 0}}", "{all: {a: 0, b: 0}, order: [a, b]}", "{all: {a: 0, c: 0}, order: [a, c]}",
                           schema) == "{all: {a: 0, b: 0, c: 0}, order: [a, b, c]}");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
