// Scenes are written from a model of objects and parents, which alone says what their reports must tell.
#include <map>
#include <random>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "reflectdiff/diff.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(hierarchy)

struct ModelObject {
    std::string name;
    std::size_t parent = 0;
    std::size_t mass = 1;
};
/// By id. The transform and the body of an object have the next two ids.
using ModelScene = std::map<std::size_t, ModelObject>;

Snapshot snapshot_of(const ModelScene& scene) {
    std::map<std::size_t, std::vector<std::string>> children;
    for (const auto& [id, object] : scene) children[object.parent].push_back(fmt::format("{{fileID: {}}}", id + 1));
    std::string text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
    for (const auto& [id, object] : scene) {
        text += fmt::format(
            "--- !u!1 &{0}\nGameObject:\n  m_Component:\n  - component: {{fileID: {1}}}\n  - component: {{fileID: "
            "{2}}}\n"
            "  m_Name: {3}\n--- !u!4 &{1}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n  m_Children: [{4}]\n"
            "  m_Father: {{fileID: {5}}}\n--- !u!54 &{2}\nRigidbody:\n  m_GameObject: {{fileID: {0}}}\n  m_Mass: {6}\n",
            id, id + 1, id + 2, object.name, join(children[id], ", "), object.parent == 0 ? 0 : object.parent + 1,
            object.mass);
    }
    return Snapshot::parse(text, "model.unity");
}

std::string report_of(const ModelScene& before, const ModelScene& after) {
    return diff(snapshot_of(before), snapshot_of(after), {.user_presets = false}).text();
}

std::string path_in(const ModelScene& scene, std::size_t id) {
    const ModelObject& object = scene.at(id);
    return object.parent == 0 ? object.name : path_in(scene, object.parent) + '/' + object.name;
}

/// Parents have lower ids than their children, so no edit makes a ring.
std::size_t any_parent(const ModelScene& scene, std::size_t child, std::mt19937& random) {
    const std::size_t id = random() % (child / 10) * 10;
    return scene.contains(id) ? id : 0;
}

ModelScene edited_at_random(const ModelScene& before, std::mt19937& random) {
    ModelScene after;
    for (auto [id, object] : before) {
        if (random() % 8 == 0) continue;
        if (random() % 5 == 0 || !after.contains(object.parent)) object.parent = any_parent(after, id, random);
        if (random() % 5 == 0) object.name += 'r';
        if (random() % 5 == 0) object.mass = id;
        after[id] = object;
    }
    after[900] = {"fresh", std::prev(after.end())->first};
    return after;
}

/// The start of each line that must stand at the margin for an object of the new scene.
std::set<std::string> expected_headings(const ModelScene& before, const ModelScene& after) {
    std::set<std::string> headings;
    for (const auto& [id, object] : after) {
        const std::string path = path_in(after, id);
        if (!before.contains(id)) {
            headings.insert(fmt::format("+ {} [Rigidbody]", path));
            continue;
        }
        const ModelObject& old = before.at(id);
        const std::string renamed = old.name == object.name ? "" : "renamed from " + old.name;
        if (old.parent != object.parent) {
            headings.insert(fmt::format("> {}: {}{}moved from {}", path, renamed, renamed.empty() ? "" : ", and ",
                                        old.parent == 0 ? "the top level" : path_in(before, old.parent)));
        } else if (!renamed.empty()) {
            headings.insert(fmt::format("~ {}: {}", path, renamed));
        } else if (old.mass != object.mass) {
            headings.insert(path);
        }
    }
    return headings;
}

BOOST_AUTO_TEST_CASE(random_edits_are_each_told_once_and_nothing_else_is) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::mt19937 random(seed);
        ModelScene before;
        for (std::size_t id = 10; id <= 200; id += 10)
            before[id] = {fmt::format("o{}x", id), any_parent(before, id, random)};
        const ModelScene after = edited_at_random(before, random);
        const std::string report = report_of(before, after);
        BOOST_TEST_INFO_SCOPE("seed " << seed << '\n' << report);

        std::vector<std::string> headings;
        std::string deletions;
        for (const std::string_view line : split(report, '\n')) {
            if (line.starts_with("- ")) {
                deletions += line;
            } else if (!line.starts_with(' ') && contains(line, 'x')) {
                headings.emplace_back(line.substr(0, line.find("  [&=")));
            }
        }
        std::ranges::sort(headings);
        BOOST_TEST(headings == expected_headings(before, after), boost::test_tools::per_element());
        for (const auto& [id, object] : before) {
            if (!after.contains(id)) BOOST_TEST(contains(deletions, object.name));
            BOOST_TEST(contains(report, fmt::format("m_Mass: 1 -> {}\n", id)) ==
                       (after.contains(id) && after.at(id).mass == id));
        }
        BOOST_TEST(!contains(report, "m_Children"));
        BOOST_TEST(!contains(report, "m_Father"));
    }
}

BOOST_AUTO_TEST_CASE(a_ring_of_parents_is_cut) {
    const ModelScene before{{10, {"A"}}, {20, {"B", 10}}};
    const ModelScene after{{10, {"A", 20}}, {20, {"B", 10}}};
    BOOST_TEST(contains(report_of(before, after), "A: moved from the top level"));
}

BOOST_AUTO_TEST_CASE(a_very_deep_chain_has_paths_of_bounded_length) {
    constexpr std::size_t last = 200'000;
    ModelScene before;
    for (std::size_t id = 10; id <= last; id += 10) before[id] = {"o", id - 10};
    ModelScene after = before;
    after[last].mass = 2;
    const std::string report = report_of(before, after);
    BOOST_TEST(contains(report, "m_Mass: 1 -> 2"));
    BOOST_TEST(report.size() < 1000U);
}

BOOST_AUTO_TEST_CASE(a_change_that_no_object_accounts_for_is_shown) {
    const std::string text = snapshot_of({{10, {"A"}}, {20, {"B"}}}).bytes();
    for (const std::string_view child : {"77", "21"}) {
        const std::string edited = replace_all(
            replace_all(text, "10}\n  m_Children: []", fmt::format("10}}\n  m_Children: [{{fileID: {}}}]", child)),
            "m_Mass: 1", "m_Mass: 2");
        BOOST_TEST(
            contains(diff(Snapshot::parse(text, "a"), Snapshot::parse(edited, "b")).text(), "+ .m_Children[0]: "));
    }
}

BOOST_FIXTURE_TEST_CASE(a_users_schema_can_describe_a_hierarchy, Sandbox) {
    write("schema.yaml", R"(rules:
  - {path: actors, key: id, defines: entities}
  - {path: "actors[*].owner", refers: entities, parent: true}
  - {path: "actors[*]", object: {name: title, parent: owner, routine: [id, title, owner], usual: {visible: true}}}
)");
    write("old.yaml", "actors: [{id: 1, title: Ship}]");
    write("new.yaml", "actors: [{id: 1, title: Ship}, {id: 2, title: Mast, owner: 1, visible: false, sails: 0}]");
    BOOST_TEST(run("rdiff old.yaml new.yaml --schema schema.yaml | sed 1,2d").out ==
               "+ Ship/Mast  actors[id=2]\n    visible: false\n\n1 change: 1 inserted\n");
    BOOST_TEST(contains(run("sed -i s/routine/rutine/ schema.yaml; rdiff old.yaml new.yaml --schema schema.yaml").err,
                        "did you mean 'routine'?"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
