#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace reflectdiff::access {

/// The values that each state may have while a system runs, as far as its run conditions tell.
///
///     in_state(Screen::Menu).or(in_state(Screen::Pause))     Screen is Menu or Pause
///     not(in_state(Screen::Menu)).and(player_is_alive)       Screen is anything but Menu
///
/// States change in a schedule of their own. So two systems whose gates share no value of some state never run in the
/// same pass, and their order cannot matter.
class StateGate {
public:
    /// A condition of any other form allows everything.
    [[nodiscard]] static StateGate of_condition(std::string_view condition);

    StateGate& operator&=(const StateGate& other);
    StateGate& operator|=(const StateGate& other);

    /// A state of which the two gates allow no common value.
    [[nodiscard]] std::optional<std::string> state_apart_from(const StateGate& other) const;

private:
    struct Values {
        std::set<std::string> listed;
        bool are_excluded = false;  ///< Whether the state may have all values but those listed.

        [[nodiscard]] Values complement() const { return {listed, !are_excluded}; }
        [[nodiscard]] Values shared_with(const Values& other) const;
    };

    static StateGate read(std::string_view condition, bool is_negated, std::size_t depth);
    static StateGate of_value(std::string_view value, bool is_negated);

    std::map<std::string, Values> states_;
};

}  // namespace reflectdiff::access
