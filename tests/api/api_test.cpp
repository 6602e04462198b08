#include <boost/test/unit_test.hpp>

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
