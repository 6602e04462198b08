#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/samples.hpp"

/// Random histories of things whose true identity only the model knows, and the merge that this knowledge gives. It
/// uses nothing of the library: results are read with RapidJSON.
namespace reflectdiff::test::model {

/// Three files, and a judge for what they were merged to.
struct Trial {
    std::string base{};
    std::string ours{};
    std::string theirs{};
    std::string schema{};  ///< Empty to recognise a preset.
    /// False if the two sides truly conflict, so that any clean result is wrong.
    bool is_mergeable = true;
    std::function<bool(const std::string& merged)> is_right{};
};

/// Objects with a kind and no id, which are edited, deleted, inserted and moved.
[[nodiscard]] Trial list_without_ids(Dice& dice);
/// The same, but they are of one kind and differ in one field or in none.
[[nodiscard]] Trial near_twins(Dice& dice);
/// The same, with each thing written as a list of numbers.
[[nodiscard]] Trial list_of_tuples(Dice& dice);
/// Short lists of a few small numbers, in which an edit often looks like a move.
[[nodiscard]] Trial vectors(Dice& dice);
/// A grid that is painted, and grown or cut at any edge.
[[nodiscard]] Trial grid(Dice& dice);
/// Cells that name their colours by places in a list, which each save may shorten or reorder.
[[nodiscard]] Trial picture_with_palette(Dice& dice);
/// Entities with untyped references, whose ids are reused and shuffled.
[[nodiscard]] Trial world_with_long_ids(Dice& dice);
/// The same with ids so short that a count may equal one.
[[nodiscard]] Trial world_with_short_ids(Dice& dice);

/// A string or number of a JSON text, with the keys that lead to it.
struct Scalar {
    std::vector<std::string> keys;
    std::string text;

    friend bool operator==(const Scalar&, const Scalar&) = default;
};

[[nodiscard]] std::vector<Scalar> scalars_in(const std::string& json);

/// The three-way rule for one value. Clears `is_mergeable` if both sides changed it differently.
template <typename T>
[[nodiscard]] T merged_value(const T& base, const T& ours, const T& theirs, bool& is_mergeable) {
    is_mergeable &= ours == base || theirs == base || ours == theirs;
    return ours == base ? theirs : ours;
}

/// Things by their true identity, each with its fields.
using Fields = std::vector<std::size_t>;
using Things = std::map<std::size_t, Fields>;

[[nodiscard]] Things merged_things(const Things& base, const Things& ours, const Things& theirs, bool& is_mergeable);

}  // namespace reflectdiff::test::model
