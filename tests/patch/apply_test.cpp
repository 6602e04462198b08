#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "support/sandbox.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(applying)

BOOST_AUTO_TEST_CASE(new_values_take_the_style_of_the_file) {
    const PatchScript script = patch_of(R"({"a":1,"z":2})", R"({"a":1,"b":{"c":[1,2],"d":"x"},"z":2})");
    BOOST_TEST(patched("{\r\n\t\"a\": 1, // one\r\n\t\"z\": 2\r\n}", script) ==
               "{\r\n\t\"a\": 1, // one\r\n\t\"b\": {\r\n\t\t\"c\": [\r\n\t\t\t1,\r\n\t\t\t2\r\n\t\t],\r\n\t\t\"d\": "
               "\"x\"\r\n\t},\r\n\t\"z\": 2\r\n}");
    BOOST_TEST(patched("a: 1\nz: 2\nl:\n- 0\n", script) == "a: 1\nb:\n  c:\n  - 1\n  - 2\n  d: x\nz: 2\nl:\n- 0\n");
}

BOOST_AUTO_TEST_CASE(a_patch_from_json_writes_into_ron_only_what_ron_has_one_form_for) {
    const auto on_ron = [](const char* ron, const char* before, const char* after) {
        const std::string result = patched(ron, patch_of(before, after));
        return result.starts_with("misfit") ? "refused" : result;
    };
    BOOST_TEST(on_ron(R"((n: 1, s: "a", l: [1]))", R"({"n": 1, "s": "a", "l": [1]})",
                      R"({"n": 2, "s": "b", "l": [1, 2], "m": 3})") == R"((n: 2, s: "b", l: [1, 2], m: 3))");
    BOOST_TEST(on_ron("(v: None)", R"({"v": null})", R"({"v": 5})") == "refused");
    BOOST_TEST(on_ron("(v: Calm)", R"({"v": "Calm"})", R"({"v": "Angry"})") == "refused");
    BOOST_TEST(on_ron("(v: [(x: 1)])", R"({"v": [{"x": 1}]})", R"({"v": [{"x": 1}, {"x": 2}]})") == "refused");
    BOOST_TEST(on_ron("(v: 1)", R"({"v": 1})", R"({"v": 1, "at": [{"x": 2}]})") == "refused");
}

BOOST_AUTO_TEST_CASE(only_a_patch_of_version_1_lets_neighbours_vouch_for_a_changed_element) {
    const PatchScript script = patch_of("[a, {hp: 5, open: true}, z]", "[a, {hp: 0, open: true}, z]");
    const char* other = "[a, {hp: 5, open: false}, z]";
    BOOST_TEST(patched(other, script).starts_with("misfit"));
    const Document old_file =
        open_patch(Source("old.rpatch", replace_all(write_patch(script), R"("rpatch":2)", R"("rpatch":1)")));
    BOOST_TEST(patched(other, stored(read_patch(old_file, old_file.root()))) == "[a, {hp: 0, open: false}, z]");
}

BOOST_AUTO_TEST_CASE(an_entry_comes_and_goes_with_its_comments_but_a_header_stays) {
    const std::string few = "# header\nb: 2\nz: 0\n";
    const std::string many = "# header\na: 1\nb: 2\n\n# metres\nrange: 5  # at most\nz: 0\n";
    BOOST_TEST(patched(few, patch_of(few, many)) == many);
    BOOST_TEST(patched(many, patch_of(many, few)) == few);
}

BOOST_AUTO_TEST_CASE(a_change_through_an_alias_alters_one_place) {
    const std::string text = "base: &b {hp: 1, mp: 2}\ncopy: *b\nheir:\n  <<: *b\n";
    const auto after = [&](int base, int copy, int heir) {
        const auto map = [](int hp) { return "{hp: " + std::to_string(hp) + ", mp: 2}"; };
        return patched(text,
                       patch_of(text, "base: " + map(base) + "\ncopy: " + map(copy) + "\nheir: " + map(heir) + '\n'));
    };
    BOOST_TEST(after(1, 5, 1) == "base: &b {hp: 1, mp: 2}\ncopy: {hp: 5, mp: 2}\nheir:\n  <<: *b\n");
    BOOST_TEST(after(1, 1, 5) == "base: &b {hp: 1, mp: 2}\ncopy: *b\nheir:\n  <<: *b\n  hp: 5\n");
    BOOST_TEST(after(5, 1, 1) == "base: &b {hp: 5, mp: 2}\ncopy: {hp: 1, mp: 2}\nheir:\n  <<: *b\n  hp: 1\n");
    BOOST_TEST(after(5, 5, 5) == "base: &b {hp: 5, mp: 2}\ncopy: *b\nheir:\n  <<: *b\n");
}

BOOST_AUTO_TEST_CASE(what_json_cannot_carry_goes_as_source_text) {
    for (const auto& [before, after] : std::initializer_list<std::pair<std::string, std::string>>{
             {"(a: None, b: [])", "(a: Some(Hit(dmg: 3)), b: ['c', Idle, NaN])"},
             {"a: 1\n", "a: !type:Slot\n  b: .inf\n? {x: 1}\n: |\n  text\n"},
             {"--- !u!1 &1\nA:\n  b: \n", "--- !u!4 &-7 stripped\nT:\n  n: \n--- !u!1 &1\nA:\n  b: x\n"},
             {"", "(a: 1)\n"},
             {"{\"a\":1}\n", "{\"a\":1}\n{\"a\":NaN}\n"}}) {
        BOOST_TEST(values_of(document(patched(before, patch_of(before, after)))) == values_of(document(after)));
        BOOST_TEST(changes(patched(before, patch_of(before, after)), after) == "");
        BOOST_TEST(patched(after, inverse(patch_of(before, after))) == before);
    }
}

