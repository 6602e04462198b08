#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct TwoVersions : Sandbox {
    TwoVersions() {
        write("v1.yaml", "root: Unit\ntypes: {Unit: {struct: {health: u16, cache: any}}}\n");
        write("v2.yaml",
              "root: Unit\ntypes: {Unit: {struct: {hp: {type: u8, was: health}, mana: {type: u8, fill: 5}}}}\n");
        run("mkdir -p saves/deep saves/.hidden");
        write("saves/a.json", R"({"health": 1, "cache": []})");
        write("saves/deep/b.yaml", "health: 2  # low\ncache: 0\n");
        write("saves/.hidden/c.json", "[]");
        write("saves/picture.png", "\x89PNG");
    }

    Outcome migrate(const std::string& arguments) const {
        return run("rpatch migrate --from v1.yaml --to v2.yaml " + arguments);
    }
};

BOOST_FIXTURE_TEST_SUITE(evolution_commands, TwoVersions)

BOOST_AUTO_TEST_CASE(one_file_goes_to_standard_output_and_the_counts_to_standard_error) {
    const Outcome outcome = migrate("- < saves/a.json");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == R"({"hp": 1, "mana": 5})");
    BOOST_TEST(outcome.err ==
               "Unit.cache dropped: 1 place\nUnit.health renamed to hp: 1 place\nUnit.mana filled with 5: 1 place\n1 "
               "file migrated\n");
}

BOOST_AUTO_TEST_CASE(a_folder_is_migrated_in_place_and_a_second_run_changes_nothing) {
    BOOST_TEST(migrate("saves --check").out.ends_with("2 places\n2 files would be migrated\n"));
    BOOST_TEST(read("saves/deep/b.yaml") == "health: 2  # low\ncache: 0\n");
    BOOST_TEST(migrate("saves saves/a.json --in-place").out.ends_with("2 files migrated\n"));
    BOOST_TEST(read("saves/deep/b.yaml") == "hp: 2  # low\nmana: 5\n");
    BOOST_TEST(migrate("saves --in-place").out == "0 files migrated, 2 already migrated\n");
}

BOOST_AUTO_TEST_CASE(an_output_folder_mirrors_the_input) {
    BOOST_TEST(migrate("saves -o out").status == 0);
    BOOST_TEST(run("find out -type f | sort").out == "out/a.json\nout/deep/b.yaml\n");
    BOOST_TEST(read("out/a.json") == R"({"hp": 1, "mana": 5})");
    write("a.json", read("saves/a.json"));
    BOOST_TEST(contains(migrate("a.json saves/a.json -o out").err, "would both be written to out/a.json"));
    BOOST_TEST(contains(migrate("saves").err, "several files cannot go to standard output"));
    BOOST_TEST(contains(migrate("a.json -o v2.yaml").err, "is one of the schemas"));
}

BOOST_AUTO_TEST_CASE(one_value_that_cannot_be_converted_changes_no_file) {
    write("saves/z.yaml", "health: 300\ncache: 0\n");
    const Outcome outcome = migrate("saves --in-place");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.err == R"(saves/z.yaml:1:9: error: cannot convert: expected u8, found 300, which is out of range
    1 | health: 300
      |         ^~~
  at: health
rpatch: note: 1 of 3 files cannot be migrated, so nothing was written
)");
    BOOST_TEST(read("saves/a.json") == R"({"health": 1, "cache": []})");
    write("saves/z.yaml", "colour: red\n");
    const Outcome stranger = migrate("saves --in-place");
    BOOST_TEST(stranger.status == 2);
    BOOST_TEST(contains(stranger.err, "saves/z.yaml: note: this file fits neither v1.yaml nor v2.yaml"));
}

BOOST_AUTO_TEST_CASE(more_files_than_may_be_open_are_replaced_together) {
    run("for n in $(seq 150); do cp saves/a.json saves/$n.json; done");
    BOOST_TEST(run("ulimit -n 100; rpatch migrate --from v1.yaml --to v2.yaml saves -i")
                   .out.ends_with("152 files migrated\n"));
    BOOST_TEST(run("grep -rl health saves; ls -A saves | grep tmp").out == "");
}

BOOST_AUTO_TEST_CASE(a_file_keeps_its_encoding_and_line_ends) {
    run(R"(printf 'health: 2\r\ncache: 0\r\n' | iconv -t UTF-16 > wide.yaml; printf 'hp: 2\r\nmana: 5\r\n' | iconv -t UTF-16 > expected)");
    BOOST_TEST(migrate("wide.yaml -i").status == 0);
    BOOST_TEST(read("wide.yaml") == read("expected"));
}

BOOST_AUTO_TEST_CASE(a_stored_migration_still_gives_its_result) {
    const Outcome outcome =
        run("cd \"$TESTDATA/compatibility/2/migration\"; rpatch migrate old.ron --from v1.yaml --to v2.yaml | cmp - "
            "new.ron");
    BOOST_TEST(outcome.status == 0, outcome.out + outcome.err);
}

BOOST_AUTO_TEST_CASE(rschema_diff_exits_1_only_for_a_breaking_change) {
    const Outcome outcome = run("rschema diff v1.yaml v2.yaml");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.out == R"(v1.yaml -> v2.yaml

Breaks old files, and 'rpatch migrate' may refuse them
  ~ Unit.hp: u16 -> u8

Breaks old files until 'rpatch migrate' has run
  - Unit.cache: removed (migrate drops it)
  ~ Unit.hp: renamed from health (migrate renames it)
  + Unit.mana: added, u8 (migrate fills it with 5)

4 changes, 4 breaking
)");
    const Outcome widened = run("sed s/u16/u32/ v1.yaml | rschema diff v1.yaml - --format json");
    BOOST_TEST(widened.status == 0);
    BOOST_TEST(widened.out == R"({
  "old": "v1.yaml",
  "new": "<stdin>",
  "breaking": false,
  "changes": [
    {
      "op": "modified",
      "path": "Unit.health",
      "description": "u16 -> u32",
      "breaking": false,
      "effect": "none"
    }
  ]
}
)");
    BOOST_TEST(run("rschema diff v1.yaml v1.yaml; echo $?").out == "0\n");
    BOOST_TEST(run("rschema diff v1.yaml missing.yaml").status == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
