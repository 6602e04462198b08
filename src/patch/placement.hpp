#pragma once

#include "patch/script.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {

/// Finds where the edits of a list belong in a list that may have gained or lost other elements since.
///
/// Edits that are next to each other form a hunk, with their untouched neighbours. `locate` tries the places for a
/// hunk in the order that man/reflectdiff-patch.5.md gives.
class Placement {
public:
    Placement(const Edit& edit, const Node& list, ValueHasher& hasher);

    /// Where an element that the edit touches, or the gap before this index where it inserts, is now. Nothing if that
    /// could not be proved.
    [[nodiscard]] std::optional<std::size_t> find(std::size_t old_index) const;

private:
    struct Known {
        std::optional<Witness> witness;
        bool is_context = false;
        bool is_container = false;
    };
    /// The old elements `begin` to `end`.
    struct Hunk {
        std::size_t begin = 0;
        std::size_t end = 0;
        bool has_gap = false;
        bool at_start = false;  ///< It inserts before the first element, or after the last.
        bool at_end = false;
        std::optional<std::size_t> place{};
    };
    enum class Part { whole, core, context };

    void collect(const Edit& edit);
    [[nodiscard]] bool fits(const Hunk& hunk, std::size_t at, Part part) const;
    [[nodiscard]] std::optional<std::size_t> only_place(const Hunk& hunk, Part part);
    [[nodiscard]] std::optional<std::size_t> locate(Hunk& hunk);
    [[nodiscard]] const HashIndex& witnesses();

    const Node& list_;
    ValueHasher& hasher_;
    std::size_t old_length_;
    std::map<std::size_t, Known> known_;
    std::vector<Hunk> hunks_;
    std::optional<HashIndex> witnesses_;  ///< Of every element; made only if a hunk has to be searched for.
};

}  // namespace reflectdiff
