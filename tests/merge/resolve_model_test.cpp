#include <set>

#include <boost/test/unit_test.hpp>

#include "merge/model.hpp"
#include "merge/scene_model.hpp"
#include "reflectdiff/diff.hpp"
#include "reflectdiff/resolve.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(resolve_model)

/// Three versions of a file, and what a merge makes of them.
struct ThreeVersions {
    Snapshot base;
    Snapshot ours;
    Snapshot theirs;
    Options options{};

    [[nodiscard]] MergeOutcome merged(Prefer prefer = Prefer::neither) const {
        return merge(base, ours, theirs, options, ConflictOptions{.prefer = prefer});
    }
    [[nodiscard]] ConflictedFile read(const std::string& marked, bool with_versions) const {
        return ConflictedFile::parse(marked, ours.name(), {options},
                                     with_versions ? MergeVersions{base, ours, theirs} : MergeVersions{});
    }
};

std::string settled_for(const ConflictedFile& file, Prefer side) {
    return file.settle(std::vector<ConflictChoice>(file.conflicts().size(), {side})).bytes;
}

std::vector<ConflictChoice> random_sides(const ConflictedFile& file, Dice& dice) {
    std::vector<ConflictChoice> choices(file.conflicts().size());
    for (ConflictChoice& choice : choices) choice.side = dice.pick({Prefer::ours, Prefer::theirs});
    return choices;
}

/// What the scene must hold after these choices. Lists of children are left to the check of the hierarchy.
model::SceneFacts chosen_facts(const ThreeVersions& files, const ConflictedFile& file,
                               const std::vector<ConflictChoice>& choices) {
    model::SceneFacts facts = model::facts_of_scene(files.merged(Prefer::ours).bytes);
    const model::SceneFacts theirs = model::facts_of_scene(files.merged(Prefer::theirs).bytes);
    for (std::size_t i = 0; i < choices.size(); ++i) {
        for (const ConflictPart& part : file.conflicts()[i].parts) {
            const auto is_of_part = [&](const auto& fact) {
                return fact.first.starts_with(part.path) || part.path == fact.first + ".x";
            };
            if (choices[i].value) facts.at(part.path) = *choices[i].value;
            if (choices[i].side != Prefer::theirs) continue;
            std::erase_if(facts, is_of_part);
            std::ranges::copy_if(theirs, std::inserter(facts, facts.end()), is_of_part);
        }
    }
    return facts;
}

void check_scene(const std::string& text, model::SceneFacts expected) {
    model::SceneFacts found = model::facts_of_scene(text);
    BOOST_TEST(model::fault_of_scene(found) == "");
    for (model::SceneFacts* facts : {&found, &expected})
        std::erase_if(*facts, [](const auto& fact) { return fact.first.ends_with("m_Children"); });
    BOOST_TEST((found == expected), "not the chosen values:\n" << text);
}

/// Settles about half of the conflicts, and the rest when the file is read again.
std::string settled_in_two_sittings(const ThreeVersions& files, const ConflictedFile& file,
                                    const std::vector<ConflictChoice>& choices, Dice& dice) {
    std::vector<ConflictChoice> first = choices;
    for (ConflictChoice& choice : first) choice = dice.one_in(2) ? choice : ConflictChoice();
    const ConflictedFile rest = files.read(file.settle(first).bytes, dice.one_in(2));
    std::vector<ConflictChoice> second(rest.conflicts().size());
    for (std::size_t i = 0; i < choices.size(); ++i) {
        for (const ConflictPart& part : file.conflicts()[i].parts) {
            if (!first[i].is_open() || part.property.starts_with("m_Children[")) continue;
            for (const std::size_t found : rest.find(part.path)) second[found] = choices[i];
        }
    }
    // What is left can only be the order of some children.
    for (std::size_t i = 0; i < second.size(); ++i) {
        if (second[i].is_open() && rest.conflicts()[i].parts.front().property == "m_Children")
            second[i].side = Prefer::ours;
    }
    for (std::size_t i = 0; i < second.size(); ++i)
        BOOST_TEST(!second[i].is_open(), "a new conflict at " << rest.conflicts()[i].parts.front().path << ":\n"
                                                              << file.settle(first).bytes);
    return rest.settle(second).bytes;
}

BOOST_AUTO_TEST_CASE(three_parents_that_make_a_cycle_only_together_are_one_conflict) {
    // Things 10, 20 and 30 each have another parent on each side. One side's choice for 10 and the other's for 20
    // and 30 would close the ring.
    const auto scene = [](std::size_t first, std::size_t second, std::size_t third) {
        const model::Scene things{
            {10, {"A", first}}, {20, {"B", second}}, {30, {"C", third}}, {40, {"D"}}, {50, {"E"}}};
        return Snapshot::parse(model::scene_text(things), "a.unity");
    };
    const ThreeVersions files{scene(50, 50, 50), scene(20, 40, 40), scene(40, 30, 10)};
    const ConflictedFile file = files.read(files.merged().bytes, true);
    BOOST_TEST(file.find("[&=11].Transform.m_Father") == file.find("[&=21].Transform.m_Father"),
               boost::test_tools::per_element());
    BOOST_TEST(file.find("[&=11].Transform.m_Father") == file.find("[&=31].Transform.m_Father"),
               boost::test_tools::per_element());
    BOOST_TEST(file.conflicts().size() == 1U);
}

