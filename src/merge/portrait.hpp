#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

/// What an element looks like, for judging whether an element of another file is the same thing in another state.
///
/// Each field of an element weighs the same, and shares its weight among its own parts. So in
/// `{"type": "door", "pos": [1, 2, 3], "hp": 5}` a new position is a third of the element, and not three fifths.
class Portrait {
public:
    /// What identifies the element in its container, and is therefore left out.
    struct FoundBy {
        const KeyFields* key = nullptr;
        bool by_id = false;  ///< It is an entity, and the ids that it holds may have been renumbered.
    };

    Portrait(const Value& container, std::size_t index, FoundBy found_by);

    /// A hash of all its identity marks.
    [[nodiscard]] Hash marks() const { return marks_; }
    [[nodiscard]] bool has_marks() const { return !each_mark_.empty(); }
    /// Whether each has a mark that the other lacks. To gain a name, or to lose one, is no contradiction.
    [[nodiscard]] bool contradicts(const Portrait& other) const;
    /// Whether one of the marks is a name, rather than a kind that many may share.
    [[nodiscard]] bool is_named() const { return is_named_; }

    [[nodiscard]] std::size_t field_count() const { return paths_.size(); }

    /// From 0 to 1: the share of one's values that the other lacks, for whichever lacks less. So an element that only
    /// gained fields is at 0.
    [[nodiscard]] double distance(const Portrait& other) const;
    /// How many scalars must be changed, added or removed to make one of the other.
    [[nodiscard]] std::size_t differences(const Portrait& other) const;
    /// Whether at least half of the smaller one's fields are in the other, with whatever values.
    [[nodiscard]] bool shares_fields(const Portrait& other) const;

private:
    friend class PortraitIndex;

    struct Part {
        Hash hash;  ///< Of a scalar and the path to it.
        double weight;
    };

    void add(const Value& value, Hash path, double weight, FoundBy found_by);

    Hash marks_ = 0;
    std::vector<Hash> each_mark_;
    bool is_named_ = false;
    std::vector<Part> parts_;
    std::vector<Hash> paths_;
};

[[nodiscard]] Portrait portrait_of_entity(const Value& container, std::size_t index);

/// Finds the portraits that are near another without comparing it with all: those that share a rare value with it.
class PortraitIndex {
public:
    /// They must outlive the index.
    explicit PortraitIndex(std::vector<const Portrait*> portraits);

    struct Nearest {
        std::optional<std::size_t> index;  ///< Nothing if none shares a rare value.
        double distance = 1;
        double runner_up = 1;  ///< The distance of the next one, or that which the common values alone would give.
    };
    [[nodiscard]] Nearest nearest(const Portrait& portrait) const;

private:
    std::vector<const Portrait*> portraits_;
    std::unordered_map<Hash, std::vector<std::size_t>> holders_;
};

/// Two elements that differ by more than this are not alike.
inline constexpr double greatest_distance_alike = 0.5 + 1e-9;

/// Whether a rival at that distance is too near for a pair at `distance` to be sure.
[[nodiscard]] constexpr bool is_near_rival(double rival_distance, double distance) {
    constexpr double margin = 1.45;
    return rival_distance <= margin * distance + 1e-9;
}

/// Judges pairs that have one id, where ids may have been reused or shifted. `before` and `after` are all the elements
/// that changed, came or went.
class SameIdJudge {
public:
    SameIdJudge(std::span<const Portrait> before, std::span<const Portrait> after) : before_(before), after_(after) {}

    /// Sure if their marks agree, and neither is plainly more like another with those marks.
    [[nodiscard]] bool is_sure(const Portrait& old_one, const Portrait& new_one);

private:
    std::span<const Portrait> before_;
    std::span<const Portrait> after_;
    /// Comparisons left. Once they are used up, a pair is sure only if it has a name, or the two are alike.
    std::size_t effort_ = 20'000'000;
};

}  // namespace reflectdiff
