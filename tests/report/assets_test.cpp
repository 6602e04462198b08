// How the project is found, and what is shown when it is missing or damaged.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "reflectdiff/diff.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct ProjectSandbox : Sandbox {
    ProjectSandbox() { run("cp -r $TESTDATA/scene game && mkdir away && cp game/*.unity away"); }

    /// The components of the new object, as the command's report lists them.
    [[nodiscard]] std::string components_in(const std::string& command) const {
        const std::string report = run(command).out;
        const std::size_t begin = std::min(report.find("Quit ["), report.size());
        return report.substr(begin, report.find(']', begin) + 1 - begin);
    }

    [[nodiscard]] std::string script_id() const {
        return std::string(trim(run("sed -n 's/^guid: //p' game/Assets/Scripts/QuitGame.cs.meta").out));
    }

    static constexpr std::string_view named = "Quit [Image, Button, QuitGame]";
};

BOOST_FIXTURE_TEST_SUITE(asset_names, ProjectSandbox)

BOOST_AUTO_TEST_CASE(with_no_project_the_id_is_shown) {
    BOOST_TEST(components_in("rdiff away/old.unity away/new.unity") ==
               "Quit [Image, Button, MonoBehaviour " + script_id() + ']');
}

BOOST_AUTO_TEST_CASE(the_project_is_found_around_either_file_or_is_named) {
    run("mkdir -p game/Assets/Levels/Assets && touch game/Assets/Levels/Assets.meta && cp away/* game/Assets/Levels");
    for (const char* command :
         {"rdiff away/old.unity game/Assets/Levels/new.unity", "rdiff game/old.unity away/new.unity",
          "cd away; rdiff old.unity new.unity --project ../game",
          "cd away; rdiff old.unity new.unity --project ../game/Assets/Scripts"})
        BOOST_TEST(components_in(command) == named, command);
}

BOOST_AUTO_TEST_CASE(a_package_reaches_as_far_as_its_meta_files) {
    run("mv game/Assets package && cp away/* package/Art && touch package/Art.meta package/Art/new.unity.meta");
    BOOST_TEST(components_in("rdiff package/Art/old.unity package/Art/new.unity") == named);
}

BOOST_AUTO_TEST_CASE(the_diff_driver_finds_a_project_below_the_top_of_the_repository) {
    BOOST_TEST(components_in("rdiff --git -- game/Assets/a.unity away/old.unity 0 100644 away/new.unity 0 100644") ==
               named);
    BOOST_TEST(components_in("rdiff --git -- game/Assets/a.unity /dev/null . . away/new.unity 0 100644") == named);
    BOOST_TEST(
        contains(run("rdiff --git -a -- a.unity /dev/null . . away/new.unity 0 100644").out, "m_ObjectHideFlags"));
}

BOOST_AUTO_TEST_CASE(a_project_that_is_no_folder_is_refused) {
    const Outcome outcome = run("rdiff away/old.unity away/new.unity --project gone");
    BOOST_TEST(outcome.err == "rdiff: error: --project: there is no folder 'gone'\n");
    BOOST_TEST(outcome.status == 2);
}

BOOST_AUTO_TEST_CASE(the_library_takes_the_project_from_its_options) {
    const Snapshot before = Snapshot::load(path("away/old.unity"));
    const Snapshot after = Snapshot::load(path("away/new.unity"));
    BOOST_TEST(contains(diff(before, after, {.project = path("game")}).text(), named));
    BOOST_TEST(!contains(diff(before, after).text(), named));
}

BOOST_AUTO_TEST_CASE(meta_files_are_read_however_they_were_saved) {
    const std::string text = "fileFormatVersion: 2\r\nguid: " + script_id() + "\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char c : text) utf16 += {c, '\0'};
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, utf16}) {
        write("game/Assets/Scripts/QuitGame.cs.meta", bytes);
        BOOST_TEST(components_in("rdiff game/old.unity game/new.unity") == named);
    }
}

BOOST_AUTO_TEST_CASE(odd_files_in_a_project_are_passed_over) {
    run("cd game/Assets && mkfifo pipe.cs.meta && mkdir folder.cs.meta && ln -s . ring && ln -s gone link.cs.meta && "
        "touch empty.cs.meta && echo guid: > cut.cs.meta && echo '{[' > Prefabs/Goblin.prefab");
    const Outcome outcome = run("rdiff game/old.unity game/new.unity");
    BOOST_TEST(contains(outcome.out, named));
    BOOST_TEST(contains(outcome.out, "Boss\n  Goblin.prefab #102 "));
    BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_CASE(a_prefab_that_holds_itself_ends_the_search) {
    run("cd game/Assets/Prefabs && cp Goblin.prefab Sword.prefab && sed -i 's/fileID: 102,/fileID: 7,/' ../../*.unity");
    BOOST_TEST(contains(run("rdiff game/old.unity game/new.unity").out, "Boss\n  Goblin.prefab #7 "));
}

BOOST_AUTO_TEST_CASE(control_characters_in_names_and_lines_stay_text) {
    run(R"(cd game && mv Assets/Scripts/{QuitGame,$'Q\e[2J\n'}.cs.meta &&
           sed -i 's/m_Name: \(Hero\|East\|Quit\)$/m_Name: "\\e[2J\\r\1"/; s/askFirst/"\\e]0;"/' old.unity new.unity &&
           sed -i 's/value: 120/value: "a long text that is compared by line\\n\\e[31m and is not red"/; s/value: 80/value: a/' *.unity)");
    for (const char* options : {"", " --all"}) {
        const std::string report = run(std::string("rdiff game/old.unity game/new.unity") + options).out;
        for (const char* text : {R"(\u001b[2J\rHero/Torch)", R"(Q\u001b[2J\n])", R"(+ \u001b[31m and is not red)"})
            BOOST_TEST(contains(report, text), text << " is not in " << printable(report));
        for (const std::string_view line : split(report, '\n')) BOOST_TEST((printable(line) == line));
    }
}

BOOST_AUTO_TEST_CASE(a_packed_kind_is_named_after_its_script) {
    write("assets/Door.js.meta", R"({"ver": "1.0.5", "uuid": "01234000-0010-0200-3004-005006007008"})");
    const auto scene = [](const std::string& speed) {
        return R"([{"__type__": "cc.Node", "_name": "Gate"}, {"__type__": "01234AAABACADAEAFAGAHAI", "node": {"__id__": 0}, "speed": )" +
               speed + "}]";
    };
    write("old.fire", scene("1"));
    write("new.fire", scene("2"));
    BOOST_TEST(contains(run("rdiff old.fire new.fire").out, "Gate\n  Door  [1]\n    ~ .speed: 1 -> 2\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
