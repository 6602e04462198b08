#include "ecs/access/manifest/state_gate.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ecs/access/manifest/text_cursor.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::size_t condition_depth_limit = 32;

/// Whether text such as `::Level(2)` spells out a value. A variable, a call or a CONSTANT could equal any other.
bool is_spelled_out(std::string_view value) {
    while (!value.empty()) {
        const std::string_view word(value.begin(), std::ranges::find_if_not(value, is_name_byte));
        value.remove_prefix(std::max<std::size_t>(word.size(), 1));
        if (word.empty() || word == "true" || word == "false" || value.starts_with(':')) continue;
        const bool is_number = std::ranges::all_of(word, is_digit);
        const bool is_constant = word.size() > 1 && std::ranges::none_of(word, [](char c) { return c >= 'a'; });
        if (!is_number && (is_constant || !is_capital(word.front()))) return false;
    }
    return true;
}

}  // namespace

StateGate::Values StateGate::Values::shared_with(const Values& other) const {
    if (are_excluded && !other.are_excluded) return other.shared_with(*this);
    Values shared = *this;
    if (are_excluded) {
        shared.listed.insert(other.listed.begin(), other.listed.end());
    } else {
        std::erase_if(shared.listed,
                      [&](const std::string& value) { return other.listed.contains(value) == other.are_excluded; });
    }
    return shared;
}

// The state's type is the path up to its first word with a capital: `game::Screen` in `game::Screen::Menu`.
StateGate StateGate::of_value(std::string_view value, bool is_negated) {
    TextCursor text(value);
    std::string state;
    for (std::string_view word = text.take_word(); !word.empty(); word = text.take_word()) {
        state += word;
        if (is_capital(word.front()) || !text.take("::")) break;
        state += "::";
    }
    std::string rest(text.take_before('\0'));
    std::erase_if(rest, is_blank);
    StateGate gate;
    if (!rest.empty() && !contains(rest, '<') && is_spelled_out(rest)) gate.states_[state] = {{rest}, is_negated};
    return gate;
}

StateGate StateGate::read(std::string_view condition, bool is_negated, std::size_t depth) {
    if (depth > condition_depth_limit) return {};
    TextCursor text(condition);
    std::string_view function = text.take_word();
    while (text.take("::")) function = text.take_word();
    if (text.take("<")) {
        text.take_before('>');
        text.take(">");
    }
    StateGate gate;
    if (text.take("(")) {
        const std::string_view argument = text.take_parenthesised();
        if (function == "in_state") gate = of_value(argument, is_negated);
        if (function == "not") gate = read(argument, !is_negated, depth + 1);
    }
    while (text.take(".")) {
        const std::string_view method = text.take_word();
        const bool is_and = method == "and" || method == "and_then" || method == "and_eager";
        const bool is_or = method == "or" || method == "or_else" || method == "or_eager";
        if ((!is_and && !is_or) || !text.take("(")) return {};
        const StateGate other = read(text.take_parenthesised(), is_negated, depth + 1);
        is_and != is_negated ? gate &= other : gate |= other;
    }
    return text.at_end() ? gate : StateGate();
}

StateGate StateGate::of_condition(std::string_view condition) {
    return read(condition, false, 0);
}

StateGate& StateGate::operator&=(const StateGate& other) {
    for (const auto& [state, values] : other.states_) {
        const auto [known, is_new] = states_.try_emplace(state, values);
        if (!is_new) known->second = known->second.shared_with(values);
    }
    return *this;
}

StateGate& StateGate::operator|=(const StateGate& other) {
    std::erase_if(states_, [&](const auto& entry) { return !other.states_.contains(entry.first); });
    for (auto& [state, values] : states_)
        values = values.complement().shared_with(other.states_.at(state).complement()).complement();
    return *this;
}

std::optional<std::string> StateGate::state_apart_from(const StateGate& other) const {
    for (const auto& [state, values] : states_) {
        const auto theirs = other.states_.find(state);
        if (theirs == other.states_.end()) continue;
        const Values shared = values.shared_with(theirs->second);
        if (!shared.are_excluded && shared.listed.empty()) return state;
    }
    return std::nullopt;
}

}  // namespace reflectdiff::access
