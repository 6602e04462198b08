// Long strings, dense numbers and exact patches hold only the stretches that change.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(splices)

PatchScript patch_with_runs(const std::string& before, const std::string& after) {
    const std::array files{document(before), document(after)};
    return stored(make_script(compare(files[0], files[1], reflector_for(files), Match::automatic, Purpose::patch, Runs::joined)));
}

/// Checks that the patch is one `edit` which gives the very bytes in each of its forms, and returns its size.
std::size_t size_of_edit(const std::string& before, const std::string& after) {
    const PatchScript script = patch_with_runs(before, after);
    const std::string text = write_patch(script);
    BOOST_TEST((contains(text, R"("op":"edit")") && !contains(text, R"("op":"modify")")), text.substr(0, 300));
    BOOST_TEST((patched(before, script) == after));
    BOOST_TEST((patched(before, stored(one_way(script))) == after));
    BOOST_TEST((patched(after, stored(inverse(script))) == before));
    BOOST_TEST(patched(after, script).starts_with("misfit"));
    return text.size();
}

std::vector<std::string> drawn_numbers(std::uint64_t seed, std::size_t count) {
    Dice dice(seed);
    std::vector<std::string> numbers(count);
    for (std::string& number : numbers) number = fmt::format("{}.5", dice.below(100'000));
    return numbers;
}

BOOST_AUTO_TEST_CASE(a_long_string_is_edited_in_each_syntax_and_spelling) {
    const std::string text = join(drawn_numbers(1, 4000), "é/");
    const std::string changed = replace_all(text, drawn_numbers(1, 4000)[2000] + "é", "è");
    for (const char* file : {R"({{"a": "{}"}})", "(a: \"{}\")", "a: x{}\n", "a: |\n  x\n  {}\nb: 1\n"})
        BOOST_TEST(size_of_edit(fmt::format(fmt::runtime(file), text), fmt::format(fmt::runtime(file), changed)) < 400U, file);
    const auto escaped = [](const std::string& inner) { return R"({"a": ")" + replace_all(inner, "/", "\\/") + "\"}"; };
    BOOST_TEST(size_of_edit(escaped(text), escaped(changed)) < 400U);
}

BOOST_AUTO_TEST_CASE(dense_numbers_are_runs_that_keep_the_layout) {
    const std::vector<std::string> before = drawn_numbers(1, 12'000);
    for (const std::size_t count : {5000U, 6000U, 7000U}) {
        std::vector<std::string> after(before.begin(), before.begin() + 3000);
        for (const std::string& number : drawn_numbers(2, count)) after.push_back(number);
        after.insert(after.end(), before.begin() + 9000, before.end());
        for (const auto& [file, separator] : {std::pair{R"({{"a": [{}], "b": 1}})", ","},
                                              std::pair{"{{\n  \"a\": [\n    {}\n  ]\n}}\n", ",\n    "},
                                              std::pair{"a:\n  - {}\nb: 1\n", "\n  - "}, std::pair{"(a: [{}])", ", "}}) {
            const std::string old_text = fmt::format(fmt::runtime(file), join(before, separator));
            BOOST_TEST(size_of_edit(old_text, fmt::format(fmt::runtime(file), join(after, separator))) < 8 * (6100 + count));
        }
    }
}

BOOST_AUTO_TEST_CASE(numbers_that_only_shifted_are_no_run) {
    const std::string numbers = join(drawn_numbers(1, 12'000), ",");
    BOOST_TEST(write_patch(patch_with_runs("[1," + numbers + "]", "[" + numbers + ",2]")).size() < 600U);
}

BOOST_AUTO_TEST_CASE(edits_compose_with_each_other_and_with_an_insert) {
    const auto holding = [text = join(drawn_numbers(1, 4000), " ")](char first) { return fmt::format(R"({{"a":"{}{}"}})", first, text); };
    const PatchScript edit = patch_of(holding('x'), holding('y'));
    BOOST_TEST((patched(holding('x'), stored(compose(edit, patch_of(holding('y'), holding('z'))))) == holding('z')));
    BOOST_TEST((patched(R"({"b":1})", stored(compose(patch_of(R"({"b":1})", holding('x')), edit))) == holding('y')));
}

BOOST_AUTO_TEST_CASE(a_damaged_edit_is_refused) {
    const auto fault_in = [](std::string_view members) {
        return error_of([&] {
            const Document file = open_patch(Source("p", fmt::format(R"({{"rpatch":2,"changes":[{{"op":"edit","path":[],"was":"1","is":"2",{}}}]}})", members)));
            return read_patch(file, file.root());
        });
    };
    BOOST_TEST(contains(fault_in(R"("of":"numbers","parts":[[0,"1","2], [3"]])"), "expected numbers with a space"));
    BOOST_TEST(contains(fault_in(R"("of":"text","parts":[[5,"ab","c"],[6,"b","d"]])"), "past the part before"));
    BOOST_TEST(contains(fault_in(R"("of":"text","parts":[])"), "expected at least one part"));
    BOOST_TEST(contains(fault_in(R"("of":"words","parts":[])"), "expected one of text, source, numbers"));
}

PatchScript exact_patch_of(const Document& before, const Document& after) {
    PatchScript script = make_script(compared(before, after));
    make_exact(script, before, after);
    return stored(script);
}

BOOST_AUTO_TEST_CASE(an_exact_patch_goes_both_ways_between_any_two_layouts) {
    for (std::uint64_t seed = 0; seed < case_count(300); ++seed) {
        Dice dice(seed);
        const Syntax syntax = dice.pick({Syntax::json, Syntax::yaml, Syntax::ron});
        const Sample sample = random_sample(dice);
        const Document before = render(sample, syntax, seed);
        const Document after = render(dice.one_in(3) ? sample : mutated(sample, dice), syntax, seed + dice.below(2));
        const PatchScript script = exact_patch_of(before, after);
        BOOST_TEST_REQUIRE(apply(script, before).source().bytes() == after.source().bytes());
        BOOST_TEST_REQUIRE(apply(stored(one_way(script)), before).source().bytes() == after.source().bytes());
        BOOST_TEST_REQUIRE(apply(stored(inverse(script)), after).source().bytes() == before.source().bytes());
    }
}

BOOST_AUTO_TEST_CASE(on_another_file_an_exact_patch_changes_values_only) {
    const PatchScript script = exact_patch_of(document("a: 1\nb: 2\n"), document("b: 2 # two\na: 5\n"));
    BOOST_TEST(patched("a: 1\nb: 2\nc: 3\n", script) == "a: 5\nb: 2\nc: 3\n");
}

BOOST_AUTO_TEST_CASE(an_exact_patch_holds_nothing_more_than_it_needs) {
    BOOST_TEST(!exact_patch_of(document("a: 1 # one\n"), document("a: 2 # one\n")).exact.has_value());
    const std::string lines = "- " + join(drawn_numbers(1, 500), "\n- ") + "\n";
    const std::string in_utf16 = encode(std::string(byte_order_mark) + replace_all(lines, "\n", "\r\n"), Encoding::utf16_little_endian);
    const PatchScript script = exact_patch_of(document(lines), document(in_utf16));
    BOOST_TEST(write_patch(script).size() < 300U);
    BOOST_TEST((apply(script, document(lines)).source().bytes() == in_utf16));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