BOOST_AUTO_TEST_CASE(any_mix_of_choices_gives_a_sound_scene_with_each_chosen_value) {
    std::size_t conflicts = 0;
    for (std::uint64_t seed = 0; seed < case_count(60); ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        Dice dice(seed);
        const model::Scene base = model::random_scene(dice);
        const auto snapshot = [](const model::Scene& scene) {
            return Snapshot::parse(model::scene_text(scene), "a.unity");
        };
        const ThreeVersions files{snapshot(base), snapshot(model::edited_scene(base, dice, 1000)),
                                  snapshot(model::edited_scene(base, dice, 2000))};
        const ConflictedFile file = files.read(files.merged().bytes, dice.one_in(2));
        conflicts += file.conflicts().size();
        for (const Prefer side : {Prefer::ours, Prefer::theirs})
            BOOST_TEST(settled_for(file, side) == files.merged(side).bytes);

        std::vector<ConflictChoice> choices = random_sides(file, dice);
        for (std::size_t i = 0; i < choices.size(); ++i) {
            const MarkedConflict& conflict = file.conflicts()[i];
            if (conflict.is_editable && conflict.parts.front().property == "hp" && dice.one_in(2))
                choices[i] = {.value = std::to_string(500 + i)};
        }
        const model::SceneFacts expected = chosen_facts(files, file, choices);
        check_scene(file.settle(choices).bytes, expected);
        check_scene(settled_in_two_sittings(files, file, choices, dice), expected);
    }
    BOOST_TEST_MESSAGE(conflicts << " conflicts");
    BOOST_TEST(conflicts > 2 * case_count(60));
}

/// Gives the number of conflicts.
std::size_t check_mixes(const ThreeVersions& files, Dice& dice) {
    const MergeOutcome marked = files.merged();
    if (marked.is_clean()) return 0;
    const ConflictedFile file = files.read(marked.bytes, true);
    for (const Prefer side : {Prefer::ours, Prefer::theirs}) {
        // To prefer a side does not answer whether a value is a reference.
        if (const MergeOutcome preferred = files.merged(side); preferred.is_clean())
            BOOST_TEST(settled_for(file, side) == preferred.bytes);
    }
    const MergeOutcome mixed = file.settle(random_sides(file, dice));
    BOOST_TEST(mixed.messages.empty());
    BOOST_TEST(files.read(mixed.bytes, true).conflicts().empty());
    return file.conflicts().size();
}

BOOST_AUTO_TEST_CASE(lists_grids_palettes_and_worlds_settle_in_any_mix) {
    const Sandbox box;
    for (const auto make_trial :
         {model::list_without_ids, model::near_twins, model::list_of_tuples, model::vectors, model::grid,
          model::picture_with_palette, model::world_with_long_ids, model::world_with_short_ids}) {
        std::size_t conflicts = 0;
        // Some kinds seldom conflict, so a shortened run goes on until one has.
        for (std::uint64_t seed = 0; seed < case_count(100) || (conflicts == 0 && seed < 100); ++seed) {
            Dice dice(seed);
            const model::Trial trial = make_trial(dice);
            BOOST_TEST_INFO_SCOPE("seed " << seed << '\n' << trial.base << trial.ours << trial.theirs);
            ThreeVersions files{Snapshot::parse(trial.base), Snapshot::parse(trial.ours),
                                Snapshot::parse(trial.theirs)};
            if (seed == 0) box.write("schema.yaml", trial.schema);
            if (!trial.schema.empty()) files.options.schema = box.path("schema.yaml").string();
            conflicts += check_mixes(files, dice);
        }
        BOOST_TEST(conflicts > 0U);
    }
}

BOOST_AUTO_TEST_CASE(any_values_in_any_layout_settle_in_two_sittings) {
    std::size_t conflicts = 0;
    for (std::uint64_t seed = 0; seed < case_count(600); ++seed) {
        Dice dice(seed);
        const Syntax syntax = dice.pick({Syntax::json, Syntax::yaml, Syntax::ron});
        const auto snapshot = [&](const Sample& sample) {
            return Snapshot::parse(render(sample, syntax, seed).source().bytes(), "a", syntax);
        };
        const Sample base = random_sample(dice);
        const ThreeVersions files{snapshot(base), snapshot(mutated(mutated(base, dice), dice)),
                                  snapshot(mutated(mutated(base, dice), dice))};
        const std::string marked = files.merged().bytes;
        BOOST_TEST_INFO_SCOPE("seed " << seed << '\n' << marked);
        const auto have_equal_values = [&](const std::string& a, const std::string& b) {
            return diff(Snapshot::parse(a, "a", syntax), Snapshot::parse(b, "a", syntax)).empty();
        };
        const ConflictedFile file = files.read(marked, true);
        conflicts += file.conflicts().size();
        for (const Prefer side : {Prefer::ours, Prefer::theirs}) {
            BOOST_TEST(have_equal_values(settled_for(file, side), files.merged(side).bytes));
            std::vector<ConflictChoice> choices = random_sides(file, dice);
            const std::string at_once = file.settle(choices).bytes;
            std::ranges::replace(choices, ConflictChoice{side}, ConflictChoice{});
            BOOST_TEST(have_equal_values(settled_for(files.read(file.settle(choices).bytes, true), side), at_once));
        }
    }
    BOOST_TEST(conflicts > case_count(600) / 4);
}

BOOST_AUTO_TEST_CASE(the_kept_cases_of_each_engine_settle_in_any_mix) {
    namespace fs = std::filesystem;
    std::size_t conflicts = 0;
    Dice dice(0);
    for (const fs::path& folder :
         std::set<fs::path>(fs::directory_iterator(project_folder() / "tests/merge/cases"), {})) {
        BOOST_TEST_INFO_SCOPE(folder.filename());
        std::map<char, fs::path> files;
        for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {}))
            files[file.filename().string().front()] = file;
        conflicts +=
            check_mixes({Snapshot::load(files['b']), Snapshot::load(files['o']), Snapshot::load(files['t'])}, dice);
    }
    BOOST_TEST(conflicts > 30U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
