#include "merge/model.hpp"

#include <boost/test/unit_test.hpp>

#include "merge/merge.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merge_model)

struct Score {
    std::size_t merges = 0;
    std::size_t mergeable = 0;
    std::size_t needless_conflicts = 0;
    std::size_t wrong = 0;
};

Score play(model::Trial (*make_trial)(Dice&), std::uint64_t merges) {
    constexpr std::size_t most_shown = 2;
    Score score;
    std::shared_ptr<const Reflector> reflector;
    for (std::uint64_t seed = 0; score.merges < merges; ++seed) {
        Dice dice(seed);
        const model::Trial trial = make_trial(dice);
        // The files do not show whether two sides that agree did the same thing, or each did it to another twin.
        if (trial.ours == trial.theirs || trial.ours == trial.base || trial.theirs == trial.base) continue;
        const std::array files{document(trial.base), document(trial.ours), document(trial.theirs)};
        if (!reflector) reflector = reflector_for(files, {}, trial.schema);
        const MergeResult result = merge({files[0], files[1], files[2]}, reflector);
        ++score.merges;
        score.mergeable += trial.is_mergeable ? 1 : 0;
        score.needless_conflicts += trial.is_mergeable && !result.is_clean() ? 1 : 0;
        if (!result.is_clean() || (trial.is_mergeable && trial.is_right(result.bytes))) continue;
        if (++score.wrong <= most_shown)
            BOOST_ERROR("seed " << seed << ":\n"
                                << trial.base << trial.ours << trial.theirs << "gave\n"
                                << result.bytes);
    }
    return score;
}

BOOST_AUTO_TEST_CASE(no_clean_merge_is_wrong_and_few_conflicts_are_needless) {
    const std::map<std::string, model::Trial (*)(Dice&)> families{
        {"lists without ids", model::list_without_ids},
        {"near twins", model::near_twins},
        {"lists of tuples", model::list_of_tuples},
        {"vectors", model::vectors},
        {"grids", model::grid},
        {"pictures with palettes", model::picture_with_palette},
        {"worlds with long ids", model::world_with_long_ids},
        {"worlds with short ids", model::world_with_short_ids}};
    Score total;
    for (const auto& [name, make_trial] : families) {
        const Score score = play(make_trial, case_count(300));
        BOOST_TEST_MESSAGE(name << ": " << score.merges << " merges, " << score.wrong << " wrong; "
                                << score.needless_conflicts << " of " << score.mergeable << " mergeable ones conflict");
        BOOST_TEST(score.wrong == 0U, name << ": " << score.wrong << " wrong");
        total.mergeable += score.mergeable;
        total.needless_conflicts += score.needless_conflicts;
    }
    BOOST_TEST(10 * total.needless_conflicts <= total.mergeable);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
