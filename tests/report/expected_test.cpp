// Each folder of cases/ has an old file, a new one and their report. Their assets are those of testdata/scene.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "reflectdiff/diff.hpp"
#include "report/outline/outline.hpp"
#include "schema/settings.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(expected_reports)

struct ReportCase {
    std::filesystem::path folder;
    std::string extension;

    [[nodiscard]] std::string bytes(const std::string& side) const { return read_file(folder / (side + extension)); }

    [[nodiscard]] ReportOutline outline(const OutlineOptions& options,
                                        const std::vector<std::string>& only = {}) const {
        const Comparison both = compared(only);
        return outline_of(both, options);
    }

    [[nodiscard]] Comparison compared(const std::vector<std::string>& only) const {
        const std::array documents{Document::parse(Source("old" + extension, bytes("old"))),
                                   Document::parse(Source("new" + extension, bytes("new")))};
        const Options options{.only = only, .user_presets = false, .project = project_folder() / "testdata/scene"};
        return compare(documents[0], documents[1], make_reflector({options}, documents));
    }
};

ReportCase case_named(const std::filesystem::path& name) {
    ReportCase found{project_folder() / "tests/report/cases" / name, {}};
    for (const auto& file : std::filesystem::directory_iterator(found.folder)) {
        const std::string file_name = file.path().filename().string();
        if (file_name.starts_with("old.")) found.extension = file_name.substr(3);
    }
    return found;
}

std::vector<ReportCase> all_cases() {
    std::vector<ReportCase> cases;
    for (const auto& folder : std::filesystem::directory_iterator(project_folder() / "tests/report/cases"))
        cases.push_back(case_named(folder.path().filename()));
    BOOST_TEST_REQUIRE(cases.size() >= 15U);
    return cases;
}

BOOST_FIXTURE_TEST_CASE(each_pair_gives_its_report_with_either_line_end, Sandbox) {
    for (const ReportCase& pair : all_cases()) {
        for (const std::string_view line_end : {"\n", "\r\n"}) {
            for (const std::string side : {"old", "new"})
                write(side + pair.extension, replace_all(pair.bytes(side), "\n", line_end));
            BOOST_TEST_INFO(pair.folder);
            BOOST_TEST(run("rdiff old.* new.* --project $TESTDATA/scene; rm old.* new.*").out ==
                       read_file(pair.folder / "report.txt"));
        }
    }
}

void check_paths(const ReportCase& pair, const std::vector<OutlineEntry>& entries, const std::string& above) {
    for (const OutlineEntry& entry : entries) {
        const std::string path = whole_path(above, entry);
        const bool is_new_or_gone = entry.mark == Mark::inserted || entry.mark == Mark::deleted;
        // A part of something that came or went is no change by itself.
        if (!is_new_or_gone) check_paths(pair, entry.entries, path);
        const bool has_change = entry.mark != Mark::none || entry.kind == OutlineEntry::Kind::part;
        if (has_change && !entry.path.empty())
            BOOST_TEST(pair.compared({path}).differs(), pair.folder << ": " << path << " selects no change");
    }
}

BOOST_AUTO_TEST_CASE(every_path_of_an_outline_selects_a_change) {
    for (const ReportCase& pair : all_cases()) {
        // There the ids are places in a list, which a selection shifts.
        if (pair.extension != ".fire") check_paths(pair, pair.outline({}).entries, {});
    }
}

std::string plan_of(const std::string& name) {
    std::string text;
    const auto spell = [](const std::optional<ScenePoint>& point) {
        return point ? fmt::format("({}, {})", point->x, point->y) : "none";
    };
    for (const PlanMark& mark : case_named(name).outline({.pictures = true}).plan)
        text += fmt::format("{} in '{}': {} -> {}\n", mark.title, mark.frame, spell(mark.before), spell(mark.after));
    return text;
}

BOOST_AUTO_TEST_CASE(a_plan_adds_the_offsets_of_ancestors_up_to_a_frame) {
    BOOST_TEST(plan_of("unity-objects") ==
               "Hero in '': (0, 0) -> (2, 3)\n"
               "Camp/Tent in '': (6, 5) -> none\n"
               "Camp/Tent/Bed in '': (6, 5) -> none\n"
               "Camp/Hut in '': none -> (9, 5)\n"
               "Camp/Hut/Chest in '': (7, 6) -> (10, 6)\n"
               "Camp/Hut/Roof in '': none -> (9, 7)\n");
    BOOST_TEST(plan_of("unity-overrides") == "Cave/Chief in '': (1, 2) -> (3, 4)\nCave/Scout in '': none -> (7, 0)\n");
    BOOST_TEST(plan_of("ldtk") ==
               "Town/Things/Door in 'Town': (16, 0) -> (32, 0)\nTown/Things/Chest in 'Town': none -> (8, 8)\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
