// A patch on another file is right, or is refused. `--log_level=message` prints the figures, and
// REFLECTDIFF_TEST_SCALE=50 makes it 105,000 patches.
#include "patch/model.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(patch_model)

/// The patch of (old, new), made in each of the ways that a user can make it.
PatchScript patch_in_some_form(const model::Files& files, std::uint64_t seed) {
    switch (seed % 8) {
        case 0: return stored(inverse(patch_of(files.new_text, files.old_text)));
        case 1: return stored(one_way(patch_of(files.old_text, files.new_text)));
        case 2: return stored(compose(patch_of(files.old_text, files.middle), patch_of(files.middle, files.new_text)));
        case 3: {
            const Document file = open_patch(Source("p", write_binary_patch(patch_of(files.old_text, files.new_text))));
            return read_patch(file, file.root());
        }
        default: return patch_of(files.old_text, files.new_text);
    }
}

struct Outcomes {
    std::size_t cases = 0;
    std::size_t refused = 0;

    void add(bool counts, bool is_refused) {
        cases += counts ? 1 : 0;
        refused += counts && is_refused ? 1 : 0;
    }
};

/// Fails on any wrong result, and gives the outcomes of the cases that could be applied.
Outcomes check_family(model::Family family, std::string_view name) {
    constexpr std::size_t most_reported = 3;
    Outcomes all;
    Outcomes free_of_conflict;
    Outcomes applicable;
    std::size_t wrong = 0;
    for (std::uint64_t seed = 0; seed < case_count(300); ++seed) {
        Dice dice(seed * 8 + static_cast<std::uint64_t>(family));
        const auto trial =
            family == model::Family::grids ? model::trial_of_a_grid(dice) : trial_of_things(family, dice);
        const model::Files files = trial->files();
        const PatchScript script = patch_in_some_form(files, seed);
        std::string result = patched(files.other, script);
        const bool is_refused = result.starts_with("misfit");
        const model::Verdict verdict = trial->verdict();
        all.add(true, is_refused);
        free_of_conflict.add(verdict.is_free_of_conflict, is_refused);
        applicable.add(verdict.could_be_applied, is_refused);
        std::erase(result, ' ');
        if (is_refused || trial->is_right(result) || ++wrong > most_reported) continue;
        BOOST_ERROR(fmt::format("seed {}\nold    {}\nnew    {}\nother  {}\nresult {}\n{}", seed, files.old_text,
                                files.new_text, files.other, result, write_patch(script)));
    }
    BOOST_TEST_MESSAGE(fmt::format(
        "{}: {} patches, {} wrong; refused {} of {} that could be applied, {} of {} with no conflict", name, all.cases,
        wrong, applicable.refused, applicable.cases, free_of_conflict.refused, free_of_conflict.cases));
    BOOST_TEST(2 * applicable.cases > all.cases);
    return applicable;
}

BOOST_AUTO_TEST_CASE(no_result_is_wrong_and_at_most_a_tenth_are_refused) {
    using model::Family;
    Outcomes total;
    for (const auto& [family, name] : {std::pair(Family::no_ids, "lists with no ids"),
                                       {Family::tuples, "lists of tuples"},
                                       {Family::variants, "lists of RON variants"},
                                       {Family::near_twins, "near-twins"},
                                       {Family::grids, "grids with resizes"},
                                       {Family::worlds, "worlds with reused and shuffled ids"},
                                       {Family::guessed_ids, "the same with no schema"}}) {
        const Outcomes outcomes = check_family(family, name);
        BOOST_TEST(5 * outcomes.refused <= outcomes.cases, name);
        total.cases += outcomes.cases;
        total.refused += outcomes.refused;
    }
    BOOST_TEST(10 * total.refused <= total.cases);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
