// Makes up a game, works out its ambiguities with plain loops, and writes it down in a random mix of Rust's forms.
#include <random>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "source_verdict.hpp"

namespace reflectdiff::access {
namespace {

/// System `i` lives in the module `mi`. Every module has a resource called `Data`, and a system called `run`.
class MadeUpGame {
public:
    explicit MadeUpGame(unsigned seed) : random_(seed) {
        for (std::size_t system = 0; system < count; ++system) {
            uses_[system] = below(3);
            writes_[system] = below(2) == 0;
            for (std::size_t earlier = 0; earlier < system; ++earlier) is_before_[earlier][system] = below(5) == 0;
        }
    }

    [[nodiscard]] std::set<std::string> ambiguous_pairs() const {
        auto leads = is_before_;
        for (std::size_t via = 0; via < count; ++via) {
            for (auto& row : leads) {
                for (std::size_t to = 0; to < count; ++to) row[to] = row[to] || (row[via] && leads[via][to]);
            }
        }
        std::set<std::string> pairs;
        for (std::size_t a = 0; a < count; ++a) {
            for (std::size_t b = a + 1; b < count; ++b) {
                if (!leads[a][b] && uses_[a] == uses_[b] && (writes_[a] || writes_[b]))
                    pairs.insert(fmt::format("game::m{}::run game::m{}::run", a, b));
            }
        }
        return pairs;
    }

    [[nodiscard]] std::string rust() {
        std::string modules;
        std::string calls;
        for (std::size_t system = 0; system < count; ++system) {
            const bool is_struct = below(2) == 0;
            modules += fmt::format("mod m{} {{ use bevy::prelude::*; pub struct Data; pub struct Set;\n{}\n{}\n}}\n",
                                   system, function(system), plugin(system, is_struct));
            calls += fmt::format("app.add_plugins(m{}::{});", system, is_struct ? "Part { when: Update }" : "plugin");
        }
        return game_with(modules, calls);
    }

private:
    static constexpr std::size_t count = 7;

    std::size_t below(std::size_t limit) { return random_() % limit; }
    std::string one_of(const std::vector<std::string>& forms, std::size_t number) {
        return replace_all(forms[below(forms.size())], "#", std::to_string(number));
    }

    std::string function(std::size_t system) {
        const std::string text =
            one_of({"pub fn run(d: RES<crate::m#::Data>) {}",
                    "use super::m#::Data as Used; pub fn run(d: Option<RES<Used>>) {}",
                    "use crate::{m# as other}; type P<T = other::Data> = RES<T>; pub fn run(d: P) {}",
                    "@[derive(SystemParam)] struct P<'w, T>(RES<'w, T>); use super::*; pub fn run(d: P<m#::Data>) {}"},
                   uses_[system]);
        return replace_all(replace_all(text, "RES", writes_[system] ? "ResMut" : "Res"), "@", "#");
    }

    std::string plugin(std::size_t system, bool is_struct) {
        std::string configs = "run.in_set(Set)";
        std::string sets;
        for (std::size_t other = 0; other < count; ++other) {
            if (!is_before_[system][other]) continue;
            if (below(2) == 0) {
                configs += one_of({".before(crate::m#::run)", ".before(super::m#::Set)"}, other);
            } else {
                sets += one_of({"app.configure_sets(when, (Set, crate::m#::Set).chain());",
                                "app.configure_sets(Update, crate::m#::Set.after(run));"},
                               other);
            }
        }
        const std::string body =
            sets + replace_all(one_of({"app.add_systems(when, $);", "let s = ($,); app.add_systems(when, s);",
                                       "app.edit_schedule(when, |s| { s.add_systems($); });"},
                                      0),
                               "$", configs);
        if (!is_struct) return "pub fn plugin(app: &mut App) { let when = Update; " + body + " }";
        return "pub struct Part { pub when: Update } impl Plugin for Part { fn build(&self, app: &mut App) { let Self "
               "{ when } = self; " +
               body + " } }";
    }

    std::mt19937 random_;
    std::array<std::size_t, count> uses_{};
    std::array<bool, count> writes_{};
    std::array<std::array<bool, count>, count> is_before_{};
};

}  // namespace

BOOST_AUTO_TEST_SUITE(random_source)

BOOST_AUTO_TEST_CASE(the_findings_are_those_of_the_game_however_it_is_written) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        MadeUpGame game(seed);
        const std::string rust = game.rust();
        const CheckedSource checked(rust);
        std::set<std::string> pairs;
        for (const Finding& finding : checked.analysis.findings) pairs.insert(join(finding.node_names(), " "));
        BOOST_TEST((pairs == game.ambiguous_pairs()), "seed " << seed << '\n' << rust);
        BOOST_TEST(checked.warnings() == "");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