BOOST_AUTO_TEST_CASE(a_value_at_the_nesting_limit_fits_in_a_patch) {
    const std::string deep = "{\"a\":" + std::string(511, '[') + std::string(511, ']') + '}';
    BOOST_TEST(patched("{\"b\":1}", patch_of("{\"b\":1}", deep)) == deep);
}

BOOST_AUTO_TEST_CASE(the_encoding_is_kept) {
    const auto utf16 = [](const std::string& text) {
        return encode(std::string(byte_order_mark) + text, Encoding::utf16_big_endian);
    };
    BOOST_TEST(patched(utf16("é: 1\r\n"), patch_of("é: 1\n", "é: 1\nü: 2\n")) == utf16("é: 1\r\nü: 2\r\n"));
}

BOOST_AUTO_TEST_CASE(a_misfit_names_every_path_and_says_if_the_patch_is_applied) {
    const PatchScript script = patch_of("{a: 1, b: 2, c: 3}", "{a: 5, c: 3, d: 4}");
    BOOST_TEST(patched("{a: 1, b: 2, c: 9, e: 0}", script) == "{a: 5, c: 9, d: 4, e: 0}");
    BOOST_TEST(patched("{a: 7, b: [2]}", script) == "misfit a: expected 1, found 7\nmisfit b: expected 2, found [2]\n");
    BOOST_TEST(patched("{d: 4, a: 5}", script) ==
               "misfit a: expected 1, found 5\nmisfit b: expected this key, found none\nmisfit d: expected nothing "
               "here, found 4\nmisfit : the patch is already applied\n");
}

BOOST_AUTO_TEST_CASE(a_list_edit_finds_its_place_or_fails) {
    const PatchScript edit = patch_of("[{k: a, n: 1}, {k: b, n: 1}]", "[{k: a, n: 1}, {k: b, n: 2}]");
    BOOST_TEST(patched("[{k: z, n: 1}, {k: a, n: 1}, {k: b, n: 1}]", edit) ==
               "[{k: z, n: 1}, {k: a, n: 1}, {k: b, n: 2}]");
    BOOST_TEST(patched("[{k: b, n: 1}, {k: a, n: 1}]", edit) == "[{k: b, n: 2}, {k: a, n: 1}]");
    BOOST_TEST(patched("[{k: y, n: 1}, {k: z, n: 1}]", edit).starts_with("misfit [1]: expected the elements"));

    const PatchScript insert = patch_of("[a, b, c]", "[a, b, x, c]");
    BOOST_TEST(patched("[z, a, b, c, d]", insert) == "[z, a, b, x, c, d]");
    BOOST_TEST(patched("[a, q, c]", insert).starts_with("misfit [2]"));
    BOOST_TEST(patched("[b, c, b, c]", insert).starts_with("misfit [2]"));
    BOOST_TEST(patched("[a, b, x, c]", insert).ends_with("the patch is already applied\n"));
    BOOST_TEST(patched("[1.5, 9.0, 3.0]", patch_of("[1.5, 2.0, 3.0]", "[4.5, 2.0, 3.0]")) == "[4.5, 9.0, 3.0]");
}

BOOST_AUTO_TEST_CASE(a_one_way_patch_still_refuses_a_wrong_base) {
    const PatchScript script = stored(one_way(patch_of("{a: 1, b: 2}", "{a: 5, b: 2}")));
    BOOST_TEST(patched("{a: 1, b: 7}", script) == "{a: 5, b: 7}");
    BOOST_TEST(patched("{a: 2, b: 2}", script) ==
               "misfit : the values that this one-way patch changes are not those that it expects\n");
}

BOOST_AUTO_TEST_CASE(composing_joins_edits_and_refuses_patches_that_do_not_follow) {
    const PatchScript first = patch_of("{a: 1, b: 1}", "{a: 2, b: 2, c: [1]}");
    PatchScript both = compose(first, patch_of("{a: 2, b: 2, c: [1]}", "{a: 1, b: 3, c: [1, 2]}"));
    both.old_hash = both.new_hash = std::nullopt;
    BOOST_TEST(write_patch(both) == R"({"rpatch":1,"layout":"yaml, one line","changes":[
{"op":"modify","path":["b"],"old":1,"new":3},
{"op":"insert","path":["c"],"after":"b","new":[1,2]}
]}
)");
    BOOST_TEST(error_of([&] { return compose(first, first); }) ==
               "test: error: the patches do not follow each other: one leaves 2 where the next expects 1\n  at: a\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_patch_is_refused_with_its_place) {
    const auto message = [](const std::string& change) {
        const std::string text = error_of([&] {
            const Document file = open_patch(Source("p", R"({"rpatch":1,"changes":[)" + change + "]}"));
            return read_patch(file, file.root());
        });
        return text.substr(0, text.find('\n'));
    };
    BOOST_TEST(message(R"({"op":"swap","path":[]})") ==
               "p:1:30: error: expected modify, edit, insert, delete or move, found 'swap'");
    BOOST_TEST(message(R"({"op":"delete","path":[{"at":3,"of":3}],"old":1})") ==
               "p:1:47: error: expected an index within the list's length");
    BOOST_TEST(message(R"({"op":"insert","path":[{"at":0,"of":0}],"to":4,"new":1})") ==
               "p:1:24: error: the patch is damaged: no element of its list can go to index 4");
    BOOST_TEST(message(R"({"op":"delete","path":["a"],"old":1},{"op":"delete","path":["a","b"],"old":1})") ==
               "p:1:61: error: this contradicts an earlier change of the patch");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
