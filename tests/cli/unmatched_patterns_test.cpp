#include <boost/test/unit_test.hpp>

#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct UnitFiles : Sandbox {
    UnitFiles() {
        write("old.json", R"({"units": [{"id": 1, "health": 1}], "gone": 1})");
        write("new.json", R"({"units": [{"id": 1, "health": 2}, {"id": 2}], "caf\u00e9": {"x": 1}})");
    }

    std::string warnings(const std::string& options) const { return run("rdiff old.json new.json " + options).err; }
};

BOOST_FIXTURE_TEST_SUITE(unmatched_patterns, UnitFiles)

BOOST_AUTO_TEST_CASE(each_option_warns_and_names_a_near_key) {
    for (const std::string option : {"--only", "--ignore", "--unordered", "--key"}) {
        BOOST_TEST(warnings(option + (option == "--key" ? " unit=id" : " unit")) ==
                   "rdiff: warning: " + option +
                       " 'unit' matches nothing in either file\n  hint: did you mean 'units'?\n");
    }
    BOOST_TEST(run("rdiff old.json new.json --only unit").status == 0);
    BOOST_TEST(warnings("--only unit -q") == "");
}

BOOST_AUTO_TEST_CASE(the_hint_is_about_the_step_that_fails) {
    BOOST_TEST(warnings("--only '**.helth'") ==
               "rdiff: warning: --only '**.helth' matches nothing in either file\n"
               "  hint: in place of 'helth', did you mean 'health'?\n");
    BOOST_TEST(warnings("--only 'unit[*].id'").ends_with("hint: in place of 'unit', did you mean 'units'?\n"));
    BOOST_TEST(warnings("--only health").ends_with("hint: did you mean '**.health'?\n"));
    BOOST_TEST(warnings("--only 'units[id=3]'") ==
               "rdiff: warning: --only 'units[id=3]' matches nothing in either file\n");
}

BOOST_AUTO_TEST_CASE(a_match_in_one_file_is_enough_however_it_is_written) {
    BOOST_TEST(
        warnings(R"(--only gone --only 'units[id=2]' --only '**["café"].x' --ignore 'u*[1]' --unordered '**')") == "");
    write("a.yaml", "base: &b {hp: 1}\norc: {stats: *b}\n");
    write("b.yaml", "kind: A\n---\nkind: B\n");
    write("c.ron", "(boss: Some((hp: 1)))");
    BOOST_TEST(run("rdiff a.yaml a.yaml --only orc.stats.hp; rdiff a.yaml b.yaml --only '[*].orc'; "
                   "rdiff c.ron c.ron --only boss.hp")
                   .err == "");
}

BOOST_AUTO_TEST_CASE(a_key_field_that_no_element_has_is_reported) {
    BOOST_TEST(warnings("--key units=helth") ==
               "rdiff: warning: --key 'units=helth' matches nothing in either file\n"
               "  hint: in place of 'helth', did you mean 'health'?\n");
    BOOST_TEST(warnings("--key units=id --key units=id,team") == "");
    write("empty.json", R"({"units": []})");
    BOOST_TEST(run("rdiff empty.json empty.json --key units=id").err == "");
}

BOOST_AUTO_TEST_CASE(a_merge_warns_too) {
    BOOST_TEST(
        run("rpatch merge old.json old.json new.json --key unit=id --unordered units").err ==
        "rpatch: warning: --key 'unit' matches nothing in any of the three files\n  hint: did you mean 'units'?\n");
}

BOOST_AUTO_TEST_CASE(project_settings_warn_only_if_they_leave_nothing_to_compare) {
    write(".rdiff.yaml", "files: {'*.json': {ignore: cache, key: doors=id, only: [units, items]}}");
    BOOST_TEST(warnings("") == "");
    write(".rdiff.yaml", "files: {'*.json': {only: [unit, items]}}");
    BOOST_TEST(warnings("") ==
               "rdiff: warning: 'only' in .rdiff.yaml matches nothing in either file, so nothing is "
               "compared\n  hint: did you mean 'units'?\n");
}

BOOST_AUTO_TEST_CASE(folders_warn_once_and_only_if_no_file_matches) {
    run("mkdir a b; for n in 1 2; do cp old.json a/$n.json; cp new.json b/$n.json; done; "
        "echo 'cache: 1' | tee a/same.yaml > b/same.yaml");
    BOOST_TEST(run("rdiff a b --ignore cache --only units --only unit").err ==
               "rdiff: warning: --only 'unit' matches nothing in any file\n  hint: did you mean 'units'?\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
