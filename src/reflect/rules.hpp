#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "reflect/attributes.hpp"

namespace reflectdiff {

struct Rule {
    Path pattern;
    Attributes attributes;
};

/// How far each rule's pattern has matched the path to a value.
class RuleState {
public:
    Attributes attributes;  ///< Of the rules whose patterns end here; a later rule wins.
    bool reaches_only = false;
    bool reaches_definitions = false;
    bool reaches_references = false;
    bool reaches_open_parts = false;  ///< A rule may yet say that a part is not `described`.
    Features reachable_features;      ///< Those of the rules that end here too.

private:
    friend class RuleSet;

    struct Position {
        std::size_t rule;
        std::size_t step;
        friend auto operator<=>(const Position&, const Position&) = default;
    };
    /// A cached transition; null until it is first taken.
    using Link = std::atomic<const RuleState*>;
    /// A step that only some entries match.
    struct Edge {
        const Step* step = nullptr;
        KeyFields fields{};
        mutable Link target{};
    };

    std::vector<Position> positions_;
    std::deque<Edge> edges_;
    mutable std::array<Link, 3> otherwise_{};  ///< For a key, an element and a wrapped value that match no edge.
};

/// Matches all patterns at once while a document is walked. The states form an automaton that is built as it is used,
/// so that a step costs about one comparison for each key that the patterns name there. Safe to use from many threads.
///
/// With the patterns `units[*].hp` and `units[*].pos`, all the elements of `units` share one state, from which the keys
/// `hp` and `pos` lead on. Any other key leads to null, and nothing below it is matched at all.
class RuleSet {
public:
    /// All rules must be added before the first walk.
    void add(Rule rule) { rules_.push_back(std::move(rule)); }
    [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }

    /// Both give null where no rule can match, at that value or below it.
    [[nodiscard]] const RuleState* start() const;
    /// The state of entry `index` of `container`. Patterns see a list element at `shown_index`.
    [[nodiscard]] const RuleState* next(const RuleState& state, const Node& container, std::size_t index,
                                        std::size_t shown_index) const;

private:
    using Position = RuleState::Position;
    enum class Entry { key, element, wrapped };

    [[nodiscard]] const RuleState* advance(const RuleState& state, Entry entry,
                                           const std::vector<const Step*>& matched) const;
    [[nodiscard]] const RuleState* intern(std::vector<Position> positions) const;

    std::vector<Rule> rules_;
    mutable std::mutex mutex_;
    mutable std::map<std::vector<Position>, std::unique_ptr<RuleState>> states_;
};

}  // namespace reflectdiff
