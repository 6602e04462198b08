#include <algorithm>
#include <array>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "merge/merge.hpp"
#include "patch/apply.hpp"
#include "patch/standard.hpp"
#include "schema/integrity.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(corpus)

namespace fs = std::filesystem;

std::vector<fs::path> sorted_entries(const fs::path& folder) {
    std::vector<fs::path> entries;
    if (fs::is_directory(folder)) entries.assign(fs::directory_iterator(folder), {});
    std::ranges::sort(entries);
    return entries;
}

Document file_named(const fs::path& folder, const std::string& stem) {
    for (const fs::path& file : sorted_entries(folder)) {
        if (file.filename().string().starts_with(stem + '.')) return Document::parse(Source::open(file));
    }
    throw std::runtime_error("no " + stem + " in " + folder.string());
}

/// Checks the values both ways, and says whether the patch gave the new file's very bytes.
bool goes_both_ways(const Document& before, const Document& after) {
    const PatchScript script = patch_of(compared(before, after));
    const Document result = apply(script, before);
    BOOST_TEST(!compared(result, after, {.schema = "none"}).differs(), after.source().name());
    BOOST_TEST(!compared(apply(inverse(script), after), before, {.schema = "none"}).differs(), before.source().name());
    return text_of(result) == text_of(after);
}

BOOST_AUTO_TEST_CASE(every_pair_goes_both_ways_and_most_byte_for_byte) {
    const auto root = corpus_or_skip();
    if (!root) return;
    std::vector<bool> exact;
    for (const fs::path& pair : sorted_entries(*root / "pairs")) {
        if (fs::is_directory(pair)) exact.push_back(goes_both_ways(file_named(pair, "old"), file_named(pair, "new")));
    }
    for (const fs::path& scene : sorted_entries(*root / "bevy/scenes")) {
        const std::vector<fs::path> revisions = sorted_entries(scene);
        for (std::size_t i = 1; i < revisions.size(); ++i)
            exact.push_back(goes_both_ways(Document::parse(Source::open(revisions[i - 1])),
                                           Document::parse(Source::open(revisions[i]))));
    }
    BOOST_TEST_MESSAGE(std::ranges::count(exact, true) << " of " << exact.size() << " byte for byte");
    BOOST_TEST(3 * std::ranges::count(exact, true) >= 2 * std::ssize(exact));
}

BOOST_AUTO_TEST_CASE(renumbered_worlds_show_what_really_changed) {
    const auto root = corpus_or_skip();
    if (!root) return;
    const auto pair = [&](const char* name) {
        return compared(file_named(*root / "pairs" / name, "old"), file_named(*root / "pairs" / name, "new"));
    };
    BOOST_TEST(pair("ss14-7").changes().total() <= 100U);
    BOOST_TEST(pair("bevy-2").changes().total() == 0U);
    BOOST_TEST(pair("bevy-2").renumbered == 2U);
    BOOST_TEST(contains(changes_of(pair("gltf-1")), "insert materials["));
    BOOST_TEST(pair("gltf-1").changes().real() <= 20U);
}

BOOST_AUTO_TEST_CASE(another_implementation_applies_our_json_patches) {
    const auto root = corpus_or_skip();
    if (!root) return;
    const Sandbox box;
    std::size_t count = 0;
    for (const fs::path& pair : sorted_entries(*root / "pairs")) {
        if (!fs::is_directory(pair) || file_named(pair, "old").syntax() != Syntax::json) continue;
        const std::array files{file_named(pair, "old"), file_named(pair, "new")};
        box.write(fmt::format("{}.json", count++),
                  fmt::format("[{},{},{}]", text_of(files[0]),
                              write_json_patch(compared(files[0], files[1], {.match = Match::id})), text_of(files[1])));
    }
    const Outcome outcome = box.run(R"sh(/usr/bin/python3 -c 'import json, jsonpatch, sys
print(sum(jsonpatch.apply_patch(a, p) == b for a, p, b in (json.load(open(f)) for f in sys.argv[1:])))' *.json)sh");
    BOOST_TEST(outcome.out == fmt::format("{}\n", count), outcome.out << outcome.err);
}

BOOST_AUTO_TEST_CASE(the_json_patch_suite_passes) {
    const auto root = corpus_or_skip();
    if (!root) return;
    for (const fs::path& file : sorted_entries(*root / "suites/json-patch")) {
        const Document suite = Document::parse(Source::open(file));
        for (const Node& item : suite.root().children()) {
            if (item.find("disabled") || !item.find("patch")) continue;
            const auto part = [&](const char* name) { return document(item.find(name)->source(), "case.json"); };
            std::string result;
            const std::string error =
                error_of([&] { result = values_of(apply_json_patch(part("patch"), part("doc"))); });
            BOOST_TEST(error.empty() == !item.find("error"), item.source() << error);
            if (item.find("expected")) BOOST_TEST(result == values_of(part("expected")), item.source());
        }
    }
}

BOOST_AUTO_TEST_CASE(real_merges_are_clean_unless_they_truly_conflict) {
    const auto root = corpus_or_skip();
    if (!root) return;
    const auto merged_case = [&](const char* name) {
        const fs::path folder = *root / "merges" / name;
        const std::array files{file_named(folder, "base"), file_named(folder, "ours"), file_named(folder, "theirs")};
        return merge({files[0], files[1], files[2]}, reflector_for(files));
    };
    BOOST_TEST(merged_case("unity-1").is_clean());
    BOOST_TEST(!merged_case("o3de-1").is_clean());
    BOOST_TEST(!merged_case("ron-1").is_clean());

    const auto objects = [](const std::string& text) {
        return split(replace_all(text, "\"rotation\"", "\x01"), '\x01').size();
    };
    const auto objects_in = [&](const char* side) {
        return objects(text_of(file_named(*root / "merges/tiled-1", side)));
    };
    const MergeResult tiled = merged_case("tiled-1");
    BOOST_TEST_REQUIRE(tiled.is_clean());
    BOOST_TEST(objects(tiled.bytes) == objects_in("ours") + objects_in("theirs") - objects_in("base"));
    const std::array result{document(tiled.bytes)};
    BOOST_TEST(check_integrity(result[0], *reflector_for(result)).empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
