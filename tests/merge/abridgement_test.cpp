// To leave out the objects that nobody changed must make no difference to a merge's result or messages.
#include "merge/abridgement.hpp"

#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "support/samples.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(abridged_merges)

/// A GameObject under its id, with its Transform under the next.
struct SceneThing {
    std::size_t parent = 0;
    std::size_t hp = 0;
    std::size_t target = 0;
    std::size_t made = 0;  ///< Siblings are in this order.
};

struct UnityScene {
    std::map<std::size_t, SceneThing> things;
    bool has_ranks = false;
    bool is_in_order = true;

    [[nodiscard]] std::vector<std::size_t> children_of(std::size_t parent) const {
        std::vector<std::size_t> ids;
        for (const auto& [id, thing] : things) {
            if (thing.parent == parent) ids.push_back(id);
        }
        std::ranges::sort(ids, {}, [&](std::size_t id) { return things.at(id).made; });
        return ids;
    }

    [[nodiscard]] std::string text_of(std::size_t id) const {
        const SceneThing& thing = things.at(id);
        std::string listed;
        for (const std::size_t child : children_of(id)) listed += fmt::format("\n  - {{fileID: {}}}", child + 1);
        const std::vector<std::size_t> siblings = children_of(thing.parent);
        return fmt::format(
            "--- !u!1 &{0}\nGameObject:\n  m_Component:\n  - component: {{fileID: {1}}}\n  m_Name: Thing {2}\n"
            "--- !u!4 &{1}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n  hp: {3}\n  target: {{fileID: {4}}}\n"
            "  m_Children:{5}\n  m_Father: {{fileID: {6}}}\n{7}",
            id, id + 1, thing.made, thing.hp, things.contains(thing.target) ? thing.target : 0,
            listed.empty() ? " []" : listed, thing.parent == 0 ? 0 : thing.parent + 1,
            has_ranks ? fmt::format("  m_RootOrder: {}\n", std::ranges::find(siblings, id) - siblings.begin()) : "");
    }

    [[nodiscard]] std::string text() const {
        std::vector<std::size_t> ids;
        for (const auto& entry : things) ids.push_back(entry.first);
        if (!is_in_order) std::ranges::sort(ids, {}, [&](std::size_t id) { return things.at(id).made; });
        std::string all = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
        for (const std::size_t id : ids) all += text_of(id);
        return all;
    }

    void remove(std::size_t id) {
        for (const std::size_t child : children_of(id)) remove(child);
        things.erase(id);
    }

    [[nodiscard]] bool is_below(std::size_t id, std::size_t ancestor) const {
        return id == ancestor || (id != 0 && is_below(things.at(id).parent, ancestor));
    }
};

/// Both sides edit the same few things, so that their edits often meet.
UnityScene edited(UnityScene scene, std::span<const std::size_t> favourites, std::size_t made, Dice& dice) {
    for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) {
        const std::size_t id = favourites[dice.below(favourites.size())];
        const std::size_t other = favourites[dice.below(favourites.size())];
        if (!scene.things.contains(id) || !scene.things.contains(other)) continue;
        const std::size_t kind = dice.below(8);
        if (kind < 2) scene.things[id].hp = 1 + dice.below(3);
        if (kind == 2) scene.things[id].target = other;
        if (kind == 3) scene.remove(id);
        if (kind == 4 && !scene.is_below(other, id)) scene.things[id].parent = other;
        if (kind > 4) scene.things.try_emplace(other + 4, SceneThing{.parent = kind == 5 ? 0 : id, .made = ++made});
    }
    return scene;
}

std::string outcome_of(const MergeResult& result) {
    std::string all = result.bytes;
    for (const Diagnostic& message : result.messages)
        all += fmt::format("{}:{}: {} at {}\n", message.place.file, message.place.line, message.message, message.path);
    return all;
}

BOOST_AUTO_TEST_CASE(the_result_is_that_of_the_whole_files) {
    const std::uint64_t count = case_count(120);
    std::size_t abridged = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Dice dice(seed);
        UnityScene base{.has_ranks = dice.one_in(2), .is_in_order = !dice.one_in(4)};
        std::vector<std::size_t> ids;
        for (std::size_t made = 0; made < 70; ++made) ids.push_back(1000 + (10 * made));
        dice.shuffle(ids);
        for (std::size_t made = 0; made < ids.size(); ++made)
            base.things[ids[made]] = {.parent = made < 3 ? 0 : ids[dice.below(made)], .made = made};
        const auto favourites = std::span(ids).subspan(10 + dice.below(50), 4);
        const std::array files{document(base.text(), "base"), document(edited(base, favourites, 100, dice).text(), "ours"),
                               document(edited(base, favourites, 200, dice).text(), "theirs")};
        const MergeInputs inputs{files[0], files[1], files[2]};
        const auto reflector = reflector_for(files);
        const ConflictStyle style = dice.one_in(2) ? ConflictStyle::diff3 : ConflictStyle::merge;
        abridged += Abridgement::of(inputs, *reflector) ? 1 : 0;
        BOOST_TEST_CONTEXT("seed " << seed) {
            BOOST_TEST_REQUIRE(outcome_of(merge(inputs, reflector, {.conflict_style = style})) ==
                               outcome_of(merge(inputs, reflector, {.conflict_style = style, .may_abridge = false})));
        }
    }
    BOOST_TEST(abridged > count / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
