#include "merge/scene_model.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

namespace reflectdiff::test::model {
namespace {

std::size_t any_object(const Scene& scene, Dice& dice) {
    return std::next(scene.begin(), static_cast<std::ptrdiff_t>(dice.below(scene.size())))->first;
}

bool is_at_or_below(const Scene& scene, std::size_t id, std::size_t ancestor) {
    while (id != 0 && id != ancestor) id = scene.at(id).parent;
    return id == ancestor;
}

void delete_subtree(Scene& scene, std::size_t top) {
    const Scene before = scene;
    std::erase_if(scene, [&](const auto& entry) { return is_at_or_below(before, entry.first, top); });
    for (auto& [id, object] : scene) {
        if (!scene.contains(object.target)) object.target = 0;
    }
}

/// The ids in `{fileID: 7}`, or in several of those, but for 0.
std::vector<std::string> file_ids_in(const std::string& text) {
    std::vector<std::string> ids;
    for (std::size_t at = text.find("fileID: "); at != std::string::npos; at = text.find("fileID: ", at + 1))
        ids.push_back(text.substr(at + 8, text.find('}', at) - at - 8));
    std::erase(ids, "0");
    return ids;
}

}  // namespace

Scene random_scene(Dice& dice) {
    Scene scene;
    for (std::size_t id = 10; id <= 80; id += 10) {
        const auto earlier = [&] { return scene.empty() || dice.one_in(2) ? 0 : any_object(scene, dice); };
        const SceneObject object{fmt::format("Thing{}", id), earlier(), earlier(), dice.below(9), dice.below(9)};
        scene[id] = object;
    }
    return scene;
}

Scene edited_scene(Scene scene, Dice& dice, std::size_t first_new_id) {
    for (std::size_t step = 0; step < 14 && scene.size() > 1; ++step) {
        const std::size_t id = any_object(scene, dice);
        const std::size_t other = any_object(scene, dice);
        const std::size_t what = dice.below(14);
        if (what < 3) scene[id].hp = 10 + dice.below(90);
        if (what == 3 || what == 4) scene[id].x = 10 + dice.below(90);
        if (what == 5 || what == 6) scene[id].name = fmt::format("Renamed{}", dice.below(1000));
        if (what == 7 || what == 8) scene[id].target = other;
        if (what >= 9 && what <= 11 && !is_at_or_below(scene, other, id)) scene[id].parent = other;
        if (what == 12) scene[first_new_id + 10 * step] = {fmt::format("New{}", first_new_id + step), id, other};
        if (what == 13 && !is_at_or_below(scene, other, id)) delete_subtree(scene, id);
    }
    return scene;
}

std::string scene_text(const Scene& scene) {
    std::string text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
    for (const auto& [id, object] : scene) {
        std::string children;
        for (const auto& [child, other] : scene) {
            if (other.parent == id) children += fmt::format("\n  - {{fileID: {}}}", child + 1);
        }
        text += fmt::format(
            "--- !u!1 &{0}\nGameObject:\n  m_Component:\n  - component: {{fileID: {1}}}\n"
            "  - component: {{fileID: {2}}}\n  m_Name: {3}\n"
            "--- !u!4 &{1}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n  m_LocalPosition: {{x: {4}, y: 0, z: 0}}\n"
            "  m_Children:{5}\n  m_Father: {{fileID: {6}}}\n"
            "--- !u!114 &{2}\nMonoBehaviour:\n  m_GameObject: {{fileID: {0}}}\n  hp: {7}\n  target: {{fileID: {8}}}\n",
            id, id + 1, id + 2, object.name, object.x, children.empty() ? " []" : children,
            object.parent == 0 ? 0 : object.parent + 1, object.hp, object.target);
    }
    return text;
}

SceneFacts facts_of_scene(const std::string& text) {
    SceneFacts facts;
    std::string document;
    std::string field;
    const auto add = [&](const std::string& path, const std::string& value) {
        if (!facts.emplace(path, value).second) throw std::runtime_error(path + " is there twice");
    };
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t colon = line.find(':');
        if (line.starts_with("--- ")) {
            document = fmt::format("[&={}]", line.substr(line.find('&') + 1));
        } else if (line.starts_with("  - ")) {
            facts[field] += line;
        } else if (line.starts_with("  ")) {
            field = fmt::format("{}.{}.{}", document, facts.at(document), line.substr(2, colon - 2));
            add(field, line.ends_with(":") || line.ends_with("[]") ? "" : line.substr(colon + 2));
        } else if (!line.starts_with('%')) {
            add(document, line.substr(0, colon));
        }
    }
    return facts;
}

std::string fault_of_scene(const SceneFacts& facts) {
    std::map<std::string, std::string> parents;
    std::multiset<std::pair<std::string, std::string>> listed;
    for (const auto& [path, value] : facts) {
        const std::string own = path.substr(3, path.find(']') - 3);
        for (const std::string& id : file_ids_in(value)) {
            if (!facts.contains(fmt::format("[&={}]", id))) return path + " dangles";
            if (path.ends_with("m_Father")) parents[own] = id;
            if (path.ends_with("m_Children")) listed.emplace(id, own);
        }
    }
    if (listed != decltype(listed)(parents.begin(), parents.end())) return "parents and children disagree";
    for (const auto& entry : parents) {
        std::string id = entry.first;
        for (std::size_t steps = 0; parents.contains(id); ++steps, id = parents[id]) {
            if (steps > parents.size()) return "a cycle";
        }
    }
    return {};
}

}  // namespace reflectdiff::test::model
