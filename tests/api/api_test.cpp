#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "reflectdiff/reflectdiff.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(api, Sandbox)

BOOST_AUTO_TEST_CASE(load_diff_store_and_apply) {
    write("old.yaml", "hp: 100  # full\n");
    const Snapshot before = Snapshot::load(path("old.yaml"));
    const Diff changes = diff(before, Snapshot::parse(R"({"hp": 75})"));
    BOOST_TEST(changes.size() == 1U);
    const Patch patch = Patch::parse(changes.patch().binary());
    apply(patch, before).save(path("new.yaml"));
    BOOST_TEST(read("new.yaml") == "hp: 75  # full\n");
    BOOST_TEST(apply(patch.inverse(), Snapshot::load(path("new.yaml"))).bytes() == before.bytes());
    BOOST_TEST(patch.then(patch.inverse()).empty());
    BOOST_CHECK_THROW(std::ignore = apply(patch, Snapshot::parse("hp: 1")), Misfit);
}

BOOST_AUTO_TEST_CASE(a_tree_outlives_its_snapshots) {
    const DiffTree tree = diff(Snapshot::parse("(bar: [1, 2])"), Snapshot::parse("(bar: [1])")).tree();
    BOOST_TEST(name_of(tree.kind) == "struct");
    const DiffTree& leaf = tree.children.at(0).children.at(0);
    BOOST_TEST((leaf.op == DiffTree::Op::deleted));
    BOOST_TEST(leaf.path + ' ' + leaf.old_value == "bar[1] 2");
}

BOOST_AUTO_TEST_CASE(merge_reports_its_conflicts) {
    const Merged result = merge(Snapshot::parse("a: 1\n"), Snapshot::parse("a: 2\n"), Snapshot::parse("a: 3\n"));
    BOOST_TEST(result.conflicts.at(0).path == "a");
}

BOOST_AUTO_TEST_CASE(a_preferred_side_turns_conflicts_into_notes) {
    const Snapshot base = Snapshot::parse("a: 1\n");
    for (const auto& [prefer, expected] : {std::pair(Prefer::ours, "a: 2\n"), {Prefer::theirs, "a: 3\n"}}) {
        const Merged result = merge(base, Snapshot::parse("a: 2\n"), Snapshot::parse("a: 3\n"), {}, prefer);
        BOOST_TEST(result.bytes == expected);
        BOOST_TEST(result.conflicts.empty());
        BOOST_TEST(result.notes.at(0).path == "a");
    }
}

BOOST_AUTO_TEST_CASE(a_conflict_over_a_deleted_value_points_at_the_side_that_has_it) {
    const Snapshot base = Snapshot::parse("a: 1\nb: 1\n");
    const Snapshot deleted = Snapshot::parse("a: 1\n", "deleted.yaml");
    const Snapshot changed = Snapshot::parse("a: 1\nb: 2\n", "changed.yaml");
    for (const Merged& result : {merge(base, deleted, changed), merge(base, changed, deleted)}) {
        const Place& place = result.conflicts.at(0).place;
        BOOST_TEST(place.file == "changed.yaml");
        BOOST_TEST(place.line == 2U);
        BOOST_TEST(place.marked == "2");
    }
}

BOOST_AUTO_TEST_CASE(renumbering_is_a_difference_unless_ids_are_labels) {
    write("schema.yaml", "rules: [{path: units, key: id, defines: entities}]");
    const Snapshot before = Snapshot::parse("units: [{id: 1, hp: 10}, {id: 2, hp: 20}, {id: 3, hp: 30}]");
    const Snapshot after = Snapshot::parse("units: [{id: 7, hp: 10}, {id: 8, hp: 20}, {id: 9, hp: 30}]");
    const Diff changes = diff(before, after, {.schema = path_text(path("schema.yaml"))});
    BOOST_TEST(!changes.empty());
    BOOST_TEST(changes.size() == 0U);
    BOOST_TEST(changes.renumbered() == 3U);
    BOOST_TEST(apply(changes.patch(), before).bytes() == after.bytes());
    BOOST_TEST(diff(before, after, {.schema = path_text(path("schema.yaml")), .match = Match::content}).empty());
}

BOOST_AUTO_TEST_CASE(a_deleted_entity_keeps_its_id_and_its_name_when_another_takes_the_id) {
    write("schema.yaml", "rules: [{path: units, key: id, defines: units}, {path: '**.target', refers: units}]");
    const Snapshot before = Snapshot::parse(
        "units: [{id: 1, name: Orc}, {id: 2, name: Elf, hp: 5}, {id: 3, name: Imp, hp: 7, target: 1}]", "old");
    const Snapshot after = Snapshot::parse("units: [{id: 1, name: Elf, hp: 5}, {id: 2, name: Imp, hp: 7, target: 1}]");
    const Diff changes = diff(before, after, {.schema = path_text(path("schema.yaml")), .match = Match::content});
    BOOST_TEST(contains(changes.text(), "\n- units[id=1] (Orc): {id: 1, name: \"Orc\"}\n"));
    BOOST_TEST(contains(changes.text(), "\nunits[id=2] (Imp)\n  ~ .target: 1 (Orc) -> 1 (Elf)\n"));
    const DiffTree deleted = changes.tree().children.at(0).children.at(0);
    BOOST_TEST(deleted.path + ' ' + deleted.old_value == R"(units[id=1] {"id":1,"name":"Orc"})");
    BOOST_TEST(apply(changes.patch(), before).bytes() == after.bytes());
}

BOOST_AUTO_TEST_CASE(a_saved_one_way_patch_applies_but_does_not_reverse) {
    const Snapshot before = Snapshot::parse("[1, 2]");
    diff(before, Snapshot::parse("[1, 3]")).patch().one_way().save(path("change.rpatch"));
    const Patch patch = Patch::load(path("change.rpatch"));
    BOOST_TEST(apply(patch, before).bytes() == "[1, 3]");
    BOOST_CHECK_THROW(std::ignore = patch.inverse(), Error);
}

BOOST_AUTO_TEST_CASE(bad_input_throws_an_error_with_its_place) {
    const auto is_at_the_comma = [](const Error& error) {
        const Place& place = error.diagnostics().at(0).place;
        return place.file == "save.json" && place.line == 2 && place.column == 6;
    };
    BOOST_CHECK_EXCEPTION(std::ignore = Snapshot::parse("{\n\"a\": ,}", "save.json"), Error, is_at_the_comma);
}

BOOST_AUTO_TEST_CASE(history_brings_back_the_very_bytes) {
    const History history(path("save.yaml"));
    for (const char* text : {"hp: 100\n", "hp: 75  # hit\n"}) {
        write("save.yaml", text);
        history.record();
    }
    BOOST_TEST(history.undo().number == 1U);
    BOOST_TEST(read("save.yaml") == "hp: 100\n");
    BOOST_TEST(history.redo().changes == 1U);
    BOOST_TEST(read("save.yaml") == "hp: 75  # hit\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
