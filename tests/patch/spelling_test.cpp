// On a file of its own layout, a patch writes the new file's text for what it changes.
#include <boost/test/unit_test.hpp>

#include "patch/standard.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(spelling)

/// Checks on the old file itself, and on one with another line.
void check_gives_new_text(const std::string& before, const std::string& after) {
    const PatchScript script = patch_of(before, after);
    BOOST_TEST(patched(before, script) == after);
    BOOST_TEST(patched(before + "other: 1\n", script) == after + "other: 1\n");
}

const std::string unity_header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\nAnimationClip:\n";

BOOST_AUTO_TEST_CASE(quotes_come_and_go_as_in_the_new_file) {
    const std::string env = "env:\n- name: DEBUG\n  value: ";
    for (const auto& [before, after] : {std::pair("x", "\"Y\""),
                                        {"x", "\"abc\""},
                                        {"x", "'abc'"},
                                        {"\"x\"", "abc"},
                                        {"x", "no"},
                                        {"x", "010"},
                                        {"1", "0x10"},
                                        {"1", "~"},
                                        {"1", "{x: 1, y: n}"},
                                        {"1", R"(["a","b"])"},
                                        {"x", "one\n    two"}})
        check_gives_new_text(env + before + '\n', env + after + '\n');
}

BOOST_AUTO_TEST_CASE(an_empty_value_stays_empty) {
    check_gives_new_text(unity_header + "  m_Name: Hit\n  m_Events: []\n",
                         unity_header +
                             "  m_Name: Hit\n  m_Events:\n  - time: 0.5\n    functionName: Strike\n"
                             "    data: \n    intParameter: 0\n");
    check_gives_new_text(unity_header + "  m_Name: Hit\n  a: 1\n", unity_header + "  m_Name: \n  a: 1\n  b: \n");
    check_gives_new_text("a: 1\nl: []\n", "a:\nl:\n  -\n  - b:\n");
}

BOOST_AUTO_TEST_CASE(a_first_list_is_indented_as_in_the_new_file) {
    check_gives_new_text("a:\n  l: []\n", "a:\n  l:\n  - x\n  - z\n");
    check_gives_new_text("a:\n  b: 1\n", "a:\n  b: 1\n  l:\n  - x\n");
}

BOOST_AUTO_TEST_CASE(a_wrapped_line_stays_wrapped) {
    const std::string few = unity_header + "  prefab: {fileID: 0}\n";
    const std::string many = unity_header + "  prefab: {fileID: 4303212633405705000, guid: cccccccc,\n    type: 3}\n";
    check_gives_new_text(few, many);
    check_gives_new_text(many, few);
}

BOOST_AUTO_TEST_CASE(aliases_are_kept_where_their_anchor_has_the_same_value) {
    const std::string bases = "base: &base\n  hp: 1\nboss: &boss\n  hp: 9\n";
    check_gives_new_text(bases, bases + "orc:\n  <<: *base\n  n: 2\n");
    check_gives_new_text(bases + "orc: *base\n", bases + "orc: *boss\n");
    check_gives_new_text(bases + "orc:\n  n: 2\n", bases + "orc:\n  <<: *boss\n  n: 2\n");
    check_gives_new_text(bases + "all:\n  - 1\n", bases + "all:\n  - 1\n  - *base\n  - <<: *boss\n    n: 2\n");
    check_gives_new_text("a: 1\n", "a: 1\nb: &b\n  hp: 1\nc: *b\n");
}

BOOST_AUTO_TEST_CASE(elsewhere_they_are_written_out) {
    const PatchScript script = patch_of("base: &base\n  hp: 1\n", "base: &base\n  hp: 1\norc:\n  <<: *base\n  mp: 2\n");
    BOOST_TEST(patched("base: &base\n  hp: 2\n", script) == "base: &base\n  hp: 2\norc:\n  mp: 2\n  hp: 1\n");
    BOOST_TEST(patched("base:\n  hp: 1\n", script) == "base:\n  hp: 1\norc:\n  mp: 2\n  hp: 1\n");
}

BOOST_AUTO_TEST_CASE(a_string_that_yaml_1_1_would_misread_is_quoted) {
    const auto written = [](const std::string& text) {
        return patched("v: x\n", patch_of(R"({"v":"x"})", R"({"v":")" + text + "\"}"));
    };
    for (const std::string text : {"y", "N", "on", "Off", "010", "1:30", "1_000", "0b11", "-0x1F", "1_0.5e+3",
                                   "2001-12-14", "2001-12-14T21:59:43Z", "=", "<<", "~"})
        BOOST_TEST(written(text) == "v: \"" + text + "\"\n");
    for (const std::string text : {"yak", "e1", "0bad", "12 rats", "v1.2"})
        BOOST_TEST(written(text) == "v: " + text + '\n');
}

BOOST_AUTO_TEST_CASE(unless_its_own_file_left_it_plain) {
    BOOST_TEST(patched("a:\n    b: 1\n", patch_of("a:\n  b: 1\n", "a:\n  b: 1\n  c:\n    y: no\n")) ==
               "a:\n    b: 1\n    c:\n        y: no\n");
}

BOOST_AUTO_TEST_CASE(a_json_patch_test_compares_numbers_by_value) {
    const auto passes = [](const std::string& file, const std::string& value) {
        try {
            const Document patch = document(R"([{"op":"test","path":"/a","value":)" + value + "}]");
            return text_of(apply_json_patch(patch, document(file))) == file;
        } catch (const Misfit&) {
            return false;
        }
    };
    BOOST_TEST(passes(R"({"a":0.0})", "-0.0"));
    BOOST_TEST(passes(R"({"a":{"b":[-0e3],"c":1}})", R"({"c":1.0,"b":[0]})"));
    BOOST_TEST(!passes(R"({"a":{"b":[-0.0]}})", R"({"c":[0]})"));
    BOOST_TEST(!passes(R"({"a":0.0})", "1e-400"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
