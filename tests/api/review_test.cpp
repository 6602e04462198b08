#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "reflectdiff/reflectdiff.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(reviews)

BOOST_AUTO_TEST_CASE(a_review_outlives_its_snapshots) {
    Review review{.old_name = "main", .new_name = "fight"};
    review.files.push_back(
        {.name = "hero.json",
         .report = FileReport::of(diff(Snapshot::parse("[1]", "a"), Snapshot::parse("[2]", "b")), Format::text)});
    review.files.push_back({.name = "rat.json",
                            .status = FileStatus::deleted,
                            .report = FileReport::of_deleted(Snapshot::parse("hp: 3"), {}, Format::text)});
    BOOST_TEST(
        review.write(Format::text) ==
        "a -> b\n\n~ [0]: 1 -> 2\n\n1 change: 1 modified\n\nonly in main: rat.json\n- hp: 3\n\n2 files differ\n");
    BOOST_TEST(contains(error_of([&] { std::ignore = review.write(Format::html); }),
                        "the report of 'hero.json' was made as text, not as html"));
    BOOST_CHECK_THROW(std::ignore = review.write(Format::patch), Error);
}

/// A project of 10,000 scripts, whose ids are their numbers.
struct NumberedScripts : ProjectFiles {
    std::size_t lists = 0;
    std::size_t reads = 0;

    std::vector<std::string> list() override {
        ++lists;
        std::vector<std::string> names;
        for (int i = 0; i < 10'000; ++i) names.push_back(replace_all("Assets/Script#.cs.meta", "#", std::to_string(i)));
        return names;
    }

    std::vector<std::string> read(std::span<const std::size_t> indices) override {
        reads += indices.size();
        std::vector<std::string> files;
        for (const std::size_t index : indices) files.push_back(replace_all("guid: id#\n", "#", std::to_string(index)));
        return files;
    }
};

BOOST_AUTO_TEST_CASE(a_project_that_is_not_on_disk_is_read_once_and_only_as_far_as_needed) {
    const auto project = std::make_shared<NumberedScripts>();
    const auto report = [&](const std::string& id) {
        const std::string head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  next: ";
        return diff(Snapshot::parse(head + "{fileID: 0}\n"),
                    Snapshot::parse(head + "{fileID: 11500000, guid: " + id + ", type: 3}\n"),
                    {.project_files = project})
            .text();
    };
    BOOST_TEST(contains(report("id7"), "Script7.cs"));
    BOOST_TEST(project->reads < 10'000U);
    BOOST_TEST(contains(report("id9999"), "Script9999.cs"));
    BOOST_TEST(contains(report("unknown"), "unknown"));
    BOOST_TEST(project->reads == 10'000U);
    BOOST_TEST(project->lists == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
