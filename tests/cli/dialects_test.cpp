// What the programs say and do for Unity's YAML and for JSON that is not strict.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/git_sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(dialects, GitSandbox)

BOOST_AUTO_TEST_CASE(a_lenient_reading_is_noted_in_one_line) {
    write("a.json", "{\n\tcode: \"torch\",\n\t// light\n\tlight: { level: 12, },\n}\n");
    write("b.json", replace_all(read("a.json"), "12", "14"));
    const std::string note =
        "a.json: note: this is not strict JSON (line 2: expected a key in double quotes, found 'code'), "
        "so it is read leniently";
    const Outcome diff = run("rdiff a.json b.json --format patch > p");
    BOOST_TEST(diff.status == 1);
    BOOST_TEST(diff.err == note + ", as is b.json\n");
    for (const char* command : {"rpatch apply a.json p", "rpatch merge a.json a.json b.json"}) {
        const Outcome outcome = run(command);
        BOOST_TEST(outcome.out == read("b.json"));
        BOOST_TEST(outcome.err.starts_with(note));
    }
    BOOST_TEST(contains(run("echo 'root: any' > s.yaml; rschema validate a.json --schema s.yaml").err, note + '\n'));
}

BOOST_AUTO_TEST_CASE(half_a_surrogate_pair_is_an_escape_in_every_report) {
    write("a.json", R"({"nick":"Ab\ud83d"})");
    write("b.json", R"({"nick":"Ab"})");
    for (const std::string format : {"text", "json", "patch"})
        BOOST_TEST(contains(run("rdiff a.json b.json --format " + format).out, R"("Ab\ud83d")"), format);
}

BOOST_AUTO_TEST_CASE(names_that_differ_after_a_hash_sign_conflict) {
    const auto sign = [](const std::string& title) {
        return "--- !u!114 &1\nMonoBehaviour:\n  title: " + title + '\n';
    };
    BOOST_TEST(merge("s.asset", sign("Door #1"), sign("Door #2"), sign("Door #3")).ends_with("exit 1\n"));
    BOOST_TEST(
        read("s.asset").ends_with("<<<<<<< ours\n  title: Door #2\n=======\n  title: Door #3\n>>>>>>> theirs\n"));
}

BOOST_AUTO_TEST_CASE(git_merges_a_meta_file_by_value_and_keeps_a_longer_hex_array) {
    const auto meta = [](const std::string& name, const std::string& levels) {
        return "fileFormatVersion: 2\nname: " + name + "\nlevels: " + levels + '\n';
    };
    BOOST_TEST(merge("a.png.meta", meta("a", "1e000000"), meta("b", "1e000000"), meta("a", "1e00000000000000"))
                   .ends_with("exit 0\n"));
    BOOST_TEST(read("a.png.meta") == meta("b", "1e00000000000000"));
    BOOST_TEST(shell("git check-attr merge a.anim a.controller a.physicMaterial | cut -d' ' -f3 | uniq") ==
               "reflectdiff\n");
}

BOOST_AUTO_TEST_CASE(a_binary_asset_is_left_to_git) {
    const auto asset = [](char last) {
        return std::string(80, '\0').replace(11, 1, "\x15").replace(20, 6, "2019.4") + last;
    };
    const std::string said = merge("LightingData.asset", asset('a'), asset('b'), asset('c'));
    BOOST_TEST(contains(said, "found a Unity asset in binary form"), said);
    BOOST_TEST(contains(said, "CONFLICT"), said);
    BOOST_TEST(read("LightingData.asset") == asset('b'));
    BOOST_TEST(contains(shell("git diff main other"), "Binary files differ\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
